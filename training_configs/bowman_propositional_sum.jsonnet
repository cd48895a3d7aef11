// Propositional formulae as sums of word vectors.
(import 'bowman_propositional.jsonnet') + { layer:: 'sum', dim:: 45, epochs:: 10, weight_decay:: 0.03 }
