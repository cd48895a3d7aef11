"""The figures of some sentences, each with what it counts and with the words around it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from nnl_allennlp.language.knowledge.quantities.quantity import CODE, NUMBER, RANK
from nnl_allennlp.language.text.stems import is_stop_word
from nnl_allennlp.logic.calculation import PREMISE, Figure
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.proving.arithmetic.known import Incomparable, Known
from nnl_allennlp.proving.arithmetic.testing import claimed
from nnl_allennlp.proving.records.claims import Stated, Wording
from nnl_allennlp.proving.records.findings import Tokens
from nnl_allennlp.proving.records.words import term

_VAGUE_NOUNS = ("one", "ones", "total", "piece", "other", "others")
_COMPARING = ("more", "new", "extra", "additional", "other", "old", "total", "fewer", "less")
_OCCASION = 3  # what a shared date or place counts for, besides its word


@dataclass(frozen=True, eq=False)
class Told:
    """A figure in a sentence. `around` are the tokens that are nearer to it than to another."""

    sentence: Wording
    stated: Stated
    known: Known
    around: Tokens

    @cached_property
    def clause(self) -> Tokens:
        return next(clause for clause in self.sentence.clauses if self.stated.start in clause)

    @cached_property
    def things(self) -> frozenset[str]:
        """The terms for what it counts or measures. There are none in "gave 3 to Ann"."""
        sentence, nouns = self.sentence, self.stated.noun
        if self.stated.dimension != NUMBER:
            return frozenset({self.stated.dimension})
        after = max(nouns, default=self.stated.quantity.end - 1) + 1
        heads = [t for t in nouns if sentence.tags[t] in ("NN", "NNS", "NNPS")][-1:]
        heads = heads or [t for t in nouns if sentence.tags[t] == "NNP"][-1:]
        if not heads and sentence.syntax.form(after) in ("of", "and"):  # "3 of the pears"
            heads = [t for t in range(after, after + 6) if sentence.tags[t : t + 1] == ("NNS",)][:1]
        return frozenset(
            term(sentence.lemmas[t]) for t in heads if sentence.forms[t] not in _VAGUE_NOUNS
        )

    @property
    def qualities(self) -> frozenset[str]:
        """The "red" of "3 red balloons"."""
        sentence = self.sentence
        adjectives = (sentence.forms[t] for t in self.stated.noun if sentence.tags[t] == "JJ")
        return frozenset(adjectives).difference(_COMPARING)

    @cached_property
    def verb(self) -> int | None:
        """The nearest before it in its clause, or the first after a figure that opens it."""
        sentence, start = self.sentence, self.stated.start
        verbs = [t for t in sorted(self.clause) if sentence.tags[t].startswith("VB")]
        verbs = [t for t in verbs if not sentence.syntax.deps[t].startswith("aux")] or verbs
        return next(iter([t for t in verbs if t < start][-1:] or verbs), None)

    @property
    def action(self) -> str:
        return "" if self.verb is None else self.sentence.lemmas[self.verb]

    @cached_property
    def subject(self) -> str:
        """The last noun or pronoun before its verb, if its clause has one."""
        sentence = self.sentence
        before = (t for t in sorted(self.clause) if self.verb is not None and t < self.verb)
        nouns = [
            t for t in before if sentence.tags[t].startswith("NN") or sentence.tags[t] == "PRP"
        ]
        subjects = [t for t in nouns if sentence.syntax.deps[t].startswith("nsubj")] or nouns
        return sentence.forms[subjects[-1]] if subjects else ""

    @property
    def lead(self) -> str:
        """The word before it."""
        return self.sentence.syntax.form(self.sentence.before(min(self.stated.figure)))

    def has(self, word_class: str) -> bool:
        return bool(self.sentence.of_class(word_class, self.around))

    def is_like(self, other: Told) -> bool:
        """Whether the two may count the same things."""
        if self.stated.dimension != other.stated.dimension:
            return False
        return not self.things or not other.things or bool(self.things & other.things)

    def shares(self, terms: frozenset[str]) -> float:
        """How many of the terms are said of it. One elsewhere in its sentence counts for less."""
        near, far = (
            terms & terms_in(self.sentence, t) for t in (self.around, self.sentence.tokens)
        )
        return len(near) + len(far - near) / 4 + _OCCASION * len(terms & self._occasions)

    @cached_property
    def _occasions(self) -> frozenset[str]:
        """The "June" of "and 5,040 in June", which sets a figure apart where little is repeated."""
        sentence = self.sentence
        led = (t for t in self.around if sentence.syntax.form(t - 1) in ("in", "on", "during"))
        return terms_in(sentence, (t for t in led if sentence.tags[t] in ("NNP", "CD")))


def terms_in(sentence: Wording, tokens: Iterable[int]) -> frozenset[str]:
    """Those of the words that carry meaning."""
    telling = (t for t in tokens if sentence.syntax.is_word(t) and is_telling(sentence, t))
    return frozenset(term(sentence.lemmas[token]) for token in telling)


def is_telling(sentence: Wording, token: int) -> bool:
    is_content = sentence.tags[token].startswith(("NN", "JJ", "CD"))
    return is_content or not is_stop_word(sentence.lemmas[token])


def told_in(sentence: Wording, evidence: Evidence | None = None) -> Iterator[Told]:
    """The amounts of a sentence of the source, or with no `evidence` those of the claim."""
    amounts = [s for s in sentence.stated if s.amount and s.dimension not in (CODE, RANK)]
    amounts = [stated for stated in amounts if not _is_a_label(sentence, stated)]
    for stated, around in zip(amounts, _stretches(sentence, amounts), strict=True):
        with suppress(Incomparable):
            known = claimed(sentence, stated)
            yield Told(sentence, stated, _cited(known, evidence) if evidence else known, around)


def _is_a_label(sentence: Wording, stated: Stated) -> bool:
    """As in "Form 1040" and "steps 4 and 5", where nothing is counted."""
    token = stated.start
    while (
        token > 1 and sentence.forms[token - 1] in ("and", ",") and sentence.tags[token - 2] == "CD"
    ):
        token -= 2
    is_bare = stated.dimension == NUMBER and not stated.noun and not stated.quantity.bound
    return is_bare and bool(sentence.of_class("label noun", {token - 1} & sentence.tokens))


def _cited(known: Known, evidence: Evidence) -> Known:
    """The figure as one of the source, if it stands there in these very words."""
    figure = known.expression
    if not isinstance(figure, Figure) or figure.written not in evidence.text:
        raise Incomparable
    return replace(known, expression=replace(figure, origin=PREMISE, evidence=evidence))


def _stretches(sentence: Wording, amounts: Sequence[Stated]) -> list[Tokens]:
    cuts = [0]
    starts = {min(clause) for clause in sentence.clauses}
    for earlier, later in zip(amounts, amounts[1:], strict=False):
        between = range(max(earlier.tokens) + 1, later.start + 1)
        joints = (
            starts.intersection(between),
            sentence.with_form(between, ",", "and", "to", "from"),
        )
        cuts.append(min(next(filter(None, joints), {later.start})))
    ends = zip(cuts, [*cuts[1:], len(sentence.forms)], strict=True)
    return [frozenset(range(*pair)) for pair in ends][: len(amounts)]


@dataclass(frozen=True)
class Problem:
    """A claim, the figure that it concludes with, and the figures that may lead to that."""

    claim: Wording
    target: Told | None
    figures: tuple[Told, ...]  # the source's, and then those that the claim supposes

    def best(self, figures: Sequence[Told], tokens: Iterable[int]) -> Told:
        """The one figure that these tokens of the claim speak of."""
        terms = terms_in(self.claim, tokens)
        ranked = sorted(figures, key=lambda figure: -figure.shares(terms))
        if not ranked or (ranked[1:] and ranked[0].shares(terms) == ranked[1].shares(terms)):
            raise Incomparable
        return ranked[0]

    def has(self, word_class: str) -> bool:
        return bool(self.claim.of_class(word_class, self.claim.tokens))
