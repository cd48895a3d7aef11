"""Writes a finding out as an answer with lemmas."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.answer import LIKELY, PROVED
from nnl_allennlp.logic.first_order.conflicts import atom_of
from nnl_allennlp.logic.first_order.formulas import Formula, as_lists, constants_of, is_name
from nnl_allennlp.logic.first_order.laws import told_apart
from nnl_allennlp.logic.first_order.wording import DENIAL
from nnl_allennlp.logic.lemma_checker import ASSUMPTION, DENIAL_RULE, MEANING
from nnl_allennlp.logic.projectivity import IDENTITY
from nnl_allennlp.logic.proof import Step, write_proof
from nnl_allennlp.logic.relations import LABELS, RELATIONS, Relation
from nnl_allennlp.proving.chaining.background import Given
from nnl_allennlp.proving.chaining.lemmas import REASONS, Lemma, lemmas_of
from nnl_allennlp.proving.chaining.problem import Finding, Premise, Problem
from nnl_allennlp.proving.chaining.reading.notes import DOUBT
from nnl_allennlp.proving.chaining.reading.reader import Reading
from nnl_allennlp.proving.chaining.reading.vocabulary import FUNCTION_WORDS

_DOUBTFUL = 0.75  # the probability of a label that rests on a doubt
_APART = "Different names stand for different individuals."
_SAME = "A name or a description stands for the same individual wherever it recurs."
_PAIR_KEYS = ("label", "premise_tokens", "hypothesis_tokens", "proof", "step_unit")


class Chain:
    """`indexes` gives the caller's index for each premise of the problem."""

    def __init__(self, problem: Problem, finding: Finding, indexes: Sequence[int]) -> None:
        self._problem, self._finding, self._indexes = problem, finding, indexes
        self._lemmas: list[dict[str, Any]] = []
        self._numbers: dict[Formula, int] = {}
        self._readings: dict[tuple[int, Formula], Reading] = {}
        self._assumptions: list[str] = []
        for lemma in lemmas_of(finding):
            self._add_lemma(lemma)

    @property
    def used(self) -> list[int]:
        """The premises cited, and those that a pronoun in one of them leans on."""
        readings = self._readings.items()
        numbers = {n - back for (n, _), r in readings for back in range(len(r.context) + 1)}
        return sorted(self._indexes[number] for number in numbers)

    def answer(self, sentences: SentenceMarker) -> dict[str, Any]:
        hypothesis, label = self._problem.hypothesis, self._finding.label
        is_sure = all(lemma["sure"] for lemma in self._lemmas)
        share = 1.0 if is_sure else _DOUBTFUL
        answer: dict[str, Any] = {
            "label": label,
            "label_probs": {**dict.fromkeys(LABELS, 0.0), "neutral": 1 - share, label: share},
            "status": PROVED if is_sure else LIKELY,
            "assumptions": list(dict.fromkeys(self._assumptions)),
        }
        texts = [self._lemmas[-1]["statement"], hypothesis.text]
        for side, marked in zip(("premise", "hypothesis"), sentences.mark(texts), strict=True):
            answer[f"{side}_text"] = str(marked.sentence)
            answer[f"{side}_tokens"] = list(marked.words)
            answer[f"{side}_polarity"] = [signature.polarity for signature in marked.signatures]
        steps = [_denial(answer)] if label == "contradiction" else []
        readings = [
            _written(r, self._indexes[n])
            for (n, _), r in sorted(self._readings.items(), key=lambda item: item[0][0])
        ]
        wording = self._problem.wording
        return {
            **answer,
            "proof": write_proof(steps),
            "local_relations": [[float(r is step.relation) for r in RELATIONS] for step in steps],
            "step_unit": "edit",
            "lemmas": self._lemmas,
            "readings": [*readings, _written(hypothesis)],
            "wording": {"forms": dict(wording.forms), "plurals": list(wording.plurals)},
        }

    def _cite(self, formula: Formula) -> dict[str, int]:
        source = self._finding.sources.get(formula)
        if formula not in self._numbers and isinstance(source, Premise):
            return self._premise(source.number, source.reading)
        if formula not in self._numbers and isinstance(source, Given):
            self._add_given(source)
        return {"lemma": self._numbers[formula]}

    def _premise(self, number: int, reading: Reading) -> dict[str, int]:
        self._readings[number, reading.formula] = reading
        return {"premise": self._indexes[number]}

    def _add_given(self, given: Given) -> None:
        statement, number = self._problem.wording.sentence(given.formula), given.premise
        cited = [] if number is None else [self._premise(number, self._problem.premises[number])]
        if given.pair:
            self._assumptions += given.pair.get("assumptions", ())
            proof = {key: given.pair[key] for key in _PAIR_KEYS if key in given.pair}
        else:
            self._assumptions.append(statement)
            proof = {"proof": []}
        rule = MEANING if given.pair else ASSUMPTION
        self._add(given.formula, statement, cited, rule, given.reason, [given.doubt], proof)

    def _add_lemma(self, lemma: Lemma) -> None:
        cited = [self._cite(formula) for formula in lemma.cited]
        sources = (self._finding.sources.get(formula) for formula in lemma.cited)
        doubts = [d for s in sources if isinstance(s, Premise) for d in s.reading.noted(DOUBT)]
        apart = [term for step in lemma.proof.steps() for term in told_apart(step.by, step.clause)]
        self._assumptions += [_APART] * bool(apart)
        if not all(map(is_name, apart)):
            doubts.append("Two descriptions may fit the same individual.")
        if lemma.formula == self._finding.goal:
            doubts += self._problem.hypothesis.noted(DOUBT)
            self._assumptions += [_SAME] * (
                len(self._readings) > 1 and _has_description(self._readings.values())
            )
        cited = [each for number, each in enumerate(cited) if each not in cited[:number]]
        rule, proof = lemma.rule, {"proof": lemma.proof.written()}
        self._add(
            lemma.formula, self._statement(lemma.formula), cited, rule, REASONS[rule], doubts, proof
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

    def _add(
        self,
        formula: Formula,
        statement: str,
        cited: list[dict[str, int]],
        rule: str,
        reason: str,
        doubts: list[str],
        proof: dict[str, Any],
    ) -> None:
        doubt = " ".join(dict.fromkeys(filter(None, doubts)))
        self._numbers[formula] = len(self._lemmas)
        self._lemmas.append(
            {"statement": statement, "from": cited, "rule": rule, "reason": reason}
            | {"sure": not doubt}
            | ({"doubt": doubt} if doubt else {})
            | {"formula": as_lists(formula), **proof}
        )


def _has_description(readings: Iterable[Reading]) -> bool:
    return any(not is_name(term) for r in readings for term in constants_of(r.formula))


def _is_plain(formula: Formula) -> bool:
    atom = atom_of(formula)
    return (
        atom[0] in ("is", "same") or atom[0] == "exceeds" and atom[1][0] == atom[2][0] == "degree"
    )


def _written(reading: Reading, index: int | None = None) -> dict[str, Any]:
    return (
        ({} if index is None else {"premise": index})
        | {"text": reading.text, "formula": as_lists(reading.formula)}
        | ({"after": list(reading.context)} if reading.context else {})
        | ({"doubt": reading.doubt} if reading.doubt else {})
    )


def _denial(answer: dict[str, Any]) -> Step:
    details = {
        "operators": [],
        "rule": DENIAL_RULE,
        "reason": "Each of the two sentences denies the other.",
        "sure": True,
        "sentence": answer["hypothesis_text"],
    }
    spans = ((0, len(answer["premise_tokens"])), (0, len(answer["hypothesis_tokens"])))
    return Step(*spans, Relation.NEGATION, IDENTITY, "rule", 1.0, details)
