"""Amounts, dates and times: where a sentence has them, and how any two are related."""

from nnl_allennlp.language.knowledge.quantities.comparing import compare, share_of
from nnl_allennlp.language.knowledge.quantities.cursor import LEMMAS
from nnl_allennlp.language.knowledge.quantities.doubts import QuantityDoubt
from nnl_allennlp.language.knowledge.quantities.finding import find_quantities
from nnl_allennlp.language.knowledge.quantities.quantity import FEW, NUMBER, Quantity
from nnl_allennlp.language.knowledge.quantities.values import as_reported

__all__ = [
    "FEW",
    "NUMBER",
    "LEMMAS",
    "Quantity",
    "QuantityDoubt",
    "as_reported",
    "compare",
    "find_quantities",
    "share_of",
]
