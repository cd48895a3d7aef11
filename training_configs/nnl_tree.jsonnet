// Feng et al. 2020: the gated module network, up the hypothesis's binary tree.
local feng = import 'feng.libsonnet';

feng.nnl(feng.memory('tree')) + { dataset_reader+: { trees: 'dependency' } }
