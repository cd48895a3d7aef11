"""Concludes a claim from its parts: it is supported if each is, and refuted if one is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from nnl_allennlp.language.discourse.parts import Split
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.answer import STATUSES
from nnl_allennlp.logic.conclusion import Conclusion, Fault
from nnl_allennlp.logic.licences import RULES
from nnl_allennlp.logic.projectivity import IDENTITY
from nnl_allennlp.logic.proof import Proof, Side, Step
from nnl_allennlp.logic.relations import LABELS, RELATIONS
from nnl_allennlp.proving.concluding import RELATION_OF, side_of
from nnl_allennlp.scoring.answers import probability_of_all

_PARTS = "parts"  # the step's source, rule and licence
_REASONS = {
    "entailment": RULES[_PARTS].reason,
    "contradiction": "One part of the claim is contradicted: “{}”",
    "neutral": "One part of the claim has no support: “{}”",
}


def by_parts(
    claim: str, sentences: Sequence[MarkedSentence], split: Split, parts: Sequence[Conclusion]
) -> Conclusion:
    """`sentences` are those of the claim, and `parts` has a conclusion for each of its parts."""
    failed = _failed(parts)
    deciding = list(parts) if failed is None else [parts[failed]]
    label = deciding[0].label
    shares = _shares(deciding)
    premise, hypothesis = _joined([part.proof.premise for part in deciding]), side_of(sentences)
    by_relation = {RELATION_OF[name]: share for name, share in shares.items()}
    step = Step(
        (0, len(premise.tokens)),
        (0, len(hypothesis.tokens)),
        RELATION_OF[label],
        IDENTITY,
        _PARTS,
        shares[label],
        tuple(by_relation.get(relation, 0.0) for relation in RELATIONS),
        rule=_PARTS,
        reason=_REASONS[label].format(deciding[0].proof.hypothesis.text),
        licence=_PARTS if all(part.is_proved for part in deciding) and not split.doubts else "",
        doubts=split.doubts,
        sentence=hypothesis.text,
        part=failed,
    )
    evidence = dict.fromkeys(cited for part in deciding for cited in part.evidence or ())
    assumptions = (*split.assumptions, *(text for part in deciding for text in part.assumptions))
    return Conclusion(
        Proof(premise, hypothesis, (step,)),
        shares,
        tuple(dict.fromkeys(assumptions)) if label != "neutral" else (),
        evidence=tuple(sorted(evidence, key=lambda cited: (cited.index, cited.span or ()))),
        parts=tuple(parts),
        faults=tuple(_faults(claim, split, parts)),
        conflict=tuple(dict.fromkeys(conflict for part in parts for conflict in part.conflict)),
        warnings=tuple(dict.fromkeys(warning for part in parts for warning in part.warnings)),
    )


def _failed(parts: Sequence[Conclusion]) -> int | None:
    """The surest part that is contradicted, or else the least believed one that is unsupported."""

    def rank(number: int) -> tuple[int, float]:
        return STATUSES.index(parts[number].status), parts[number].label_probs["entailment"]

    failing = (number for number, part in enumerate(parts) if part.label != "entailment")
    return min(failing, key=rank, default=None)


def _shares(deciding: Sequence[Conclusion]) -> dict[str, float]:
    """Those of the weakest deciding part."""
    least = probability_of_all(part.label_probs["entailment"] for part in deciding)
    weakest = min(deciding, key=lambda part: abs(part.label_probs["entailment"] - least))
    return {label: weakest.label_probs[label] for label in LABELS}


def _joined(sides: Sequence[Side]) -> Side:
    sides = list(dict.fromkeys(sides))
    return Side(
        " ".join(side.text for side in sides),
        tuple(token for side in sides for token in side.tokens),
        tuple(polarity for side in sides for polarity in side.polarity),
    )


def _faults(claim: str, split: Split, parts: Sequence[Conclusion]) -> Iterator[Fault]:
    """The parts' faults, where their words stand in the claim."""
    for text, part in zip(split.parts, parts, strict=True):
        start = claim.find(text)
        whole = (start, start + len(text)) if start >= 0 else (0, len(claim))
        for fault in part.faults:
            words = part.proof.hypothesis.text[slice(*fault.span)]
            found = claim.find(words, *whole)
            yield Fault((found, found + len(words)) if found >= 0 else whole, fault.reason)
