// Feng et al. 2020, Table 5, row 2: the plain join, with no memory and no gates.
local feng = import 'feng.libsonnet';

feng.nnl({ type: 'sequential' })
