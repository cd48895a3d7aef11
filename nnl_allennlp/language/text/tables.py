"""The tables of linguistic knowledge that ship with the package."""

from __future__ import annotations

from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "lexicons"


def read_rows(name: str) -> list[list[str]]:
    text = (_FOLDER / f"{name}.tsv").read_text(encoding="utf-8")
    return [line.split("\t") for line in text.splitlines()]


def read_table(name: str) -> list[dict[str, str]]:
    header, *rows = read_rows(name)
    return [dict(zip(header, row, strict=True)) for row in rows]


def word_class(name: str) -> frozenset[str]:
    """The words of one class of `word_classes.tsv`."""
    return _word_classes()[name]


@cache
def _word_classes() -> dict[str, frozenset[str]]:
    classes: dict[str, frozenset[str]] = {}
    for row in read_table("word_classes"):  # a class has several rows if it needs several examples
        classes[row["class"]] = classes.get(row["class"], frozenset()) | set(
            row["words"].split("|")
        )
    return classes
