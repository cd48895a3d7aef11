// Feng et al. 2020: the gated module network, from left to right.
local feng = import 'feng.libsonnet';

feng.nnl(feng.memory('sequential'))
