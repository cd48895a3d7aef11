"""Gradable adjectives and adverbs that measure one thing from opposite ends."""

from __future__ import annotations

from nnl_allennlp.language.text.tables import read_table

_POLES: dict[str, tuple[str, int]] = {}
for _row in read_table("scales"):
    _scale = _row["more"].partition("|")[0]
    for _column, _direction in (("more", 1), ("less", -1)):
        for _word in _row[_column].split("|"):
            _POLES.setdefault(_word, (_scale, _direction))


def pole_of(*spellings: str) -> tuple[str, int]:
    """A word's scale, and 1 or -1 for its end of it. An unlisted word has a scale of its own."""
    return next((_POLES[word] for word in spellings if word in _POLES), (spellings[0], 1))
