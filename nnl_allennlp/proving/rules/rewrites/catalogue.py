"""All the rewrites that the prover tries."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from nnl_allennlp.proving.aligning.units import Side
from nnl_allennlp.proving.rules.rewrites import (
    asides,
    clauses,
    comparisons,
    complements,
    ellipsis,
    logical,
    structures,
)
from nnl_allennlp.proving.rules.rewrites.draft import Draft

_REWRITES: tuple[Callable[[Side, Side], Iterator[Draft]], ...] = (
    clauses.sentences,
    clauses.conjoined,
    clauses.run_on,
    clauses.subordinate,
    complements.complements,
    asides.appositives,
    asides.relative_clauses,
    asides.exceptions,
    logical.duals,
    logical.de_morgan,
    logical.each_kind,
    logical.conversion,
    logical.only,
    logical.conditionals,
    structures.there_is,
    structures.clefts,
    structures.possessives,
    structures.symmetric,
    ellipsis.verb_phrases,
    ellipsis.gapping,
    ellipsis.pronouns,
    structures.floating_quantifier,
    comparisons.comparatives,
    comparisons.amounts,
    comparisons.superlatives,
)


def drafts(side: Side, other: Side) -> Iterator[Draft]:
    """Sentences that follow from one side. The other side only suggests words to use."""
    for rewrite in _REWRITES:
        yield from rewrite(side, other)
