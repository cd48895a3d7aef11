// Quantified sentences as sums of word vectors.
(import 'bowman_quantifiers.jsonnet') + { layer:: 'sum', epochs:: 40, learning_rate:: 0.02, weight_decay:: 0.03 }
