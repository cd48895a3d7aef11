"""The AllenNLP models: wiring and loss."""
