// The sequential model, leaning more on WordNet's word pairs (Feng et al. 2020, section 5.2) and
// less on its gates, which stay nearly equal.
local feng = (import 'feng.libsonnet') + { gate_prior: 100000, wordnet_weight: 0.5 };

feng.nnl(feng.memory('sequential'))
