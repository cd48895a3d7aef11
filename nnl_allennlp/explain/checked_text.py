"""A checked text and its source, laid out with the wrong words and the evidence marked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from textwrap import shorten
from typing import Any, NamedTuple

from nnl_allennlp.documents.reading import read_source
from nnl_allennlp.explain.citations import Item, anchor_of, cited_by, one_line
from nnl_allennlp.explain.layout import Divider, Mark, Marking, Run, Table, Text, lay_out
from nnl_allennlp.explain.outcomes import ERROR, WORST_FIRST, Outcome, outcome_named, outcome_of
from nnl_allennlp.explain.passages import Passages, Stretch

Answer = Mapping[str, Any]

_OPENING = 200  # characters


class Cited(NamedTuple):
    """The note on a piece of evidence: for each claim that cites it, what it makes of the claim."""

    anchor: str
    outcomes: dict[int, Outcome]


class Flagged(NamedTuple):
    """The note on words that the source does not bear out."""

    claim: int  # counted from 1
    outcome: Outcome
    reason: str


class CheckedText:
    """Without the `text` itself, its claims are shown as they were typed, markup and all."""

    def __init__(self, source: Any, answers: Sequence[Answer], text: str | None) -> None:
        self.answers = answers
        self._source = Passages(read_source(source))
        self._text = Passages(read_source(text)) if text else None

    def text(self) -> Iterator[Divider | Text | Table]:
        if self._text:
            flags = [flag for answer in self.answers for flag in _flags(answer, self._text)]
            yield from lay_out(self._text, flags)

    def source(self) -> Iterator[Divider | Text | Table]:
        return lay_out(self._source, self._evidence.values())

    def claim(self, answer: Answer) -> list[Run]:
        """The claim as a reader saw it, on one line."""
        stretches = self._text.at(answer["claim"]["span"]) if self._text else []
        if not (self._text and stretches):
            return _as_typed(answer)
        marking, runs = Marking(_flags(answer, self._text)), []
        for passage, start, end in stretches:
            runs += [Run(" · " if passage.field else " "), *marking.runs(passage, start, end)]
        return runs[1:]

    def opening(self) -> str:
        """A line to stand for the text: its worst claim, and why that is flagged."""
        if not self.answers:
            return ""
        worst = min(self.answers, key=lambda answer: WORST_FIRST.index(outcome_of(answer)))
        text = shorten("".join(run.text for run in self.claim(worst)), _OPENING, placeholder=" …")
        return " — ".join([text, *(span["reason"] for span in worst.get("spans", ())[:1])])

    def holds(self, item: Item) -> bool:
        """Whether the source, as it is laid out, has this piece of evidence."""
        return bool(self._evidence[anchor_of(item)].stretches)

    def quote(self, item: Item) -> str:
        """A piece of evidence without its markup."""
        return _joined(self._evidence[anchor_of(item)].stretches) or item["text"]

    @cached_property
    def _evidence(self) -> dict[str, Mark]:
        marks: dict[str, Mark] = {}
        for answer in self.answers:
            for item, label in cited_by(answer) if outcome_of(answer) is not ERROR else ():
                if (anchor := anchor_of(item)) not in marks:
                    marks[anchor] = Mark(self._source.cited(item), Cited(anchor, {}))
                number = answer["claim"]["index"] + 1
                marks[anchor].note.outcomes.setdefault(number, outcome_named(label))
        return marks


def _flags(answer: Answer, text: Passages) -> Iterator[Mark]:
    for span in answer.get("spans", ()):
        yield Mark(text.at((span["start"], span["end"])), _note(answer, span))


def _note(answer: Answer, span: Mapping[str, Any]) -> Flagged:
    return Flagged(answer["claim"]["index"] + 1, outcome_of(answer), span["reason"])


def _as_typed(answer: Answer) -> list[Run]:
    text, runs, position = answer["claim"]["text"], [], 0
    for span in sorted(answer.get("spans", ()), key=lambda span: span["start"]):
        start, end = (max(position, span[x] - answer["claim"]["span"][0]) for x in ("start", "end"))
        runs += [Run(text[position:start]), Run(text[start:end], _note(answer, span))]
        position = end
    return [*runs, Run(text[position:])]


def _joined(stretches: Sequence[Stretch]) -> str:
    return one_line(" ".join(stretch.text for stretch in stretches))
