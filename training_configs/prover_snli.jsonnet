// The prover for same-scene labels, as in SNLI. Unrelated scenes contradict.
local common = import 'common.libsonnet';
local prover = import 'prover.libsonnet';

prover.config(
  reader=common.pairs_reader() + { operators: prover.same_scene_operators },
  model={
    same_scene: true,
    text_field_embedder: common.word_embedder(trainable=true),
    encoder: { type: 'nnl_bilstm', input_size: common.vector_dim, hidden_size: 80 },
    hidden_dim: 160,
    narrow_loss: 0.2,
    dropout: 0.15,
  },
  optimizer=common.adam(2e-3),
  epochs=2,
  batch_size=64,
  padding_noise=0,
) + { trainer+: { learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 100 } } }
