// Feng et al. 2020, Table 5, row 3: nnl_no_memory.jsonnet with no constraints on local relations.
local feng = import 'feng.libsonnet';

feng.paper({ type: 'sequential' }, constrained=false)
