// The prover for strict labels, as in SICK and MED. Unrelated scenes are neutral.
local common = import 'common.libsonnet';
local prover = import 'prover.libsonnet';

prover.config(
  reader=common.pairs_reader() + { generated: { count: 2000, seed: 1 } },
  model={
    text_field_embedder: common.word_embedder(),
    encoder: prover.word_encoder(),
    dropout: 0.2,
  },
  optimizer={ type: 'adam', lr: 1e-3 },
  epochs=10,
) + { validation_dataset_reader: common.pairs_reader() }
