"""One sentence of the text that is checked."""

from __future__ import annotations

from dataclasses import dataclass

from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.proof import Span


@dataclass(frozen=True, slots=True)
class Claim:
    """`text` is the stretch `span` of the checked text, with any markup that lies inside it."""

    index: int
    span: Span
    text: str
    meaning: str  # the statement to check: no markup or citations, and whole without its context
    is_checked: bool = True  # false for a greeting, a refusal or a bare heading
    is_fragment: bool = False  # no statement could be made of it
    cites: tuple[int, ...] = ()  # the chunks that it names as its support, counted from 1
    doubts: tuple[Doubt, ...] = ()  # about `meaning`, where that is a guess
    assumptions: tuple[str, ...] = ()
