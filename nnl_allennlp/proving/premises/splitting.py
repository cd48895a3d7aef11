"""Finds the sentences of a text as `verify` sees them."""

from __future__ import annotations

from nnl_allennlp.documents.sentences import sentences_in
from nnl_allennlp.documents.text import read_blocks
from nnl_allennlp.logic.proof import Span


def split_sentences(text: str) -> list[Span]:
    """The character offsets of each sentence, heading, list item and row that has a word in it."""
    spans = (block.original(span) for block in read_blocks(text) for span in sentences_in(block))
    return [span for span in spans if span]
