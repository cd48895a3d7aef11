"""Neural natural logic for AllenNLP. Import `nnl_allennlp.plugin` to register its components."""

from nnl_allennlp import _moves

__version__ = "0.1.0"

_moves.install()
