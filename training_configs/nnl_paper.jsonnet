// Feng et al. 2020 as published: the sequential model, with none of the additions that
// docs/feng.md lists. The paper aligns with a trained ESIM: give one as `model.aligner`.
local feng = import 'feng.libsonnet';

feng.experiment({
  type: 'nnl',
  aggregator: feng.memory('sequential') + { gate_bias: 0, gate_equivalence: true },
  constraints: { symmetric: true, equivalence: true, collapse: true, punctuation: false },
  grouping: 'max',
})
