// Feng et al. 2020: the gated module network, up the hypothesis's binary tree. It is set for
// transfer from a small upward corpus.
local feng = (import 'feng.libsonnet') + { wordnet_weight: 0 };

feng.nnl(feng.memory('tree') + { independence_bias: -8 }) + {
  dataset_reader+: { trees: 'dependency' },
  trainer+: { optimizer+: { parameter_groups: [[['_offsets'], { lr: 0.0015 }]] } },
}
