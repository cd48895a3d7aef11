// The sequential model with truer steps and a less accurate label: its local relations are also
// trained on WordNet's word pairs (Feng et al. 2020, section 5.2), and its gates stay nearly equal.
local feng = (import 'feng.libsonnet') + { gate_prior: 100000 };

feng.nnl(feng.memory('sequential')) + { model+: { wordnet_weight: 0.5 } }
