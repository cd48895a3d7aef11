// Quantified sentences with a TreeRNTN. Data: `nnl generate quantifiers`.
(import 'bowman.libsonnet') + { dim:: 25, epochs:: 30, weight_decay:: 0.3 }
