// Relation composition with the NN comparison layer.
(import 'bowman_join.jsonnet') + { layer:: 'nn', epochs:: 300, weight_decay:: 0.5 }
