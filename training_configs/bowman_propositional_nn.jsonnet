// Propositional formulae with a TreeRNN.
(import 'bowman_propositional.jsonnet') + { layer:: 'nn', dim:: 45, epochs:: 40, weight_decay:: 0.1 }
