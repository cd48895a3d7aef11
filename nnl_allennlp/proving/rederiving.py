"""Compares a written proof with a derivation that was found afresh for the same sentences."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nnl_allennlp.logic.projectivity import IDENTITY
from nnl_allennlp.logic.proof import GUESSERS
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Contexts

Written = Mapping[str, Any]


def cites_knowledge(step: Written) -> bool:
    """Whether a step says that a rule or a lexicon relates its words."""
    says_nothing = step["relation"] == "independence" and not step.get("sure")
    return step.get("source") not in (*GUESSERS, "identity") and not says_nothing


def differences(steps: Sequence[Written], derivation: Derivation) -> Iterator[str]:
    """How the steps depart from the derivation. A guess may stand for any edits inside it."""
    edits = [move.edit for move in derivation.plan.narrow[0]]
    rewrites = [move.edit for move in (*derivation.opening, *derivation.closing)]
    written = {edit: edit for edit in rewrites} | {e: derivation.as_written(e) for e in edits}
    contexts = Contexts(derivation.premise.marked, derivation.hypothesis.marked, edits)
    in_wide_orders = {(m.edit, m.signature.key) for order in derivation.plan.wide for m in order}
    done: set[Edit] = set()
    for number, step in enumerate(steps, start=1):
        spans = tuple(step["premise_span"]), tuple(step["hypothesis_span"])
        if not cites_knowledge(step):
            is_identity = step.get("source") == "identity"
            done.update(e for e in edits if not is_identity and _holds(spans, written[e]))
            continue
        same_place = [edit for edit in written if written[edit].spans == spans]
        same_place.sort(key=lambda edit: edit in done)
        edit = next((e for e in same_place if e.judgement.relation.key == step["relation"]), None)
        if edit is None:
            yield f"step {number}: the rules and the lexicons do not give {step['relation']} here"
            return
        if step.get("sure") and not edit.judgement.is_certain:
            yield f"step {number}: it is called sure, but the rules only guess it"
        signature = (IDENTITY if edit in rewrites else contexts.move(edit, done).signature).key
        if step["signature"] != signature and (edit, step["signature"]) not in in_wide_orders:
            yield f"step {number}: its place has the signature {signature}, not {step['signature']}"
        done.add(edit)
    if any(edit not in done for edit in written if edit in rewrites or not edit.is_trivial):
        yield "the steps leave out a difference between the sentences"


def _holds(spans: Sequence[Sequence[int]], edit: Edit) -> bool:
    """Whether some words of an edit lie inside two spans."""
    return any(max(a[0], b[0]) < min(a[1], b[1]) for a, b in zip(spans, edit.spans, strict=True))
