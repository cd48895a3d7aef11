// Feng et al. 2020: the gated module network, from left to right. With the authors' mask on
// equivalence, neither the two entailments nor the gates need a head start.
local feng = import 'feng.libsonnet';

feng.nnl(feng.memory('sequential') + { gate_bias:: null }) + {
  model+: { constraints+: { strict_equivalence: true }, entailment_bias:: null },
}
