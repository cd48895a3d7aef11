"""A claim beside its passage, word by word."""

from __future__ import annotations

from collections.abc import Container
from functools import cached_property

from nnl_allennlp.language.parsing.syntax import syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.proving.guessing.kinship import senses_in, stems_of
from nnl_allennlp.proving.premises.retrieval import terms_of
from nnl_allennlp.proving.rules.quantity_matching import Outcome, QuantityMatch, match_quantities


class Words:
    """One text's parse, with a key for each word that is the same for all its forms."""

    def __init__(self, marked: MarkedSentence) -> None:
        self.marked = marked
        self.syntax = syntax_of(marked.sentence)
        self.stems = stems_of(marked)
        self.content = [token for token, content in enumerate(self.stems) if content]
        self.tokens = [token for token in range(len(self.syntax)) if self.syntax.is_word(token)]
        self.keys = [self.stems[token] or self.syntax.forms[token] for token in self.tokens]

    def terms(self, token: int) -> list[str]:
        """What the source's index has for the word, which is several terms for "3rd-party"."""
        return terms_of(self.syntax.words[token])

    def is_name(self, token: int) -> bool:
        return self.syntax.tags[token].startswith("NNP") and self.syntax.words[token][0].isupper()

    def is_figure(self, token: int) -> bool:
        return any(map(str.isdigit, self.syntax.words[token]))


class Comparison:
    def __init__(
        self, passage: MarkedSentence, claim: MarkedSentence, source: Container[str]
    ) -> None:
        self.passage, self.claim = Words(passage), Words(claim)
        self._source = source

    @cached_property
    def new(self) -> list[int]:
        """The claim's content words that the passage lacks, less the figures that it bears out."""
        known = set(terms_of(str(self.passage.marked.sentence)))
        borne_out = {
            token
            for match in self.quantities
            if match.outcome in (Outcome.SAME, Outcome.ENTAILED)
            for token in range(match.claimed.quantity.start, match.claimed.quantity.end)
        }
        return [
            token
            for token in self.claim.content
            if token not in borne_out
            and not known.issuperset(self.claim.terms(token))
            and self.claim.stems[token] not in self.passage.stems
        ]

    @cached_property
    def missing(self) -> list[int]:
        """Those of the new words that the whole source lacks."""
        return [
            t for t in self.new if any(term not in self._source for term in self.claim.terms(t))
        ]

    @cached_property
    def unexplained(self) -> list[int]:
        """Those of the missing words for which the passage has no synonym either."""
        ours, theirs = senses_in(self.passage.marked).values(), senses_in(self.claim.marked)
        return [t for t in self.missing if t not in theirs or not any(map(theirs[t].is_like, ours))]

    @cached_property
    def opposites(self) -> dict[int, int]:
        """For a new word of the claim, a word of the passage that is its opposite."""
        ours, theirs = senses_in(self.passage.marked), senses_in(self.claim.marked)
        return {
            new: old
            for new in self.new
            if new in theirs
            for old, senses in ours.items()
            if senses.opposes(theirs[new])
        }

    @cached_property
    def quantities(self) -> tuple[QuantityMatch, ...]:
        return match_quantities(self.claim.marked, [self.passage.marked])


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def amount(count: float) -> float:
    """A count on a scale from 0 to 1, where the first few matter most: 0, 1/3, 1/2, 3/5..."""
    return count / (count + 2)
