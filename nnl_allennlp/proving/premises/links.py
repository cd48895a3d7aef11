"""Answers whose proof is a single step, from the whole of their evidence to the claim."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.answer import status_of
from nnl_allennlp.logic.projectivity import IDENTITY
from nnl_allennlp.logic.proof import Step, write_proof
from nnl_allennlp.logic.relations import LABELS, RELATIONS, Relation

RELATION_OF = {
    "entailment": Relation.FORWARD_ENTAILMENT,
    "contradiction": Relation.ALTERNATION,
    "neutral": Relation.INDEPENDENCE,
}


def link(
    evidence: Sequence[MarkedSentence],
    claim: Sequence[MarkedSentence],
    label_probs: dict[str, float],
    source: str,
    **details: Any,
) -> dict[str, Any]:
    """`details` are further keys of the step. It is a guess unless they call it `sure`."""
    label = max(LABELS, key=label_probs.__getitem__)
    sides = _keys("premise", evidence) | _keys("hypothesis", claim)
    spans = [(0, len(sides[f"{side}_tokens"])) for side in ("premise", "hypothesis")]
    details = {"operators": [], "sure": False, "sentence": sides["hypothesis_text"], **details}
    step = Step(
        spans[0], spans[1], RELATION_OF[label], IDENTITY, source, label_probs[label], details
    )
    shares = {RELATION_OF[name]: share for name, share in label_probs.items()}
    proof = write_proof([step])
    return {
        "label": label,
        "label_probs": label_probs,
        "status": status_of(label, proof),
        "assumptions": [],
        **sides,
        "proof": proof,
        "local_relations": [[shares.get(relation, 0.0) for relation in RELATIONS]],
        "step_unit": "edit",
    }


def probabilities(label: str, share: float = 1.0) -> dict[str, float]:
    """What a label leaves over goes to neutral. The label stays the likeliest of the three."""
    share = max(share, 0.51)
    rest = "entailment" if label == "neutral" else "neutral"
    return {**dict.fromkeys(LABELS, 0.0), rest: 1 - share, label: share}


def _keys(side: str, sentences: Sequence[MarkedSentence]) -> dict[str, Any]:
    return {
        f"{side}_text": " ".join(str(marked.sentence) for marked in sentences),
        f"{side}_tokens": [word for marked in sentences for word in marked.words],
        f"{side}_polarity": [s.polarity for marked in sentences for s in marked.signatures],
    }
