"""An edit as a rule sees it: its words, both sentences and the other edits."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.language.parsing.clauses import ancestors, mood_of
from nnl_allennlp.proving.aligning.roles import keep_their_parts, keep_their_scopes
from nnl_allennlp.proving.aligning.units import Side, Unit


class Piece(NamedTuple):
    left: Sequence[Unit]
    right: Sequence[Unit]
    judgement: Judgement


@dataclass(eq=False)
class Comparison:
    """Two sentences, cut into corresponding pieces."""

    premise: Side
    hypothesis: Side
    pieces: Sequence[Piece]
    same_scene: bool = False

    @cached_property
    def twins(self) -> dict[int, int]:
        """From the last word of each piece that both sentences have, to its counterpart."""
        return {p.left[-1].start: p.right[-1].start for p in self.pieces if p.left and p.right}

    @cached_property
    def keeps_roles(self) -> bool:
        return keep_their_parts(self.premise.syntax, self.hypothesis.syntax, self.twins)

    @cached_property
    def keeps_scopes(self) -> bool:
        same = {
            p.left[0].start: p.right[0].start
            for p in self.pieces
            if p.judgement.source == "identity"
        }
        return keep_their_scopes(self.premise.marked, self.hypothesis.marked, self.twins, same)

    @cached_property
    def moods(self) -> tuple[str, str]:
        return mood_of(self.premise.syntax), mood_of(self.hypothesis.syntax)


class Phrase(NamedTuple):
    """One side of an edit."""

    side: Side
    units: Sequence[Unit]

    @property
    def head(self) -> int:
        return self.side.head_of(self.units[0].start, max(unit.end for unit in self.units))

    @property
    def tokens(self) -> set[int]:
        return {token for unit in self.units for token in range(unit.start, unit.end)}


class Case(NamedTuple):
    """`found` is what a lexicon or WordNet said of the words when the piece was cut."""

    left: Sequence[Unit]
    right: Sequence[Unit]
    found: Judgement
    pair: Comparison

    @property
    def phrases(self) -> list[Phrase]:
        """The sides that have words: one for a deletion or an insertion."""
        both = Phrase(self.pair.premise, self.left), Phrase(self.pair.hypothesis, self.right)
        return [phrase for phrase in both if phrase.units]

    @property
    def places(self) -> list[tuple[Side, int]]:
        """Where the edit stands in each sentence: its head, or the word that it would hang from."""
        found = [(phrase.side, phrase.head) for phrase in self.phrases]
        if len(found) == 1:
            [(side, head)], pair = found, self.pair
            other = pair.hypothesis if self.left else pair.premise
            twins = pair.twins if self.left else {j: i for i, j in pair.twins.items()}
            above = [twins[token] for token in ancestors(side.syntax, head) if token in twins]
            found += [(other, token) for token in above[:1]]
        return found

    @property
    def is_substitution(self) -> bool:
        return bool(self.left and self.right)
