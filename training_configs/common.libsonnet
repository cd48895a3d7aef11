// Parts that the shipped configs share.
{
  pipeline: 'en_core_web_md',
  vector_dim: 300,

  // The same seed for Python, NumPy and torch.
  seeds(seed=13):: { random_seed: seed, numpy_seed: seed, pytorch_seed: seed },

  word_indexers: { tokens: { type: 'nnl_word_vectors' } },

  // `vectors` is 'spacy:PIPELINE' or the path of a GloVe file.
  // Trainable vectors have sparse gradients, so they need the optimizer from `adam` below.
  word_embedder(trainable=false, vectors='spacy:' + $.pipeline, dim=$.vector_dim):: {
    token_embedders: {
      tokens: {
        type: 'nnl_word_vectors',
        pretrained_file: vectors,
        embedding_dim: dim,
        trainable: trainable,
        sparse: trainable,
      },
    },
  },

  pairs_reader(token_indexers=$.word_indexers):: {
    type: 'nnl_pairs',
    pipeline: $.pipeline,
    token_indexers: token_indexers,
  },

  // Batches of pairs of like length, which waste little on padding. Any `padding_noise` breaks
  // the ties between premises, so the hypotheses are then of any length.
  bucket_loader(batch_size=32, padding_noise=0):: {
    batch_sampler: {
      type: 'bucket',
      batch_size: batch_size,
      sorting_keys: ['premise', 'hypothesis'],
      padding_noise: padding_noise,
    },
  },

  adam(lr):: { type: 'dense_sparse_adam', lr: lr, betas: [0.9, 0.999] },

  // Keeps the best epoch on the validation set, and one checkpoint for --recover. Unlike `accuracy`,
  // `macro_f1` accepts contradiction where the gold label is "not entailment", as the loss does.
  trainer(optimizer, epochs, metric='+macro_f1'):: {
    optimizer: optimizer,
    num_epochs: epochs,
    validation_metric: metric,
    grad_norm: 10,
    checkpointer: { keep_most_recent_by_count: 1 },
    callbacks: ['nnl_flush_denormals'],
  },
}
