// The same-scene prover on a Hugging Face encoder, which it downloads on first use.
local common = import 'common.libsonnet';
local prover = import 'prover.libsonnet';

local transformer = {
  type: 'pretrained_transformer_mismatched',
  model_name: 'sentence-transformers/all-MiniLM-L6-v2',
  max_length: 512,  // longer sentences are encoded in parts
};
local transformer_dim = 384;

prover.config(
  reader=common.pairs_reader({ tokens: transformer }) + { operators: prover.same_scene_operators },
  model={
    same_scene: true,
    text_field_embedder: { token_embedders: { tokens: transformer } },
    encoder: { type: 'pass_through', input_dim: transformer_dim },
    hidden_dim: 200,
    narrow_loss: 0.2,
    dropout: 0.1,
  },
  optimizer={
    type: 'adam',
    lr: 1e-3,
    parameter_groups: [
      [['word_embeddings'], { requires_grad: false }],
      [['transformer_model.(?!embeddings.word)'], { lr: 1e-4 }],
    ],
  },
  epochs=2,
  batch_size=32,
) + { trainer+: { learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 100 } } }
