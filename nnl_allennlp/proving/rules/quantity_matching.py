"""What a passage makes of each quantity of a claim that is worded in its own way."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.language.knowledge.quantities import FEW, NUMBER, Quantity
from nnl_allennlp.language.knowledge.rule_book import reason_for
from nnl_allennlp.language.parsing.clauses import mood_of
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.projectivity import Signature
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.rules.quantity_counterparts import Counterpart, counterparts, placed_in
from nnl_allennlp.proving.rules.quantity_places import Placed

_DENIED = Signature.ANTI_ADDITIVE_MULTIPLICATIVE


class Outcome(str, Enum):
    SAME = "same"  # in any spelling or unit
    ENTAILED = "entailed"  # by a bound or by rounding
    CONFLICTING = "conflicting"
    UNSETTLED = "unsettled"  # its counterpart neither gives it nor rules it out
    MISSING = "missing"


@dataclass(frozen=True, slots=True)
class Written:
    """A quantity where it stands. `span` counts the characters of `str(marked.sentence)`."""

    quantity: Quantity
    text: str
    span: tuple[int, int]
    sentence: int = 0  # of the passage


@dataclass(frozen=True, slots=True)
class QuantityMatch:
    """`closeness` says how surely the two speak of one thing: under 0.5 is faint, over 1 close."""

    outcome: Outcome
    claimed: Written
    source: Written | None = None
    judgement: Judgement | None = None  # its rule and its doubts
    closeness: float = 0.0

    @property
    def span(self) -> tuple[int, int]:
        return self.claimed.span

    @property
    def may_be_worked_out(self) -> bool:
        """Whether a passage may give it with no figure, as "Ann and Bob" gives "two people"."""
        quantity = self.claimed.quantity
        return quantity.dimension in (NUMBER, "rank", "times") and abs(quantity.magnitude) <= FEW

    @property
    def reason(self) -> str:
        if self.source is None:
            return f"The source gives nothing to compare with “{self.claimed.text}”."
        if self.judgement is None or self.outcome is Outcome.CONFLICTING:
            return f"The source says {self.source.text}."
        return reason_for(self.judgement, self.source.text, self.claimed.text)


def match_quantities(
    claim: MarkedSentence, passage: Sequence[MarkedSentence]
) -> tuple[QuantityMatch, ...]:
    """A match for each quantity of the claim, in order.

    Against "The film has grossed $87 million", the figure of "It earned under $80 million" is
    conflicting, and that of "It earned over $80 million" entailed.
    """
    if not (news := placed_in(claim)):
        return ()
    olds = [old for sentence in passage for old in placed_in(sentence)]
    found = counterparts(olds, news)
    return tuple(_match(new, found.get(new.quantity.start), olds, passage) for new in news)


def _match(
    new: Placed, found: Counterpart | None, olds: list[Placed], passage: Sequence[MarkedSentence]
) -> QuantityMatch:
    if found:
        source = _written(found.old, passage.index(found.old.marked))
        return QuantityMatch(_outcome(found), _written(new), source, found.judgement, found.score)
    for old in olds:
        if old.words == new.words or _leaves_a_unit_unsaid(old.quantity, new.quantity):
            source = _written(old, passage.index(old.marked))
            return QuantityMatch(Outcome.SAME, _written(new), source)
    return QuantityMatch(Outcome.MISSING, _written(new))


def _outcome(found: Counterpart) -> Outcome:
    old, new, relation = found.old, found.new, found.judgement.relation
    if relation is Relation.EQUIVALENCE or old.words == new.words:
        return Outcome.SAME
    if _drops_a_hedge(old.quantity, new.quantity):
        return Outcome.ENTAILED
    if (old.signature is _DENIED) != (new.signature is _DENIED):  # "was second", "was not first"
        return Outcome.UNSETTLED
    if _is_downward(old) and _is_downward(new):
        relation = Signature.ANTITONE.project(relation)
    by_label = {"entailment": Outcome.ENTAILED, "contradiction": Outcome.CONFLICTING}
    return by_label.get(relation.label, Outcome.UNSETTLED)


def _leaves_a_unit_unsaid(old: Quantity, new: Quantity) -> bool:
    """As "500 a month" does for "$500 a month", and a table's "42" for "42 kg"."""
    is_same = old.figure is not None and old.figure == new.figure and not new.is_time
    is_bare = not old.is_count and old.dimension == NUMBER
    return is_same and (is_bare or (not new.is_count and new.dimension == NUMBER))


def _drops_a_hedge(old: Quantity, new: Quantity) -> bool:
    """A report gives "about 12%" and "over 12%" as "12%", which is likely but not proved."""
    is_same = (old.figure, old.measure) == (new.figure, new.measure) and old.figure is not None
    return is_same and old.bound in ("~", "~>", ">") and not new.bound


def _is_downward(placed: Placed) -> bool:
    """A question takes its figures as given, and "every 4 hours" is an interval."""
    syntax = placed.syntax
    is_given = mood_of(syntax) == "question" or syntax.form(placed.quantity.start - 1) == "every"
    return placed.signature.polarity == "down" and not is_given


def _written(placed: Placed, sentence: int = 0) -> Written:
    text, quantity = str(placed.marked.sentence), placed.quantity
    starts, end = [], 0
    for word in placed.marked.words[: quantity.end]:
        starts.append(text.index(word, end))
        end = starts[-1] + len(word)
    start = starts[quantity.start]
    return Written(quantity, text[start:end], (start, end), sentence)
