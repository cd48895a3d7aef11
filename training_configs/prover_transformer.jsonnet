// The same-scene prover on a Hugging Face encoder, which it downloads on first use.
local common = import 'common.libsonnet';
local prover = import 'prover.libsonnet';

local transformer = {
  type: 'pretrained_transformer_mismatched',
  model_name: 'sentence-transformers/all-MiniLM-L6-v2',
  max_length: 512,  // longer sentences are encoded in parts
};
local transformer_dim = 384;
// One epoch cannot overfit, and dropout is slow on a CPU.
local no_dropout = { transformer_kwargs: { hidden_dropout_prob: 0, attention_probs_dropout_prob: 0 } };

prover.config(
  reader=common.pairs_reader({ tokens: transformer }) + { operators: prover.same_scene_operators },
  model={
    same_scene: true,
    text_field_embedder: { token_embedders: { tokens: transformer + no_dropout } },
    encoder: { type: 'pass_through', input_dim: transformer_dim },
    hidden_dim: 200,
    narrow_loss: 0.2,
    dropout: 0,
  },
  optimizer={
    type: 'adam',
    lr: 1e-3,
    parameter_groups: [
      // Leaving the lower half as it is saves a third of the time.
      [[@'transformer_model\.(embeddings|pooler|encoder\.layer\.[0-2]\.)'], { requires_grad: false }],
      [[@'transformer_model\.encoder\.layer\.(?![0-2]\.)'], { lr: 2e-4 }],
    ],
  },
  epochs=1,
  batch_size=48,
  padding_noise=0,
) + { trainer+: { learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 100 } } }
