// Parts that the prover's configs share.
local common = import 'common.libsonnet';

{
  // Each word's vector on its own: little data cannot train more.
  word_encoder(size=100):: {
    type: 'feedforward',
    feedforward: { input_dim: common.vector_dim, num_layers: 1, hidden_dims: size, activations: 'tanh' },
  },

  // In a caption "some men" are particular men, as "the men" are, so exclusion passes through.
  local particular(phrase, meaning, restrictor='multiplicative') = {
    phrase: phrase,
    kind: 'determiner',
    restrictor: restrictor,
    scope: 'multiplicative',
    meaning: meaning,
  },
  same_scene_operators: [
    particular('some', 'some'),
    particular('a few|several|a couple of|a number of', 'several'),
    particular('a lot of|lots of', 'many'),
    particular('many', 'many', restrictor='none'),
    { phrase: 'someone|somebody', kind: 'pronoun', meaning: 'some person' },
    { phrase: 'something', kind: 'pronoun', meaning: 'some thing' },
  ],

  config(reader, model, optimizer, epochs, batch_size=32, padding_noise=0.1):: common.seeds() + {
    dataset_reader: reader,
    train_data_path: null,
    validation_data_path: null,
    model: { type: 'nnl_prover', pipeline: common.pipeline, edit_order: 'best' } + model,
    data_loader: common.bucket_loader(batch_size, padding_noise),
    trainer: common.trainer(optimizer, epochs),
  },
}
