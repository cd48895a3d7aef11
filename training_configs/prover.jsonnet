// The prover for strict labels, as in SICK and MED. Unrelated scenes are neutral.
local common = import 'common.libsonnet';
local prover = import 'prover.libsonnet';

prover.config(
  reader=common.pairs_reader() + { generated: { count: 2000, seed: 1 } },
  model={
    text_field_embedder: common.word_embedder(trainable=true),
    encoder: prover.word_encoder(),
    dropout: 0.2,
  },
  optimizer=common.adam(1e-3),
  epochs=5,
) + { validation_dataset_reader: common.pairs_reader() }
