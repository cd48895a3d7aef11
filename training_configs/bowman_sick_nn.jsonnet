// Three-way inference on English with a TreeRNN.
(import 'bowman_sick.jsonnet') + { layer:: 'nn' }
