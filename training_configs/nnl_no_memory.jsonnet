// Feng et al. 2020, Table 5, row 2: nnl_paper.jsonnet with the plain join, and no memory.
local feng = import 'feng.libsonnet';

feng.paper({ type: 'sequential' })
