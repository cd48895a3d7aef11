"""Turns what a search found into a conclusion with lemmas."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.conclusion import Citation, Conclusion, Lemma, probabilities
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.first_order.conflicts import atom_of
from nnl_allennlp.logic.first_order.formulas import Formula, as_lists, constants_of, is_name
from nnl_allennlp.logic.first_order.laws import told_apart
from nnl_allennlp.logic.first_order.refutation import Inference
from nnl_allennlp.logic.first_order.wording import DENIAL, Wording
from nnl_allennlp.logic.lemma_checker import ASSUMPTION, DENIAL_RULE, MEANING
from nnl_allennlp.logic.licences import RULES
from nnl_allennlp.logic.projectivity import IDENTITY
from nnl_allennlp.logic.proof import Proof, Side, Step
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.chaining.background import Given
from nnl_allennlp.proving.chaining.lemmas import REASONS, Cut, lemmas_of
from nnl_allennlp.proving.chaining.problem import Finding, Premise, Problem
from nnl_allennlp.proving.chaining.reading.notes import DOUBT
from nnl_allennlp.proving.chaining.reading.reader import Reading
from nnl_allennlp.proving.chaining.reading.vocabulary import FUNCTION_WORDS
from nnl_allennlp.proving.concluding import side_of

_DOUBTFUL = 0.75  # the probability of a label that rests on a doubt
_APART = "Different names stand for different individuals."
_SAME = "A name or a description stands for the same individual wherever it recurs."
_REFUTATION = "refutation"
_GUESSED_READING, _GUESSED_FACT = "guessed reading", "guessed fact"  # kinds of doubt
_MAY_COINCIDE = Doubt(_GUESSED_FACT, "Two descriptions may fit the same individual.")


@dataclass(frozen=True, slots=True)
class Formalised:
    """A lemma's formula, and the refutation of its denial where it has one."""

    formula: Formula
    refutation: Inference | None = None

    def written(self) -> dict[str, Any]:
        proof = {"proof": self.refutation.written()} if self.refutation else {}
        return {"formula": as_lists(self.formula), **proof}


@dataclass(frozen=True, slots=True)
class Readings:
    """How each cited premise and the hypothesis were read, and how formulas are worded."""

    premises: tuple[tuple[int, Reading], ...]
    hypothesis: Reading
    wording: Wording

    def written(self) -> dict[str, Any]:
        premises = [{"premise": index} | _written(reading) for index, reading in self.premises]
        return {
            "readings": [*premises, _written(self.hypothesis)],
            "wording": {"forms": dict(self.wording.forms), "plurals": list(self.wording.plurals)},
        }


def renumbered(chained: Conclusion, number: Callable[[int], int]) -> Conclusion:
    """The same chain, citing each premise by another index."""
    assert isinstance(chained.working, Readings)

    def cite(old: Citation) -> Citation:
        return Citation("premise", number(old.number)) if old.kind == "premise" else old

    lemmas = tuple(replace(lemma, cites=tuple(map(cite, lemma.cites))) for lemma in chained.lemmas)
    premises = tuple((number(index), reading) for index, reading in chained.working.premises)
    return replace(chained, lemmas=lemmas, working=replace(chained.working, premises=premises))


class Chain:
    """`indexes` gives the caller's index for each premise of the problem."""

    def __init__(self, problem: Problem, finding: Finding, indexes: Sequence[int]) -> None:
        self._problem, self._finding, self._indexes = problem, finding, indexes
        self._lemmas: list[Lemma] = []
        self._numbers: dict[Formula, int] = {}
        self._readings: dict[tuple[int, Formula], Reading] = {}
        self._assumptions: list[str] = []
        for cut in lemmas_of(finding):
            self._add_cut(cut)

    @property
    def used(self) -> list[int]:
        """The premises cited, and those that a pronoun in one of them leans on."""
        readings = self._readings.items()
        numbers = {n - back for (n, _), r in readings for back in range(len(r.context) + 1)}
        return sorted(self._indexes[number] for number in numbers)

    def conclusion(self, sentences: SentenceMarker) -> Conclusion:
        hypothesis, label = self._problem.hypothesis, self._finding.label
        marked = sentences.mark([self._lemmas[-1].statement, hypothesis.text])
        last, claim = (side_of([sentence]) for sentence in marked)
        readings = sorted(self._readings.items(), key=lambda item: item[0][0])
        premises = tuple((self._indexes[number], reading) for (number, _), reading in readings)
        is_sure = all(lemma.is_sure for lemma in self._lemmas)
        return Conclusion(
            Proof(last, claim, (_denial(last, claim),) if label == "contradiction" else ()),
            probabilities(label, 1.0 if is_sure else _DOUBTFUL),
            tuple(dict.fromkeys(self._assumptions)),
            lemmas=tuple(self._lemmas),
            working=Readings(premises, hypothesis, self._problem.wording),
        )

    def _cite(self, formula: Formula) -> Citation:
        source = self._finding.sources.get(formula)
        if formula not in self._numbers and isinstance(source, Premise):
            return self._premise(source.number, source.reading)
        if formula not in self._numbers and isinstance(source, Given):
            self._add_given(source)
        return Citation("lemma", self._numbers[formula])

    def _premise(self, number: int, reading: Reading) -> Citation:
        self._readings[number, reading.formula] = reading
        return Citation("premise", self._indexes[number])

    def _add_given(self, given: Given) -> None:
        statement, number = self._problem.wording.sentence(given.formula), given.premise
        cited = () if number is None else (self._premise(number, self._problem.premises[number]),)
        self._assumptions += given.pair.assumptions if given.pair else [statement]
        rule, proof = (MEANING, given.pair.proof) if given.pair else (ASSUMPTION, None)
        doubts = (Doubt(_GUESSED_FACT, given.doubt),) if given.doubt else ()
        working = Formalised(given.formula)
        self._numbers[given.formula] = len(self._lemmas)
        self._lemmas.append(
            Lemma(statement, cited, rule, given.reason, rule, doubts, proof, working)
        )

    def _add_cut(self, cut: Cut) -> None:
        cited = tuple(dict.fromkeys([self._cite(formula) for formula in cut.cited]))
        sources = (self._finding.sources.get(formula) for formula in cut.cited)
        readings = [source.reading for source in sources if isinstance(source, Premise)]
        apart = [term for step in cut.proof.steps() for term in told_apart(step.by, step.clause)]
        if apart:
            self._assumptions.append(_APART)
        if cut.formula == self._finding.goal:
            readings.append(self._problem.hypothesis)
            if len(self._readings) > 1 and _has_description(self._readings.values()):
                self._assumptions.append(_SAME)
        doubts = [Doubt(_GUESSED_READING, text) for r in readings for text in r.noted(DOUBT)]
        if not all(map(is_name, apart)):
            doubts.append(_MAY_COINCIDE)
        statement, rule = self._statement(cut.formula), cut.rule
        working = Formalised(cut.formula, cut.proof)
        self._numbers[cut.formula] = len(self._lemmas)
        self._lemmas.append(
            Lemma(statement, cited, rule, REASONS[rule], _REFUTATION, tuple(doubts), None, working)
        )

    def _statement(self, formula: Formula) -> str:
        hypothesis = self._problem.hypothesis
        if formula == hypothesis.formula:
            return hypothesis.text
        if formula != self._finding.goal or _is_plain(formula):
            return self._problem.wording.sentence(formula)
        first = hypothesis.text.split()[0].lower()
        is_common = first in FUNCTION_WORDS or first.endswith(("one", "body", "thing"))
        return DENIAL + (first[0] if is_common else hypothesis.text[0]) + hypothesis.text[1:]


def _has_description(readings: Iterable[Reading]) -> bool:
    return any(not is_name(term) for r in readings for term in constants_of(r.formula))


def _is_plain(formula: Formula) -> bool:
    atom = atom_of(formula)
    return (
        atom[0] in ("is", "same") or atom[0] == "exceeds" and atom[1][0] == atom[2][0] == "degree"
    )


def _written(reading: Reading) -> dict[str, Any]:
    return (
        {"text": reading.text, "formula": as_lists(reading.formula)}
        | ({"after": list(reading.context)} if reading.context else {})
        | ({"doubt": reading.doubt} if reading.doubt else {})
    )


def _denial(last: Side, claim: Side) -> Step:
    return Step(
        (0, len(last.tokens)),
        (0, len(claim.tokens)),
        Relation.NEGATION,
        IDENTITY,
        "rule",
        rule=DENIAL_RULE,
        reason=RULES[DENIAL_RULE].reason,
        licence=DENIAL_RULE,
        sentence=claim.text,
    )
