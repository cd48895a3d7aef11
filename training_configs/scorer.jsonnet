// Fits the scorer to your labelled pairs or answers, starting from the shipped weights.
// It writes scorer.tsv, for `--scorer`. The rows must be read with the judge that you will use.
local common = import 'common.libsonnet';

local epochs = 30;

common.seeds() + {
  dataset_reader: { type: 'nnl_scorer_rows', judge: 'default', samples: {}, cache: null },
  train_data_path: null,
  validation_data_path: null,
  model: { type: 'nnl_scorer', pretrained_file: 'shipped', prior: 3e-3, hidden_prior: 3e-2 },
  data_loader: { type: 'nnl_cached', batch_size: 64, shuffle: true },
  trainer: {
    optimizer: { type: 'adam', lr: 0.02 },
    learning_rate_scheduler: { type: 'cosine', t_initial: epochs },
    num_epochs: epochs,
    checkpointer: { keep_most_recent_by_count: 1 },
    callbacks: ['nnl_write_scorer'],
  },
  include_in_archive: ['scorer.tsv'],
}
