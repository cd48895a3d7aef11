// Feng et al. 2020: the gated module network, from left to right. With the authors' mask on
// equivalence, the two entailments need no head start.
local feng = import 'feng.libsonnet';

feng.nnl(feng.memory('sequential')) + {
  model+: { constraints+: { strict_equivalence: true }, entailment_bias:: null },
}
