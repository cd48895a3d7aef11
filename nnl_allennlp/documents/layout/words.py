"""The words by which a layout is understood, from `lexicons/layout_words.tsv`."""

from __future__ import annotations

from nnl_allennlp.language.text.tables import read_table

_CLASSES = {row["class"]: frozenset(row["words"].split()) for row in read_table("layout_words")}

OPENERS = _CLASSES["opener"]  # something must follow them
PREPOSITIONS = _CLASSES["preposition"]  # may also end a heading: "What to look for"
ROLES = _CLASSES["role"]  # name a speaker
LABELS = _CLASSES["label"]  # stand before a colon, and name no speaker
PREFIXES = _CLASSES["prefix"]  # keep their hyphen
