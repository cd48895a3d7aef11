"""The released name for deciding a pair's pieces in their context."""

from __future__ import annotations

from nnl_allennlp.proving.rules._deciding import decide as reconsider

__all__ = ["reconsider"]
