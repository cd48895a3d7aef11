"""The sentences of a block."""

from __future__ import annotations

from itertools import pairwise

from nnl_allennlp.documents.document import Block, Kind
from nnl_allennlp.language.text.sentence_breaks import sentence_spans
from nnl_allennlp.logic.proof import Span


def sentences_in(block: Block) -> list[Span]:
    """The offsets in `block.text` of each sentence that has a word in it.

    A sentence also ends at each of `block.breaks`. A heading or a record is not divided.
    """
    text = block.text
    spans = [(0, len(text))]
    if block.kind not in (Kind.HEADING, Kind.RECORD):
        spans = [
            (offset + start, offset + end)
            for offset, stop in pairwise((0, *block.breaks, len(text)))
            for start, end in sentence_spans(text[offset:stop])
        ]
    return [(start, end) for start, end in spans if any(map(str.isalnum, text[start:end]))]
