"""A prediction that shows its own proof."""

from __future__ import annotations

from typing import Any

from nnl_allennlp.explain.card import asset, render_card
from nnl_allennlp.explain.text import render_text


class Prediction(dict[str, Any]):
    """A plain dict to `json` and to any other code. A notebook draws it as a proof."""

    def explain(self, width: int = 100) -> str:
        """The text that `nnl explain` prints."""
        return render_text(self, width)

    def _repr_html_(self) -> str:
        return f"<style>{asset('card.css')}</style>{render_card(self)}"
