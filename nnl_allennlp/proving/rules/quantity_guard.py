"""Settles quantities by rule when a whole clause goes to the judge, which is weak at them.

For "has grossed over $80 million" and "earned less than $79 million", the judge is asked about
"earned over $80 million". If it finds that entailed, the hypothesis itself is contradicted.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from nnl_allennlp.language.knowledge.quantities import FEW, NUMBER, Quantity
from nnl_allennlp.language.knowledge.rule_book import reason_for
from nnl_allennlp.language.parsing.clauses import mood_of
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.language.text.words import join_words
from nnl_allennlp.logic.projectivity import Signature
from nnl_allennlp.proving.judge import Verdict
from nnl_allennlp.proving.rules.quantity_counterparts import (
    CLOSE,
    FAINT,
    Counterpart,
    counterparts,
    placed_in,
)
from nnl_allennlp.proving.rules.quantity_places import Placed
from nnl_allennlp.proving.rules.quantity_questions import question_for

_BY_WEIGHT = ("entailment", "neutral", "contradiction")
_DENIED = Signature.ANTI_ADDITIVE_MULTIPLICATIVE
_ANCHORED = 2 / 3  # how much of a judge's "neutral" a close counterpart outweighs


class QuantityCheck(NamedTuple):
    question: str  # the hypothesis, with the premise's quantities in place of its own
    label: str  # what the hypothesis is, if the premise entails the question
    reason: str
    is_anchored: bool = False  # the words around two clashing quantities show them to correspond

    def weigh(self, verdict: Verdict) -> Verdict:
        """From the verdict on `question` to the verdict on the hypothesis."""
        entailment, contradiction, neutral = verdict
        if self.label == "contradiction":
            moved = neutral * _ANCHORED * self.is_anchored
            return Verdict(0.0, contradiction + entailment + moved, neutral - moved)
        if self.label == "neutral":
            return Verdict(0.0, contradiction, neutral + entailment)
        return verdict


class _Finding(NamedTuple):
    label: str
    reason: str
    match: Counterpart | None = None


def check_quantities(premise: MarkedSentence, hypothesis: MarkedSentence) -> QuantityCheck | None:
    """None if the hypothesis has no quantity."""
    news = placed_in(hypothesis)
    if not news:
        return None
    matches = counterparts(placed_in(premise), news)
    found = [_finding(premise, new, matches.get(new.quantity.start)) for new in news]
    findings = [finding for finding in found if finding]
    if not findings:
        return QuantityCheck(str(hypothesis.sentence), "entailment", "")
    worst = max(findings, key=lambda finding: _BY_WEIGHT.index(finding.label))
    clashes = [f.match for f in findings if f.match and f.label == "contradiction"]
    question, assumption = question_for(hypothesis, [f.match for f in findings if f.match])
    if len({clash.new.quantity.is_time for clash in clashes}) > 1:
        return QuantityCheck(question, "neutral", "The figures are given for different times.")
    reason = f"{worst.reason} {assumption}".strip()
    return QuantityCheck(question, worst.label, reason, any(map(_is_anchored, clashes)))


def _finding(premise: MarkedSentence, new: Placed, match: Counterpart | None) -> _Finding | None:
    """None where the judge may read the quantity for itself."""
    if _may_be_worked_out(new.quantity) and (not match or match.score < FAINT or _is_one_of(new)):
        return None
    if match is None:
        if _is_worded_otherwise(premise, new):
            return None
        return _Finding("neutral", f"The premise gives nothing to compare with “{_text(new)}”.")
    old = match.old
    if _is_one_of_a_pair(old):
        return None
    if old.words == new.words or _drops_an_about(old.quantity, new.quantity):
        return None
    if (old.signature is _DENIED) != (new.signature is _DENIED):  # "was second", "was not first"
        return None
    relation = match.judgement.relation
    if old.quantity.bound == "span" and relation.label == "entailment":  # "she left in 1992"
        return None
    if _is_downward(old) and _is_downward(new):
        relation = Signature.ANTITONE.project(relation)
    return _Finding(relation.label, reason_for(match.judgement, _text(old), _text(new)), match)


def _is_worded_otherwise(premise: MarkedSentence, new: Placed) -> bool:
    """Whether the premise has the figure after all, as "500 a month" has "$500 a month"."""
    if f" {' '.join(new.words)} " in f" {' '.join(premise.words)} ":
        return True
    quantity = new.quantity
    if quantity.figure == 1 and new.syntax.lemmas[quantity.end - 1] in premise.sentence.lemmas:
        return not any(old.quantity.dimension == quantity.dimension for old in placed_in(premise))
    return quantity.figure is not None and any(
        old.figure == quantity.figure
        and not (old.is_count or quantity.is_count or quantity.is_time)
        and _what(old) in (NUMBER, _what(quantity))
        for old in (placed.quantity for placed in placed_in(premise))
    )


def _what(quantity: Quantity) -> str:
    """Of a rate, what it counts: money, for "$5 a day"."""
    return quantity.dimension.partition("/")[0]


def _drops_an_about(old: Quantity, new: Quantity) -> bool:
    """A report gives "about 12%" as "12%", which is likely though it is not proved."""
    is_same = (old.figure, old.measure) == (new.figure, new.measure) and old.figure is not None
    return is_same and (old.bound, new.bound) == ("~", "")


def _is_downward(placed: Placed) -> bool:
    """A question takes its figures as given. A flat place counts as upward, for a likely answer."""
    return placed.signature.polarity == "down" and mood_of(placed.syntax) != "question"


def _is_one_of(placed: Placed) -> bool:
    return placed.quantity.figure == 1 and placed.syntax.form(placed.quantity.end) == "of"


def _is_one_of_a_pair(placed: Placed) -> bool:
    """ "From one window to the other" counts no windows."""
    later = placed.syntax.forms[placed.quantity.end :]
    return placed.words == ["one"] and not {"other", "another"}.isdisjoint(later)


def _may_be_worked_out(quantity: Quantity) -> bool:
    """A judge can tell that "two people" follows from "Ann and Bob"."""
    is_bare = quantity.dimension in ("number", "rank", "times")
    return is_bare and abs(quantity.magnitude) <= FEW


def _text(placed: Placed) -> str:
    return join_words(placed.words)


def _is_anchored(clash: Counterpart) -> bool:
    """A judge calls a claim neutral for any word that is new to it, such as the film's title.

    A figure with the same verb speaks of the premise's all the same, and so does a bound set close
    to it among the same words, unless the claim puts one thing in the place of another.
    """
    old, new = clash.old, clash.new
    ours, theirs = old.syntax, new.syntax
    if _own_fillers(ours, theirs.lemmas) & _own_fillers(theirs, ours.lemmas):
        return False
    if new.quantity.is_bounded and clash.score >= CLOSE:
        return True
    return clash.score >= FAINT and ours.lemmas[old.path[-1]] == theirs.lemmas[new.path[-1]]


def _own_fillers(syntax: Syntax, others: Iterable[str]) -> set[tuple[str, ...]]:
    """The places that hold a noun which the other sentence never mentions."""
    shared = set(others)
    places: set[tuple[str, ...]] = set()
    for token, (tag, dep) in enumerate(zip(syntax.tags, syntax.deps, strict=True)):
        is_name = tag.startswith("NNP")
        words = {syntax.lemmas[word] for word in (token, *syntax.dependents(token, "compound"))}
        if shared.isdisjoint(words) and tag.startswith("NN") and dep != "compound":
            head = syntax.heads[token]
            above = syntax.lemmas[syntax.heads[head]] if dep == "pobj" else ""
            places.add((dep, syntax.lemmas[head], above, "name" * is_name))
    return places
