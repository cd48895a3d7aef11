"""One claim that no prover has proved, with all that the scorer may know of it."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.logic.calculation_lemmas import LOOKUP
from nnl_allennlp.logic.conclusion import Conclusion
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.premises.retrieval import terms_of

NOTHING_FOLLOWS = "nothing follows"  # a kind of doubt


@dataclass(frozen=True, slots=True, eq=False)
class Case:
    """Nothing here depends on sentences of the source that have no bearing on the claim."""

    claim: str
    passage: str  # what the judge reads: a pair's premise, or the evidence with its context
    evidence: tuple[Evidence, ...] = ()  # the sentences or cells that the passage is made of
    attempts: tuple[Conclusion, ...] = ()  # the provers' unproved conclusions, best first
    derivation: Derivation | None = None  # the rules' best, from the nearest sentence
    direct: Derivation | None = None  # the one from that sentence which rewrites neither side
    source: Container[str] = frozenset()  # the terms of the whole source's words
    doubts: tuple[Doubt, ...] = ()  # about how the claim or its source was read
    lexicons: tuple[TermLexicon, ...] = ()

    @property
    def guess(self) -> Conclusion | None:
        """The best attempt that reaches a label. A chain has read more than a pair, so it leads."""
        reaching = [attempt for attempt in self.attempts if attempt.label != "neutral"]
        return next(filter(_is_a_chain, reaching), next(iter(reaching), None))

    @property
    def is_undecidable(self) -> bool:
        """Whether logic has read all the evidence, and neither the claim nor its denial follows."""
        return any(doubt.kind == NOTHING_FOLLOWS for doubt in self.doubts)

    @property
    def is_against_the_lexicon(self) -> bool:
        """Whether an entry of the user's lexicon keeps the claim from its nearest sentence."""
        moves = self.derivation.best_order if self.derivation and self.rests_on_nearest else ()
        return any(
            move.edit.judgement.source == "lexicon"
            and move.signature.project(move.edit.judgement.relation).label != "entailment"
            for move in moves
        )

    @property
    def is_one_sentence(self) -> bool:
        """Whether the passage is just the sentence that the derivations start from."""
        return bool(self.direct and str(self.direct.premise.written.sentence) == self.passage)

    @property
    def nearest(self) -> Evidence | None:
        """The piece of evidence that has most of the claim's words."""
        claimed = set(terms_of(self.claim))
        return max(
            self.evidence, key=lambda e: len(claimed.intersection(terms_of(e.text))), default=None
        )

    @property
    def rests_on_nearest(self) -> bool:
        """Whether the other evidence, if there is any, adds none of the claim's words."""
        if not (self.direct and self.evidence[1:]):
            return True
        own = set(terms_of(str(self.direct.premise.written.sentence)))
        return set(terms_of(self.claim)) & set(terms_of(self.passage)) <= own


def is_by_figures(attempt: Conclusion) -> bool:
    """Whether the attempt rests on a look-up or a calculation."""
    return any(lemma.rule == LOOKUP for lemma in attempt.lemmas)


def _is_a_chain(attempt: Conclusion) -> bool:
    return bool(attempt.working) and len(attempt.evidence or ()) > 1 and not is_by_figures(attempt)
