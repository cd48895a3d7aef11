"""Writes a conclusion out as the dictionary that users get. Nothing changes it afterwards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from nnl_allennlp.logic.conclusion import Conclusion, Conflict, Lemma
from nnl_allennlp.logic.doubts import Doubt, describe
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.logic.proof import Proof, Step
from nnl_allennlp.logic.relations import RELATIONS, Relation, join

Written = dict[str, Any]


def write_answer(conclusion: Conclusion) -> Written:
    """The keys are those of `logic.answer.Answer`."""
    proof, evidence = conclusion.proof, conclusion.evidence
    spans = [{"start": a, "end": b, "reason": reason} for (a, b), reason in conclusion.faults]
    return {
        "label": conclusion.label,
        "label_probs": dict(conclusion.label_probs),
        "status": conclusion.status,
        "assumptions": list(conclusion.assumptions),
        **_doubts(conclusion.doubts),
        **_sides(proof),
        **write_edits(proof.steps),
        **_filled(lemmas=[_lemma(lemma) for lemma in conclusion.lemmas]),
        **(conclusion.working.written() if conclusion.working else {}),
        **({} if evidence is None else {"evidence": [_evidence(each) for each in evidence]}),
        **_filled(
            parts=[write_answer(part) for part in conclusion.parts],
            spans=spans,
            conflict=[_conflict(conflict) for conflict in conclusion.conflict],
            warnings=list(conclusion.warnings),
            search_bound=conclusion.search_bound,
        ),
    }


def write_edits(steps: Sequence[Step]) -> Written:
    """The keys that hold a proof by edits, whose steps say whether they are sure."""
    return {
        "proof": [
            {**written, "sure": step.is_sure, "sentence": step.sentence}
            for step, written in zip(steps, write_proof(steps), strict=True)
        ],
        "local_relations": [
            list(step.relation_probs or (float(r is step.relation) for r in RELATIONS))
            for step in steps
        ],
        "step_unit": "edit",
    }


def write_proof(steps: Iterable[Step]) -> list[Written]:
    """The steps in order, each with the state that it leads to."""
    proof = []
    state = Relation.EQUIVALENCE
    for step in steps:
        state = join(state, step.projected)
        proof.append(_step(step, state))
    return proof


def _step(step: Step, state: Relation) -> Written:
    return {
        "premise_span": list(step.premise_span),
        "hypothesis_span": list(step.hypothesis_span),
        "relation": step.relation.key,
        "source": step.source,
        "polarity": step.signature.polarity,
        "signature": step.signature.key,
        "projected": step.projected.key,
        "state": state.key,
        "probability": step.probability,
        "operators": list(step.operators),
        **_filled(rule=step.rule, reason=step.reason, licence=step.licence, links=list(step.links)),
        **_doubts(step.doubts),
        **_filled(
            rewrite=step.is_rewrite, asked=list(step.asked), verdict=dict(step.verdict or {})
        ),
        **({} if step.part is None else {"part": step.part}),
    }


def _sides(proof: Proof) -> Written:
    written: Written = {}
    for name, side in (("premise", proof.premise), ("hypothesis", proof.hypothesis)):
        written[f"{name}_text"] = side.text
        written[f"{name}_tokens"] = list(side.tokens)
        written[f"{name}_polarity"] = list(side.polarity)
    return written


def _lemma(lemma: Lemma) -> Written:
    return {
        "statement": lemma.statement,
        "from": [{kind: number} for kind, number in lemma.cites],
        "rule": lemma.rule,
        "reason": lemma.reason,
        "sure": lemma.is_sure,
        **_filled(licence=lemma.licence if lemma.is_sure else ""),
        **_doubts(lemma.doubts),
        **(_pair(lemma.proof) if lemma.proof else {"proof": []}),
        **(lemma.working.written() if lemma.working else {}),
    }


def _pair(proof: Proof) -> Written:
    return {
        "label": proof.label,
        "premise_tokens": list(proof.premise.tokens),
        "hypothesis_tokens": list(proof.hypothesis.tokens),
        "proof": write_edits(proof.steps)["proof"],
        "step_unit": "edit",
    }


def _evidence(evidence: Evidence) -> Written:
    return {
        "index": evidence.index,
        **_filled(span=list(evidence.span or ())),
        "text": evidence.text,
        "context": list(evidence.context),
        **_filled(place=_filled(**asdict(evidence.place))),
        **_filled(licence=evidence.licence if evidence.is_asserted else ""),
        **_doubts(evidence.doubts),
    }


def _conflict(conflict: Conflict) -> Written:
    return _evidence(conflict.evidence) | _filled(label=conflict.label, status=conflict.status)


def _doubts(doubts: Sequence[Doubt]) -> Written:
    kinds = dict.fromkeys(doubt.kind for doubt in doubts)
    return _filled(doubt=describe(doubts), doubt_kinds=list(kinds))


def _filled(**keys: Any) -> Written:
    """The keys that hold something."""
    return {key: value for key, value in keys.items() if value}
