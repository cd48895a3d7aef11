"""What the cells and figures make of one thing that a claim says, and why that may be unsure."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum

from nnl_allennlp.logic.calculation import Test
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.evidence import Evidence

Tokens = frozenset[int]


class Unsure(Enum):
    """The kinds of doubt about a look-up or a calculation."""

    GUESSED_COLUMN = "guessed column"
    GUESSED_ROW = "guessed row"
    GUESSED_OPERATION = "guessed operation"  # on figures in prose, or where two would do
    UNASKED_SUM = "unasked sum"
    UNIT_NOT_GIVEN = "unit not given"
    ROUNDED = "rounded cell"
    WORD_LEFT_OVER = "word beyond the cells"  # such as a noun for the row
    VERB_LEFT_OVER = "verb beyond the cells"
    QUALIFIER_DROPPED = "qualifier dropped"  # "estimated" of a key, or "for students" of a rate
    NOTED = "note on the table"
    MORE_SAID = "more than the cells"
    STATED_NULL = "stated null"
    FLIPPED_BOOLEAN = "flipped boolean"
    HOURS_DIFFER = "hours differ"
    FIGURE_DIFFERS = "figure differs"
    VALUE_DIFFERS = "value differs"
    PROSE_DIFFERS = "prose differs"  # from a cell, in the claim's favour

    def __call__(self, text: str) -> Doubt:
        return Doubt(self.value, text)


EMPTY_CELLS = Unsure.GUESSED_ROW("Some of the cells are empty.")
UNNAMED_ROW = Unsure.GUESSED_ROW("The claim does not say which row it means.")


@dataclass(frozen=True, slots=True)
class Finding:
    """`agrees` is None where the source has the field and leaves it empty."""

    agrees: bool | None
    tokens: Tokens  # of the claim, which it accounts for
    fault: Tokens  # the fewest that are wrong, if it does not agree
    statement: str  # what the source gives, as a sentence
    says: str  # the same in a word or two
    kind: Unsure  # what a disagreement is, if it cannot be proved
    evidence: tuple[Evidence, ...] = ()
    tests: tuple[Test, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    def with_words(self, tokens: Iterable[int], *doubts: Doubt) -> Finding:
        """The finding with more tokens accounted for, and perhaps more doubts."""
        return replace(self, tokens=self.tokens.union(tokens), doubts=(*self.doubts, *doubts))
