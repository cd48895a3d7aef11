// The model and trainer of the four bowman_* configs. A config sets the hidden (::) fields, and a
// variant overrides them: (import 'bowman_join.jsonnet') + { layer:: 'nn' }.
local common = import 'common.libsonnet';

common.seeds() + {
  layer:: 'ntn',  // 'sum', 'nn' or 'ntn'
  comparison_layer:: if $.layer == 'sum' then 'nn' else $.layer,
  dim:: error 'set dim, the size of a word or phrase vector',
  comparison_dim:: 75,
  epochs:: error 'set epochs',
  batch_size:: 256,
  optimizer:: 'nnl_soap',
  learning_rate:: 0.01,
  weight_decay:: 0.1,

  train_data_path: 'train.tsv',
  validation_data_path: 'dev.tsv',
  dataset_reader: { type: 'nnl_bracketed', pipeline: null },
  data_loader: { type: 'nnl_cached', batch_size: $.batch_size, shuffle: true },
  model: {
    type: 'nnl_tree_pair',
    pipeline: $.dataset_reader.pipeline,
    classes: 7,
    text_field_embedder: {
      token_embedders: { tokens: { type: 'embedding', embedding_dim: $.dim } },
    },
    composition: { type: $.layer, dim: $.dim },
    comparison: { type: $.comparison_layer, input_dim: $.dim, output_dim: $.comparison_dim },
    share_subtrees: true,
    // With torch's smaller defaults, little of a word survives the way up a tree.
    initializer: {
      regexes: [
        ['embedder_tokens\\.weight', { type: 'normal', std: 0.5 }],
        ['layer\\.linear\\.weight', { type: 'orthogonal' }],
      ],
    },
  },
  trainer: common.trainer(
    { type: $.optimizer, lr: $.learning_rate, weight_decay: $.weight_decay, betas: [0.9, 0.99] },
    $.epochs,
    metric='-loss',
  ) + {
    grad_norm: 1,
    learning_rate_scheduler: { type: 'slanted_triangular', cut_frac: 0.05, ratio: 200 },
  },
}
