"""What the text just before and after a table does to its cells."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nnl_allennlp.language.text.sentence_breaks import sentences_of
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.proving.records.findings import Unsure
from nnl_allennlp.proving.records.tables import Table
from nnl_allennlp.proving.records.words import words_of

_LONGEST_CAPTION = 8  # words; a caption is about its table without saying so


def note_doubts(table: Table) -> Iterator[Doubt]:
    """As for "These prices no longer apply" and "Figures are in thousands"."""
    if table.scale_word:
        yield Unsure.NOTED(f"The table's amounts are taken to be in {table.scale_word}.")
    keys = {word for column in table.columns for word in column.key.words}
    for note in (sentence for text in table.notes for sentence in sentences_of(text)):
        words = re.findall(r"[a-z]+", note.lower().replace("n't", " not").replace("n’t", " not"))
        phrases = {*words, *map(" ".join, zip(words, words[1:], strict=False))}
        is_caption = len(words) <= _LONGEST_CAPTION and not note.endswith(".")
        is_about = is_caption or phrases & words_of("table word")
        is_about = is_about or keys & {word.removesuffix("s") for word in words[:2]}
        if is_about and phrases & words_of("voiding"):
            yield Unsure.QUALIFIER_DROPPED(f"The source says of the table: “{note}”")
        elif is_about and phrases & words_of("unsettling"):
            yield Unsure.NOTED(f"The source says of the table: “{note}”")
