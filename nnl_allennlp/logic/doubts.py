"""Why something that is probably right is not sure."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Doubt:
    """`kind` is a short, lasting id, by which the scorer learns what such a doubt is worth.

    `text` is a sentence that a lay reader follows: "“Attempted” may change what “murder” means."
    """

    kind: str
    text: str


def describe(doubts: Iterable[Doubt]) -> str:
    """The doubts' sentences as one text, each of them once."""
    return " ".join(dict.fromkeys(doubt.text for doubt in doubts))
