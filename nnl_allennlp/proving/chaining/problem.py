"""Decides a hypothesis from readings, taking as little for granted as it can."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from nnl_allennlp.logic.first_order.formulas import Formula, negate, parts_of
from nnl_allennlp.logic.first_order.laws import told_apart
from nnl_allennlp.logic.first_order.refutation import BoundReached, Inference, refute
from nnl_allennlp.logic.first_order.wording import Wording
from nnl_allennlp.proving.chaining import background
from nnl_allennlp.proving.chaining.background import Given
from nnl_allennlp.proving.chaining.kinds import of_kinds, overlap
from nnl_allennlp.proving.chaining.reading.notes import FORM, PLURAL
from nnl_allennlp.proving.chaining.reading.reader import Reading


class Premise(NamedTuple):
    number: int
    reading: Reading

    @property
    def formula(self) -> Formula:
        return self.reading.formula

    @property
    def doubt(self) -> str:
        return self.reading.doubt


Source = Premise | Given


class Finding(NamedTuple):
    label: str
    goal: Formula  # the hypothesis, or its denial
    proof: Inference
    sources: dict[Formula, Source]


def _sure(sources: Sequence[Source]) -> list[Source]:
    return [source for source in sources if not source.doubt]


def _clauses_in(premises: Iterable[Premise]) -> int:
    return sum(max(premise.reading.clauses, 1) for premise in premises)


class _Clash(Exception):
    """The sources cannot all be true, so anything would follow from them."""


class Problem:
    def __init__(self, premises: Sequence[Reading], hypothesis: Reading) -> None:
        self.premises, self.hypothesis = premises, hypothesis
        self.bound = ""  # the last bound that a search reached
        self.clash: list[int] = []  # premises that cannot all be true
        self.is_doubtful = False  # whether a proof was found and set aside
        self._fruitless: set[frozenset[Formula]] = set()

    @cached_property
    def wording(self) -> Wording:
        readings = (*self.premises, self.hypothesis)
        forms: dict[str, str] = {"be person": "a person"}
        for key, form in (pair for reading in readings for pair in reading.noted(FORM)):
            forms[key] = max(forms.get(key, ""), form, key=len)  # "a cat" rather than "cat"
        return Wording(forms, [term for reading in readings for term in reading.noted(PLURAL)])

    @cached_property
    def givens(self) -> list[Given]:
        readings = [*self.premises, self.hypothesis]
        granted = (background.granted_by(r, number) for number, r in enumerate(self.premises))
        return [
            *(given for givens in granted for given in givens),
            *(g for g in background.granted_by(self.hypothesis) if g.formula[0] != "some"),
            *of_kinds(self.premises, self.hypothesis),
            *background.of_scales(readings),
            *background.of_opposites(readings),
            *background.of_transitive_relations(readings),
            *background.of_tenses(readings),
            *background.of_adjectives(readings),
            *background.of_owners(readings),
            *background.of_nouns(self.premises),
        ]

    def decide_surely(self) -> Finding | None:
        """From the sure readings and the sure assumptions, or without those if they clash."""
        stated = [premise for premise in self._stated() if not premise.doubt]
        try:
            return self._decide(_sure([*stated, *self.givens]))
        except _Clash:
            self.givens = []
        try:
            return self._decide(stated)
        except _Clash:
            proof = self._refute([premise.formula for premise in stated])
            used = proof.sources() if proof else set()
            self.clash = [premise.number for premise in stated if premise.formula in used]
            return None

    def decide(self, meanings: Sequence[Given]) -> Finding | None:
        """After `decide_surely`, with more and more doubts, until the sources clash."""
        stated = self._stated()
        heads = {part[0] for part in parts_of(self.hypothesis.formula)}
        is_measured = "count" in heads or "degree" in heads and _clauses_in(stated) > 1
        ways = ((p.number, p.reading.strengthened(is_measured)) for p in stated)
        stronger = [Premise(number, way) for number, way in ways if way]
        stages: list[list[Source]] = [
            _sure([*stated, *self.givens, *meanings]),
            [*stated, *_sure(self.givens)],
            [*stated, *self.givens],
            [*stated, *self.givens, *stronger],
            [*stated, *self.givens, *meanings],
            [*stated, *self.givens, *meanings, *stronger],
        ]
        for sources in stages:
            with suppress(_Clash):
                if finding := self._decide(sources):
                    return finding
        return None

    def _stated(self) -> list[Premise]:
        return [Premise(number, reading) for number, reading in enumerate(self.premises)]

    def _decide(self, sources: Iterable[Source]) -> Finding | None:
        known: dict[Formula, Source] = {}
        for source in sorted(sources, key=lambda source: bool(source.doubt)):
            known.setdefault(source.formula, source)
        if not known or frozenset(known) in self._fruitless:
            return None
        claim = self.hypothesis.formula
        # To contradict "every cat purrs", it is enough that no cat does.
        granted = {given.formula: given for given in background.granted_by(self.hypothesis)}
        shown = self._finding("entailment", claim, known)
        refuted = self._finding("contradiction", negate(claim), {**granted, **known})
        if shown and refuted and self._refute(list(known)):
            raise _Clash
        finding = shown or refuted
        self.is_doubtful |= bool(shown and refuted)  # it is true only if it speaks of nothing
        if finding and not (shown and refuted) and self._is_worth_giving(finding):
            return finding
        self._fruitless.add(frozenset(known))
        return None

    def _finding(self, label: str, goal: Formula, known: dict[Formula, Source]) -> Finding | None:
        proof = self._refute([*known, negate(goal)])
        if proof is None:
            return None
        used = proof.sources()
        return Finding(label, goal, proof, {f: source for f, source in known.items() if f in used})

    def _refute(self, formulas: list[Formula]) -> Inference | None:
        try:
            return refute(formulas)
        except BoundReached as bound:
            self.bound = str(bound)
            return None

    def _is_worth_giving(self, finding: Finding) -> bool:
        """It must rest on a premise and the goal, and not take Rome for a place outside Italy."""
        stated = [source for source in finding.sources.values() if isinstance(source, Premise)]
        if not stated or negate(finding.goal) not in finding.proof.sources():
            return False
        givens = [source for source in finding.sources.values() if isinstance(source, Given)]
        readings = (stated[0].reading, self.hypothesis)
        is_recount = any(each.doubt for each in readings) and all(
            any(part[0] == "count" for part in parts_of(each.formula)) for each in readings
        )
        if _clauses_in(stated) == 1 and (is_recount or any(given.is_rewording for given in givens)):
            # One clause with other words or another bare number is for the prover of pairs.
            self.is_doubtful = self.is_doubtful or len(self.premises) == 1
            return False
        groups = (told_apart(step.by, step.clause) for step in finding.proof.steps())
        if any(overlap(*pair) for group in groups for pair in combinations(group, 2)):
            self.is_doubtful = True
            return False
        return True
