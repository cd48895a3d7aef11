// Propositional formulae with a TreeRNN.
(import 'bowman_propositional.jsonnet') + { layer:: 'nn', dim:: 45, epochs:: 50, weight_decay:: 0.15 }
