// ESIM at the sizes of Feng et al. 2020: their baseline and their hard aligner.
local feng = import 'feng.libsonnet';

feng.esim()
