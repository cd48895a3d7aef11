"""An edit: one difference between two sentences, and what is known about it."""

from __future__ import annotations

from dataclasses import dataclass

from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.logic.proof import Span
from nnl_allennlp.logic.relations import Relation


@dataclass(frozen=True, slots=True, eq=False)
class Edit:
    """`anchors` are a token of each sentence that stands where the edit happens, or -1."""

    premise_span: Span
    hypothesis_span: Span
    judgement: Judgement
    anchors: tuple[int, int] = (-1, -1)
    parts: tuple[Edit, ...] = ()  # the small edits that a wide one stands for
    is_reordering: bool = False

    @property
    def spans(self) -> tuple[Span, Span]:
        return self.premise_span, self.hypothesis_span

    @property
    def is_deletion(self) -> bool:
        return self.hypothesis_span[0] == self.hypothesis_span[1]

    @property
    def is_insertion(self) -> bool:
        return self.premise_span[0] == self.premise_span[1]

    @property
    def is_trivial(self) -> bool:
        """Whether it surely changes nothing, wherever it stands in the proof."""
        return self.judgement.is_fixed and self.judgement.relation is Relation.EQUIVALENCE
