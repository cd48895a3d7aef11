"""Catches a claim that repeats a sentence but not what the source says around it.

Word for word such a claim looks well supported, to a judge above all, so these doubts are final.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

from nnl_allennlp.language.discourse.conditions import (
    Limit,
    Restriction,
    has_restriction,
    restrictions_of,
)
from nnl_allennlp.language.discourse.force import Force, classes_of, is_negated
from nnl_allennlp.language.discourse.leads import names_a_case
from nnl_allennlp.language.knowledge.quantities import Quantity, compare, find_quantities
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.parsing.syntax import Syntax, syntax_of
from nnl_allennlp.language.text.words import join_words
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.premises.frames import Frame, Role
from nnl_allennlp.proving.premises.outline import Outline
from nnl_allennlp.proving.premises.paraphrases import relatives_of
from nnl_allennlp.proving.premises.retrieval import SentenceIndex, term_of, terms_of, words_in
from nnl_allennlp.proving.premises.settings import Settings, label_of

DROPPED_CONDITION = "dropped condition"
DROPPED_EXCEPTION = "dropped exception"
CHANGED_DEADLINE = "changed deadline"
CHANGED_RATE = "changed rate"

# The share of a claim's terms that a sentence must hold, for the claim to repeat it.
_REPEATS = 0.75
_COPIES = 0.9  # of a quotation, which reports are free to retell
_ECHOES = 0.5  # is enough for a sentence that is denied
_HEDGES = frozenset(
    ["some", "certain", "sometimes", "generally", "usually", "normally", "typically", "most"]
    + ["eligible", "qualifying", "depending", "conditions", "exceptions", "might", "would", "could"]
)
_REPORTING = {"saying", "hearsay", "doubt", "supposition", "falsehood"}
_DENYING = {"falsehood", "prohibition"}


class Objector:
    def __init__(
        self, outline: Outline, index: SentenceIndex, settings: Settings, marker: SentenceMarker
    ) -> None:
        self._outline = outline
        self._index = index
        self._settings = settings
        self._marker = marker

    def objections(self, claim: str, positions: Sequence[int], given: str) -> tuple[Doubt, ...]:
        """Those to the sentence that holds most of the claim, unless an equal one has none."""
        if len(positions) == 1 and not self._may_object(positions[0]):
            return ()  # as for most pairs, which need not wait for WordNet
        said = _Statement(claim, given, self._marker)
        shares = {p: said.share_in(self._in_context(p)) for p in positions}
        most = max(shares.values(), default=0.0)
        leading = [position for position, share in shares.items() if share == most >= _ECHOES]
        copied = {p: len(said.terms.keys() & set(terms_of(self._in_context(p)))) for p in leading}
        leading = [position for position in leading if copied[position] == max(copied.values())]
        found = [tuple(self._to_sentence(said, position, most)) for position in leading]
        return tuple(dict.fromkeys(found[0])) if found and all(found) else ()

    def _may_object(self, position: int) -> bool:
        if self._settings.frames(position) or self._outline.is_worded(position):
            return bool(self._settings.frames(position))
        text = self._outline.sentences[position]
        has_rate = bool(_Statement(text, "", self._marker).rates)
        return has_rate or any(restrictions_of(self._marker.mark([text])[0]))

    def _in_context(self, position: int) -> str:
        """The sentence with what may supply its subject. A lead-in has no such help."""
        outline = self._outline
        return " ".join(outline.sentences[p] for p in (*outline.context(position), position))

    def _to_sentence(self, claim: _Statement, position: int, share: float) -> Iterator[Doubt]:
        text = self._outline.sentences[position]
        for frame in self._settings.frames(position):
            if frame.binds and frame.doubt and self._ignores(claim, frame, position, share):
                yield frame.doubt
            elif frame.role is Role.HEADING:
                yield from self._to_other_case(claim, frame, position)
        if share >= _ECHOES and not self._outline.is_worded(position):
            yield from _to_rates(claim, claim.like(text))
            context = self._in_context(position).removesuffix(text)
            for restriction in restrictions_of(self._marker.mark([text])[0]):
                if _is_about(claim, restriction, context) and not self._is_met(
                    restriction, position
                ):
                    yield from self._to_restriction(claim, restriction)

    def _to_other_case(self, claim: _Statement, heading: Frame, position: int) -> Iterator[Doubt]:
        """A claim may say of "Lamps" what stands under "Rugs"."""
        terms, outline = self._index.terms, self._outline
        if heading.position is None or not terms[heading.position].isdisjoint(claim.terms):
            return
        others = outline.siblings(heading.position)
        unsaid = claim.terms.keys() - terms[position]
        for other in (o for o in others if terms[o] and terms[o] <= unsaid):
            rest, name = claim.terms.keys() - terms[other], outline.sentences[other]
            is_repeated = len(rest & terms[position]) >= _REPEATS * len(rest) > 0
            if is_repeated and names_a_case(self._marker.mark([name])[0]):
                reason = f"The source says this under “{heading.text}”, not under “{name}”."
                yield Doubt(Force.CONDITIONAL.value, reason)

    def _is_met(self, restriction: Restriction, position: int) -> bool:
        """Whether another sentence says that the condition holds, or the exception does not."""
        phrase = _Statement(restriction.phrase, "", self._marker)
        others = {p for term in phrase.terms for p in self._index.holders(term)} - {position}
        is_exception = restriction.limit is Limit.EXCEPTION
        return not restriction.is_deadline and any(
            (phrase.like(text).negates != phrase.negates) == is_exception
            for other in sorted(others)
            if phrase.terms.keys() <= self._index.terms[other]
            and not has_restriction(words_in(text := self._outline.sentences[other]))
            and len(self._index.terms[other]) <= len(phrase.terms) + 2
        )

    def _ignores(self, claim: _Statement, frame: Frame, position: int, share: float) -> bool:
        """Whether the claim says what the sentence does, and nothing of this frame."""
        text = self._outline.sentences[position]
        is_labelled = (frame.role, frame.position) == (Role.LABEL, position)
        sentence = _Statement(label_of(text)[1] if is_labelled else text, "", self._marker)
        if sentence.terms and not claim.share_in(sentence.text):
            return False
        adds_a_report = bool(claim.classes - sentence.classes & _REPORTING)
        if frame.force is Force.DENIED:
            is_to_do = frame.role is Role.LAYOUT and claim.is_pending
            return claim.denies == sentence.denies and not adds_a_report and not is_to_do
        if share < _REPEATS or claim.denies != sentence.denies or adds_a_report:
            return False
        if frame.force is Force.CONDITIONAL:
            return not claim.keeps(frame.text, sentence.text)
        is_attributed = '"' in claim.text or bool(claim.classes & {"saying", "hearsay"})
        is_bare = claim.share_in(sentence.text) >= _COPIES and not is_attributed
        return frame.force is Force.COMMENTED or is_bare

    def _to_restriction(self, claim: _Statement, restriction: Restriction) -> Iterator[Doubt]:
        phrase, rest = restriction.phrase, restriction.rest
        if restriction.is_deadline and (other := self._other_deadline(claim, restriction)):
            yield Doubt(CHANGED_DEADLINE, f"The source says “{phrase}”, not “{other}”.")
        elif restriction.limit is Limit.EXCEPTION:
            added = claim.terms.keys() - set(terms_of(rest))
            excepted = set(terms_of(phrase))
            is_of_the_exception = bool(added & excepted and added - excepted)  # "closed on Sundays"
            if not claim.is_qualified(rest) and not is_of_the_exception:
                yield Doubt(DROPPED_EXCEPTION, f"The source makes an exception: “{phrase}”.")
        elif restriction.limit is Limit.CONDITION and not claim.keeps(phrase, rest):
            yield Doubt(DROPPED_CONDITION, f"The source sets a condition: “{phrase}”.")

    def _other_deadline(self, claim: _Statement, restriction: Restriction) -> str:
        """The claim's own time limit, if it is longer than the source's, or shorter for a duty."""
        limits, changes = (
            claim.like(restriction.phrase).quantities[:1],
            {Relation.FORWARD_ENTAILMENT},
        )
        if restriction.limit is Limit.DEADLINE:
            changes.add(Relation.REVERSE_ENTAILMENT)
        known = {quantity.key for quantity in claim.like(restriction.rest).quantities}
        for ours, theirs in product((q for q in claim.quantities if q.key not in known), limits):
            is_bound = ours.bound in ("<", "<=") and theirs.bound in ("<", "<=")
            if is_bound and compare(theirs, ours).relation in changes:
                return claim.wording(ours)
        return ""


def _to_rates(claim: _Statement, sentence: _Statement) -> Iterator[Doubt]:
    """A claim may keep a rate's figure and change its unit: "200 an hour" for "200 a day"."""
    for ours in claim.rates:
        alike = [
            r for r in sentence.rates if (r.figure, r.dimension) == (ours.figure, ours.dimension)
        ]
        if alike and not any(_have_one_denominator(ours, theirs) for theirs in alike):
            said, claimed = sentence.wording(alike[0]), claim.wording(ours)
            yield Doubt(CHANGED_RATE, f"The source says “{said}”, not “{claimed}”.")


def _have_one_denominator(ours: Quantity, theirs: Quantity) -> bool:
    """As "per day" has with "daily", and with "per 24 hours"."""
    denominators = {rate.measure.name.partition("/")[2] for rate in (ours, theirs)}
    return len(denominators) == 1 or compare(ours, theirs).relation is Relation.EQUIVALENCE


def _is_about(claim: _Statement, restriction: Restriction, context: str) -> bool:
    """Whether the claim repeats the very clause that is limited, and not its opposite."""
    held = f"{context} {restriction.rest} {restriction.phrase}"
    least = _ECHOES if restriction.is_deadline else _REPEATS
    clause = claim.like(restriction.clause)
    overrides = claim.text.partition(" even ")[2]
    if overrides and claim.like(overrides).share_in(restriction.phrase) >= _REPEATS:
        return claim.share_in(held) >= _ECHOES
    if claim.share_in(held) < least or claim.negates != clause.negates:
        return False
    predicate = claim.like(restriction.predicate)
    has_predicate = bool(predicate.terms) and predicate.share_in(claim.text) >= _ECHOES
    return has_predicate or clause.share_in(claim.text) >= _REPEATS


class _Statement:
    """A text, with the few facts about it that objections compare. It is parsed only if need be."""

    def __init__(self, text: str, given: str, marker: SentenceMarker) -> None:
        self.text = text
        self.terms = {term_of(word): word for word in words_in(text) if term_of(word)}
        self._given = given
        self._marker = marker

    def like(self, text: str) -> _Statement:
        return _Statement(text, "", self._marker)

    def share_in(self, text: str) -> float:
        """The share of its terms that a text holds, or holds a relative of."""
        theirs = set(terms_of(text))
        held = sum(
            term in theirs or (word.isalpha() and not theirs.isdisjoint(relatives_of(word)))
            for term, word in self.terms.items()
        )
        return held / len(self.terms) if self.terms else 0.0

    def keeps(self, condition: str, rest: str) -> bool:
        """Whether it, or what is given, has a word of the condition or a condition of its own."""
        own = set(terms_of(condition)) - set(terms_of(rest))
        ours = set(terms_of(f"{self.text} {self._given}"))
        has_figure = any(t[0].isdigit() for t in ours - set(terms_of(rest)))
        is_met = has_figure and any(term[0].isdigit() for term in own)  # a $75 order is over $50
        return not own or not own.isdisjoint(ours) or is_met or self.is_qualified(rest)

    def is_qualified(self, rest: str) -> bool:
        """Whether it has a hedge, a condition or an exception that the `rest` has not."""
        added = [w for w in words_in(self.text) if w not in words_in(rest) or w in ("to", "as")]
        return not _HEDGES.isdisjoint(added) or has_restriction(added)

    @cached_property
    def syntax(self) -> Syntax:
        return syntax_of(self._marker.mark([self.text or "."])[0].sentence)

    @cached_property
    def classes(self) -> set[str]:
        return classes_of(self.syntax, range(len(self.syntax)))

    @cached_property
    def quantities(self) -> list[Quantity]:
        return list(find_quantities(self.syntax))

    @property
    def rates(self) -> list[Quantity]:
        return [each for each in self.quantities if each.figure and "/" in each.dimension]

    def wording(self, quantity: Quantity) -> str:
        return join_words(self.syntax.words[quantity.start : quantity.end])

    @property
    def negates(self) -> bool:
        return is_negated(self.syntax, range(len(self.syntax)))

    @property
    def denies(self) -> bool:
        """As "Do not drive", "Avoid driving" and "It is a myth that bats are blind" do."""
        return self.negates != bool(self.classes & _DENYING)

    @property
    def is_pending(self) -> bool:
        """Whether it speaks of something still to be done."""
        return bool({"to", "must", "should", "still", "yet", "will"} & set(self.syntax.forms))
