"""Asks the prover of pairs how two predicates are related, as "owns a poodle" and "owns a dog"."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from nnl_allennlp.language.knowledge.doubt_kinds import WARNINGS
from nnl_allennlp.language.knowledge.wordnet import link
from nnl_allennlp.logic.conclusion import Conclusion
from nnl_allennlp.logic.first_order.clauses import TooManyClauses, clauses_of
from nnl_allennlp.logic.first_order.formulas import Formula, implies, negate, parts_of
from nnl_allennlp.logic.first_order.wording import Wording
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.chaining.background import Given, for_all, patterns_in
from nnl_allennlp.proving.chaining.reading.notes import GRANTED
from nnl_allennlp.proving.chaining.reading.reader import Reading
from nnl_allennlp.proving.chaining.reading.vocabulary import FUNCTION_WORDS

MAX_QUESTIONS = 12

_LINKS = (Relation.EQUIVALENCE, Relation.FORWARD_ENTAILMENT)
_RARE_SENSE = 3


class Question(NamedTuple):
    fact: Formula
    other: Formula

    def texts(self, wording: Wording) -> tuple[str, str]:
        return wording.example(self.fact), wording.example(self.other)

    def given(self, pair: Conclusion) -> Given | None:
        is_sure, label = pair.is_proved, pair.label
        if label != "entailment" and not (is_sure and label == "contradiction"):
            return None
        if any(doubt.kind in WARNINGS for doubt in pair.all_doubts):
            return None  # a vice president is no president
        result = self.other if label == "entailment" else negate(self.other)
        doubt = "" if is_sure else "A step between the two phrases is a guess."
        reason = "This follows from what the words mean."
        return Given(
            for_all(implies(self.fact, result)), reason, doubt, pair=pair, is_rewording=True
        )


def questions(premises: Sequence[Reading], hypothesis: Reading) -> list[Question]:
    """Pairs of a predicate that may be found true and a like one, the hypothesis's first."""
    granted = [r._replace(formula=f) for r in (*premises, hypothesis) for f in r.noted(GRANTED)]
    patterns = patterns_in([hypothesis, *premises, *granted])
    asked = {pattern[1] for pattern in patterns_in([hypothesis])}
    found, wanted = set(asked), set(asked)
    for reading in (*premises, *granted):
        for is_denied, predicate in _signs(reading.formula):
            (wanted if is_denied else found).add(predicate)
    pairs = [
        Question(fact, other)
        for fact, other in permutations(patterns, 2)
        if fact[1] in found
        and len(other) <= len(fact)
        and _may_follow(fact[1], other[1], other[1] in wanted, other[1] in found)
    ]
    return sorted(pairs, key=lambda pair: not asked & {pair.fact[1], pair.other[1]})


def _signs(formula: Formula) -> list[tuple[bool, str]]:
    try:
        literals = [literal for clause in clauses_of(formula) for literal in clause]
    except TooManyClauses:
        return []
    return [(x[0] == "not", part[1]) for x in literals for part in parts_of(x) if part[0] == "is"]


@lru_cache(maxsize=16_384)
def _content(predicate: str) -> tuple[str, tuple[str, ...]]:
    tense, *words = predicate.lower().split()
    kept = (word for word in words if word != "_" and word not in FUNCTION_WORDS - {"have", "do"})
    return tense, tuple(kept) or tuple(words[1:]) * (len(words) == 2)  # "is on"


def _may_follow(fact: str, other: str, is_wanted: bool, is_found: bool) -> bool:
    """Whether `fact` has each word of `other`, save a number or a word that WordNet links."""
    (tense, ours), (other_tense, theirs) = _content(fact), _content(other)
    new = [word for word in theirs if word not in ours]
    if tense != other_tense or not theirs or len(new) > 1:
        return False
    old = [word for word in ours if word not in theirs]
    if not new:
        return is_wanted
    if new[0][0].isdigit():
        return any(word[0].isdigit() for word in old)
    is_state = fact.split()[1] == "be"
    if is_state != (other.split()[1] == "be") or len(old) > 2:
        return False
    parts = "na" if is_state or new[0] != theirs[0] else "v"
    links = (link(word, new[0], part) for word in ("_".join(old), *old) if word for part in parts)
    return any(
        found.rank <= _RARE_SENSE
        and (is_wanted if found.relation in _LINKS else is_found and found.kind == "antonym")
        for found in links
        if found
    )
