// Three-way inference on English with a sum of word vectors.
(import 'bowman_sick.jsonnet') + { layer:: 'sum' }
