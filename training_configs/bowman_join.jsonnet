// Relation composition with the NTN comparison layer. Data: `nnl generate join`.
(import 'bowman.libsonnet') + {
  dim:: 15,
  epochs:: 400,
  optimizer:: 'adamw',
  learning_rate:: 0.03,
  weight_decay:: 0.6,
  model+: { composition+: { type: 'sum' } },  // a sentence is one word, so nothing is composed
}
