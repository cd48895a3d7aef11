"""A claim put to a source, and what a prover finds for it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from nnl_allennlp.language.discourse.references import (
    GUESSED_REFERENCE,
    REACH,
    has_pronoun,
    resolve_pronoun,
)
from nnl_allennlp.language.knowledge.legibility import reading_doubts
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.conclusion import Conclusion
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.spelling import spells
from nnl_allennlp.proving.premises.premises import Premises
from nnl_allennlp.proving.premises.retrieval import terms_of

_NEAREST = 3  # sentences that the rules try
_OPEN_PRONOUN = Doubt(GUESSED_REFERENCE, "A pronoun of the claim may stand for something else.")
_RESPELT = Doubt("respelt", "The sentence was not read exactly as it is written.")


class Finding(NamedTuple):
    """A conclusion, and the positions of the sentences that it rests on."""

    conclusion: Conclusion
    positions: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Query:
    """`doubts` and `assumptions` are about how the claim was read."""

    premises: Premises
    claim: str
    lexicons: tuple[TermLexicon, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    assumptions: tuple[str, ...] = ()
    among: frozenset[int] | None = None  # the origins that may be cited, if not all
    given: str = ""  # text that may state a condition for the claim, such as the question

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms_of(self.claim))

    @cached_property
    def new_terms(self) -> frozenset[str]:
        """Those that the whole source lacks."""
        return frozenset(term for term in self.terms if term not in self.premises.index)

    @cached_property
    def nearest(self) -> list[int]:
        return self.premises.nearest(self.claim, self.lexicons, _NEAREST, self.among)

    @cached_property
    def illegible(self) -> tuple[Doubt, ...]:
        """About words that cannot be read, in the claim or in the nearest sentence."""
        texts = (self.claim, *(self.premises.sentences[p] for p in self.nearest[:1]))
        return tuple(dict.fromkeys(doubt for text in texts for doubt in reading_doubts(text)))

    def found(self, conclusion: Conclusion, positions: Iterable[int]) -> Finding:
        """The conclusion, with whatever in those sentences keeps it from being a proof."""
        premises, positions = self.premises, tuple(positions)
        if conclusion.label == "neutral":
            return Finding(conclusion, positions)
        doubts = list(self.illegible)
        for position in positions:
            doubts += reading_doubts(premises.sentences[position])
            if not spells(premises.evidence(position).text, premises.sentences[position]):
                doubts.append(_RESPELT)
        if conclusion.label == "entailment" and not conclusion.working:  # a chain meets conditions
            doubts += premises.objections(self.claim, positions, self.given)
        return Finding(conclusion.doubted(*doubts) if doubts else conclusion, positions)

    def in_parts(self, parts: Iterable[str], marker: SentenceMarker) -> list[Query]:
        """A query for each part of the claim. A pronoun may refer to the parts before it."""
        queries: list[Query] = []
        for part in parts:
            query = replace(self, claim=part, doubts=(), assumptions=())
            if queries and has_pronoun(part):
                before = [earlier.claim for earlier in queries[-REACH:]]
                query = query._resolved(before, marker)
            queries.append(query)
        return queries

    def _resolved(self, before: list[str], marker: SentenceMarker) -> Query:
        if not (reference := resolve_pronoun(marker.mark([*before, self.claim]))):
            return replace(self, doubts=(_OPEN_PRONOUN,))
        doubts, assumptions = (reference.doubt,), (reference.assumption,)
        return replace(self, claim=reference.sentence, doubts=doubts, assumptions=assumptions)

    def as_read(self, conclusion: Conclusion) -> Conclusion:
        """The conclusion, with the doubts and assumptions of the claim's reading."""
        if not (self.doubts or self.assumptions):
            return conclusion
        return conclusion.doubted(*self.doubts).assuming(*self.assumptions)
