"""Puts one sentence of the source at a time to a prover of pairs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from nnl_allennlp.language.discourse.references import (
    REACH,
    Reference,
    has_pronoun,
    resolve_name,
    resolve_pronoun,
)
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.answer import LIKELY, PROVED, UNPROVED
from nnl_allennlp.proving.premises.links import link, probabilities
from nnl_allennlp.verifying.inquiry import Finding, Inquiry

ProvePairs = Callable[[Sequence[tuple[str, str]], Sequence[TermLexicon]], list[dict[str, Any]]]

_LEMMA_KEYS = ("label", "premise_tokens", "hypothesis_tokens", "proof")


class Attempt(NamedTuple):
    """A sentence to try, as it stands or with a `reference` resolved."""

    inquiry: Inquiry
    position: int
    reference: Reference | None = None

    @property
    def premise(self) -> str:
        written = self.inquiry.source.sentences[self.position]
        return self.reference.sentence if self.reference else written

    @property
    def stands_alone(self) -> bool:
        is_governed = self.position in self.inquiry.source.lead_ins
        return not is_governed or self.premise == self.inquiry.claim


def resolved(attempts: Sequence[Attempt], marker: SentenceMarker) -> Iterator[Attempt]:
    """Those sentences that have a pronoun or a short name for something that the claim names."""
    contexts = [_context(attempt) for attempt in attempts]
    marked = iter(marker.mark([sentence for context in contexts for sentence in context]))
    for attempt, context in zip(attempts, contexts, strict=True):
        inquiry, position, _ = attempt
        reference = resolve_pronoun([next(marked) for _ in context]) if context else None
        if reference and inquiry.has_words(reference.new, instead_of=reference.old):
            antecedent = position - len(context) + 1 + reference.antecedent
            yield attempt._replace(reference=replace(reference, antecedent=antecedent))
        elif reference := resolve_name(inquiry.source.sentences, position, inquiry.claim):
            yield attempt._replace(reference=reference)


def _context(attempt: Attempt) -> Sequence[str]:
    inquiry, position, _ = attempt
    if not has_pronoun(attempt.premise) or attempt.premise == inquiry.claim:
        return ()
    return inquiry.source.sentences[max(0, position - REACH) : position + 1]


def findings_of(
    attempts: Sequence[Attempt], prove: ProvePairs, marker: SentenceMarker
) -> Iterator[tuple[Inquiry, Finding]]:
    """All the attempts' inquiries have the same lexicons."""
    attempts = [attempt for attempt in attempts if attempt.stands_alone]
    if not attempts:
        return
    pairs = [(attempt.premise, attempt.inquiry.claim) for attempt in attempts]
    for attempt, answer in zip(attempts, prove(pairs, attempts[0].inquiry.lexicons), strict=True):
        inquiry, position, reference = attempt
        finding = Finding(answer, [position], answer["status"] == PROVED)
        if reference:
            finding = finding._replace(positions=sorted({reference.antecedent, position}))
            answer["lemmas"] = [_lemma(attempt, reference, finding.positions, marker)]
        if reference and answer["status"] != UNPROVED:
            answer["assumptions"] = [reference.assumption, *answer["assumptions"]]
            share = min(answer["label_probs"][answer["label"]], 0.9)
            answer.update(status=LIKELY, label_probs=probabilities(answer["label"], share))
        yield inquiry, finding


def _lemma(
    attempt: Attempt, reference: Reference, positions: Sequence[int], marker: SentenceMarker
) -> dict[str, Any]:
    source = attempt.inquiry.source
    written, meant = marker.mark([source.sentences[attempt.position], reference.sentence])
    details = {
        "rule": "reference",
        "reason": reference.assumption,
        "sure": False,
        "doubt": reference.doubt.text,
    }
    shares = probabilities("entailment", 0.9)
    step = link([written], [meant], shares, "rule", **details)
    return {
        "statement": reference.sentence,
        "from": [{"premise": source.number(position)} for position in positions],
        **details,
        **{key: step[key] for key in _LEMMA_KEYS},
    }
