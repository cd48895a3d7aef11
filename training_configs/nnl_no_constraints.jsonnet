// Feng et al. 2020, Table 5, row 3: no memory, and no constraints on local relations.
local feng = import 'feng.libsonnet';

feng.nnl({ type: 'sequential' }, constrained=false)
