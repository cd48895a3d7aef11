// nnl_paper.jsonnet, joining up the hypothesis's binary tree.
local feng = import 'feng.libsonnet';

feng.paper(feng.paper_memory('tree')) + { dataset_reader+: { trees: 'dependency' } }
