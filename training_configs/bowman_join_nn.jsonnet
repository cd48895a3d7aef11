// Relation composition with the NN comparison layer.
(import 'bowman_join.jsonnet') + { layer:: 'nn', weight_decay:: 0.5 }
