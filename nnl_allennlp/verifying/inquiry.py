"""One claim, or one part of a claim, and what has been found out about it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from nnl_allennlp.language.discourse.parts import Split
from nnl_allennlp.language.discourse.references import REACH, opens_with_pronoun
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon, as_term
from nnl_allennlp.logic.answer import STATUSES
from nnl_allennlp.proving.premises.retrieval import terms_of, words_in
from nnl_allennlp.proving.premises.source import Source, sentences_of

_CANDIDATES = 3  # sentences that the rules try
_FEW_SENTENCES = 8  # of which they may try all
_BRIDGED = 2  # terms of a claim that a sentence may lack, for WordNet to supply
_SHORT_SOURCE = 4  # sentences, which a judge reads whole
_MOST_SEAMS = 5  # pairs of adjacent words that the source lacks, in a claim that was cut from it


class Finding(NamedTuple):
    """An answer, and the positions in the source that it rests on."""

    answer: dict[str, Any]
    positions: Sequence[int]
    is_final: bool = False  # no model need be asked

    def has_step_by(self, source: str) -> bool:
        return any(step["source"] == source for step in self.answer["proof"])


@dataclass(eq=False)
class Inquiry:
    """`before` holds the sentences that precede the claim, to which its pronouns may refer."""

    source: Source
    claim: str
    lexicons: tuple[TermLexicon, ...] = ()
    before: Sequence[str] = ()
    whole: str = ""  # the sentence of which the claim is a part
    findings: list[Finding] = field(default_factory=list)
    guesses: list[Finding] = field(default_factory=list)  # of the rules, which a model may replace
    split: Split | None = None
    parts: list[Inquiry] = field(default_factory=list)
    clash: Sequence[int] = ()  # premises that contradict each other
    search_bound: str = ""
    warnings: list[str] = field(default_factory=list)
    is_exhausted: bool = False  # chaining understood everything, and nothing follows

    def family(self) -> Iterator[Inquiry]:
        yield self
        for part in self.parts:
            yield from part.family()

    @cached_property
    def sentences(self) -> list[str]:
        """Those of the claim."""
        return [self.claim] if self.claim in self.source.positions else sentences_of(self.claim)

    @property
    def is_pair(self) -> bool:
        return self.source.is_one_sentence and len(self.sentences) == 1

    @property
    def final_label(self) -> str | None:
        """The label that logic gives, to the whole or through its parts."""
        if final := [finding for finding in self.findings if finding.is_final]:
            return best(final).answer["label"]
        if self.is_exhausted:
            return "neutral"
        labels = {part.final_label for part in self.parts}
        if "contradiction" in labels:
            return "contradiction"
        return "entailment" if labels == {"entailment"} else None

    @cached_property
    def weights(self) -> dict[str, float]:
        return self.source.index.weights(self.claim)

    @cached_property
    def ranked(self) -> list[int]:
        """The nearest sentences. One that the claim quotes comes first."""
        ranked = self.source.index.rank(self.weights | self._from_lexicons, 2 * _CANDIDATES)
        ranked.sort(key=lambda position: -self.source.index.coverage(self.weights, position))
        quoted = self.source.positions.get(self.claim)
        return list(dict.fromkeys(([] if quoted is None else [quoted]) + ranked))

    @cached_property
    def candidates(self) -> list[int]:
        """The sentences from which the rules may reach the claim."""
        size, terms = len(self.source.sentences), self.source.index.terms
        if size <= _FEW_SENTENCES:
            every = dict.fromkeys([*self.ranked, *range(size)])
            nearest = self.ranked[:1] if self.has_short_source else []
            return [p for p in every if self._lacks_in_context(p) <= _BRIDGED + 1 or p in nearest]
        return [
            position
            for position in self.ranked
            if self._lacks_in_context(position) <= _BRIDGED
            or self._from_lexicons.keys() & terms[position]
        ][:_CANDIDATES]

    @property
    def has_short_source(self) -> bool:
        return len(self.source.sentences) <= _SHORT_SOURCE

    @cached_property
    def is_cut_out(self) -> bool:
        """Whether the claim is made of stretches of a long source, word for word."""
        if self.has_short_source or not self.ranked:
            return False
        pairs = list(pairwise(words_in(self.claim)))
        seams = sum(pair not in self.source.word_pairs for pair in pairs)
        return seams <= min(_MOST_SEAMS, len(pairs) / 2)

    def lacks(self, position: int) -> int:
        """How many of the claim's terms a sentence does not have."""
        return len(self.weights.keys() - self.source.index.terms[position].keys())

    def _lacks_in_context(self, position: int) -> int:
        """A pronoun may bring in the terms of the sentences before it."""
        reach = REACH if opens_with_pronoun(self.source.sentences[position]) else 0
        context = self.source.index.terms[max(0, position - reach) : position + 1]
        return len(set(self.weights).difference(*context))

    @cached_property
    def _from_lexicons(self) -> dict[str, float]:
        return self.source.index.weights(" ".join(self._related_words()))

    def _related_words(self) -> Iterator[str]:
        words = as_term(self.claim)
        for lexicon in self.lexicons:
            for start in range(len(words)):
                for end in range(start + 1, min(start + lexicon.longest, len(words)) + 1):
                    *opening, last = words[start:end]
                    for form in {last, last.removesuffix("s")}:
                        for term in lexicon.neighbours((*opening, form)):
                            yield from term

    def has_words(self, phrase: str, instead_of: str) -> bool:
        is_named = not self.weights.keys().isdisjoint(terms_of(phrase))
        return is_named and instead_of.lower() not in words_in(self.claim)


def best(findings: Sequence[Finding]) -> Finding:
    """The surest finding. Of equals, one that logic gives, and then the earliest."""
    return min(findings, key=lambda f: (STATUSES.index(f.answer["status"]), not f.is_final))
