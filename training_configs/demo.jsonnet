// A small prover that trains in a minute on a corpus from `nnl generate`.
local common = import 'common.libsonnet';
local prover = import 'prover.libsonnet';

prover.config(
  reader=common.pairs_reader(),
  model={
    text_field_embedder: common.word_embedder(),
    encoder: prover.word_encoder(50),
    hidden_dim: 50,
    dropout: 0.2,
  },
  optimizer={ type: 'adam', lr: 1e-3 },
  epochs=2,
)
