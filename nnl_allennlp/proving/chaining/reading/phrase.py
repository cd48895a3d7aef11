"""A noun phrase is a function from what is said of it to a formula."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from nnl_allennlp.logic.first_order.formulas import (
    Formula,
    Term,
)

Scope = Callable[[Term], Formula]


class NounPhrase(NamedTuple):
    kind: str  # individual, and, or, nor, only, bare, or the kind of a determiner
    apply: Callable[[Scope], Formula]
    is_plural: bool | None = None
    terms: tuple[Term, ...] = ()  # the individuals that it names, or its variable
    noun: Formula | None = None

    @property
    def is_named(self) -> bool:
        return self.kind in ("individual", "and", "or", "nor") and bool(self.terms)
