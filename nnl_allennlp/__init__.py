"""Neural natural logic for AllenNLP. Import `nnl_allennlp.plugin` to register its components."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nnl_allennlp.reasoner import Reasoner

__all__ = ["Reasoner"]
__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    """`Reasoner` loads on first use, so that importing the package stays quick."""
    if name != "Reasoner":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from nnl_allennlp.reasoner import Reasoner

    return Reasoner
