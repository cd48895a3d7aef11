"""Neural natural logic for AllenNLP. Import `nnl_allennlp.plugin` to register its components."""

__version__ = "0.1.0"
