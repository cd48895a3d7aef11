// Three-way inference on English with a TreeRNTN, over spaCy's vectors and dependency trees.
// The training path is SICK, then any auxiliary files such as SNLI, joined with commas.
local common = import 'common.libsonnet';

(import 'bowman.libsonnet') + {
  dim:: 40,
  comparison_dim:: 150,
  epochs:: 4,
  optimizer:: 'adamw',
  learning_rate:: 0.004,

  validation_dataset_reader: {
    type: 'nnl_bracketed',
    pipeline: common.pipeline,
    token_indexers: common.word_indexers + { learned: { type: 'single_id', lowercase_tokens: true } },
  },
  dataset_reader: $.validation_dataset_reader + { main_repeats: 6 },
  // The noise parts the copies of a pair.
  data_loader: common.bucket_loader(128, padding_noise=0.1) + { type: 'nnl_cached' },
  model+: {
    classes: 3,
    // The pipeline gives many words the same vector, so each also has a learned one.
    text_field_embedder: common.word_embedder() + {
      token_embedders+: { learned: { type: 'embedding', embedding_dim: $.dim } },
    },
    projection: {
      input_dim: common.vector_dim + $.dim,
      num_layers: 1,
      hidden_dims: $.dim,
      activations: 'linear',
    },
    word_dropout: 0.2,
    auxiliary_classifier: true,
    share_subtrees: false,
    // Start as the difference of two sums of small vectors, on which tanh is nearly linear...
    initializer: {
      regexes: [
        ['learned\\.weight', { type: 'normal', std: 0.5 }],
        ['projection.*weight', { type: 'normal', std: 0.01 }],
        ['projection.*bias|linear\\.bias', { type: 'zero' }],
        ['composition.*linear\\.weight', { type: 'nnl_sum' }],
        ['comparison.*linear\\.weight', { type: 'nnl_difference' }],
      ],
    },
  },
  trainer+: {
    validation_metric: '+accuracy',
    // ...and leave that start slowly, or the two layers memorise SICK.
    optimizer+: {
      parameter_groups: [
        [['composition|comparison'], { lr: $.learning_rate / 20, weight_decay: 0 }],
        [['learned'], { lr: $.learning_rate * 3 }],
      ],
    },
  },
}
