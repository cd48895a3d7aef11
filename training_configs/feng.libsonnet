// The settings of Feng et al. 2020, section 5.1.
local common = import 'common.libsonnet';

{
  hidden_dim: 300,
  memory_dim: 100,  // the paper leaves the size of its memory networks open
  gate_prior: 140,  // the strength of the penalty on their weights
  wordnet_weight: 0.2,
  dropout: 0.5,
  learning_rate: 0.0004,
  batch_size: 32,
  epochs: 32,
  vectors: 'spacy:' + common.pipeline,
  vector_dim: common.vector_dim,

  bilstm(input_dim):: { type: 'nnl_bilstm', input_size: input_dim, hidden_size: $.hidden_dim / 2 },

  memory(order):: {
    type: 'memory',
    order: { type: order },
    context_dim: 2 * $.hidden_dim,
    hidden_dim: $.memory_dim,
    gate_bias: 3,
    gate_equivalence: false,
  },

  // All but the model's own parts.
  experiment(model):: common.seeds() + {
    dataset_reader: common.pairs_reader(),
    train_data_path: null,
    validation_data_path: null,
    model: {
      pipeline: common.pipeline,
      text_field_embedder: common.word_embedder(true, $.vectors, $.vector_dim),
      encoder: $.bilstm($.vector_dim),
      dropout: $.dropout,
    } + model,
    data_loader: common.bucket_loader($.batch_size),
    trainer: common.trainer(common.adam($.learning_rate), $.epochs),
  },

  nnl(aggregator, constrained=true):: $.experiment({
    type: 'nnl',
    aggregator: aggregator,
    constraints: { [name]: constrained for name in ['symmetric', 'equivalence', 'collapse', 'punctuation'] },
    grouping: 'max',
    // The rest is not in the paper.
    same_word_bonus: 10,
    new_word_bonus: 10,
    entailment_bias: 3,
    wordnet_weight: $.wordnet_weight,
  }) + {
    trainer+: {
      callbacks+: [{ type: 'nnl_weight_prior', strengths: { _matrices: 14, '_gate.weight': $.gate_prior } }],
    },
  },

  // The model as the authors' code has it.
  paper_dim: 300,  // the units of each direction of its BiLSTM, and of its memory

  paper_memory(order):: {
    type: 'memory',
    order: { type: order },
    context_dim: 4 * $.paper_dim,
    hidden_dim: $.paper_dim,
    activation: 'tanh',
    share_key_and_value: true,
    normalize: false,
  },

  paper(aggregator, constrained=true):: $.experiment({
    type: 'nnl',
    encoder: $.bilstm($.vector_dim) + { hidden_size: $.paper_dim },
    aggregator: aggregator,
    constraints: { [name]: constrained for name in ['symmetric', 'equivalence', 'strict_equivalence', 'collapse'] },
    grouping: 'max',
    same_word_bonus: 100,  // stands in for the paper's trained ESIM, unless `aligner` names one
    context_dropout: 0,
    relation_heads: 3,
    learn_relation_bias: false,
  }) + {
    dataset_reader+: { token_indexers+: { tokens+: { lowercase: true } }, two_hop_full_stops: false },
  },

  esim():: $.experiment({
    local layer = { input_dim: 4 * $.hidden_dim, num_layers: 1, hidden_dims: $.hidden_dim },
    type: 'nnl_esim',
    projection: layer { activations: 'relu' },
    inference_encoder: $.bilstm($.hidden_dim),
    output_feedforward: layer { activations: 'tanh', dropout: $.dropout },
  }),
}
