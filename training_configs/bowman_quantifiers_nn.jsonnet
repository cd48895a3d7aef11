// Quantified sentences with a TreeRNN.
(import 'bowman_quantifiers.jsonnet') + { layer:: 'nn', weight_decay:: 0.1 }
