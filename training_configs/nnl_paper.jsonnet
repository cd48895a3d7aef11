// Feng et al. 2020 as published, and Table 5, row 1. The paper aligns with a trained ESIM: give one
// as `model.aligner`.
local feng = import 'feng.libsonnet';

feng.paper(feng.paper_memory('sequential'))
