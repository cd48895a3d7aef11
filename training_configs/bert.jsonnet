// The BERT-base baseline of Feng et al. 2020, with the usual fine-tuning settings.
local common = import 'common.libsonnet';
local transformer = 'google-bert/bert-base-uncased';

common.seeds() + {
  dataset_reader: common.pairs_reader({
    tokens: { type: 'pretrained_transformer_mismatched', model_name: transformer },
  }),
  train_data_path: null,
  validation_data_path: null,
  model: {
    type: 'nnl_cross_encoder',
    pipeline: common.pipeline,
    text_field_embedder: {
      token_embedders: { tokens: { type: 'pretrained_transformer', model_name: transformer } },
    },
    seq2vec_encoder: { type: 'bert_pooler', pretrained_model: transformer, dropout: 0.1 },
  },
  data_loader: common.bucket_loader(32),
  trainer: common.trainer({ type: 'adamw', lr: 2e-5, weight_decay: 0.01 }, epochs=3) + {
    grad_norm: 1,
    learning_rate_scheduler: { type: 'slanted_triangular', cut_frac: 0.1 },
  },
}
