// Propositional formulae with a TreeRNTN. Data: `nnl generate propositional`.
(import 'bowman.libsonnet') + { dim:: 32, epochs:: 45, weight_decay:: 0.4 }
