"""Writes the text that a judge reads: the sentences that bear on a claim, each in its context."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

from nnl_allennlp.documents.document import Kind
from nnl_allennlp.language.discourse.force import Force
from nnl_allennlp.proving.premises.frames import Role
from nnl_allennlp.proving.premises.outline import Outline
from nnl_allennlp.proving.premises.readings import Reworder
from nnl_allennlp.proving.premises.settings import Settings

_MOST_TRIED = 8  # sentences, of which those are read that fit
_LONGEST_QUOTATION = 8  # sentences, on either side


@dataclass(frozen=True, slots=True)
class Passage:
    """`positions` are in the source's order, and `best` is the one that holds most of the claim."""

    text: str
    positions: tuple[int, ...]
    best: int


class PassageWriter:
    def __init__(self, outline: Outline, settings: Settings, reworder: Reworder) -> None:
        self._outline = outline
        self._settings = settings
        self._reworder = reworder

    def write(self, picks: Iterable[int], words: int) -> Passage:
        """The first pick whatever its length, and then each that fits with its context."""
        best, *others = islice(picks, _MOST_TRIED)
        chosen = {best}
        for context in self._context(best):
            if self._length(chosen | {context}) <= words:
                chosen.add(context)
        for pick in others:
            is_new = all(
                self._outline.sentences[pick] != self._outline.sentences[p] for p in chosen
            )
            if (is_new or self._outline.context(pick)) and self._length(chosen | {pick}) <= words:
                wider = chosen | {pick, *self._context(pick, is_best=False)}
                chosen = wider if self._length(wider) <= words else chosen
        positions = tuple(sorted(chosen))
        return Passage(" ".join(self._wordings(positions)), positions, best)

    def _context(self, position: int, is_best: bool = True) -> list[int]:
        """What the sentence would be misread without, the most needed first."""
        outline, frames = self._outline, self._settings.frames(position)
        needed = [frame.position for frame in frames if frame.binds]
        above = [f.position for f in frames if f.role in (Role.HEADING, Role.LEAD_IN, Role.BREAK)]
        if not outline.is_worded(position):  # a record's wording has its title in it
            needed += [*above[-1:], outline.antecedent(position)]
        if is_best or outline.block(position).speaker:
            needed += self._turns_around(position)
        if outline.block(position).kind is Kind.HEADING:
            needed += outline.neighbours(position, 1, 1)
        if is_best:
            needed += self._around_a_quotation(position)
            needed += [f.position for f in frames if f.force is Force.UNKNOWN] + above[::-1]
        return [other for other in dict.fromkeys(needed) if other is not None]

    def _around_a_quotation(self, position: int) -> list[int]:
        """The sentences at its two ends, one of which says whose words they are."""
        outline = self._outline
        if not outline.is_quoted(position):
            return []
        ends = []
        for step in (-1, 1):
            near = [position, *outline.neighbours(position, step, _LONGEST_QUOTATION)]
            *_, last = inside = list(takewhile(outline.is_quoted, near))
            is_attributed = outline.sentences[last][0 if step < 0 else -1] not in "\"'«»"
            is_inline = is_attributed and not outline.block(last).is_quoted
            ends += [last] if is_inline else near[len(inside) :][:1]
        return ends

    def _turns_around(self, position: int) -> list[int]:
        """In a dialogue, the question that a sentence answers and the reply that it gets."""
        outline = self._outline
        if not outline.block(position).speaker:
            return []
        before = [p for p in outline.neighbours(position, -1, 1) if outline.sentences[p][-1] == "?"]
        return [*outline.neighbours(position, 1, 1), *before]

    def _length(self, positions: Iterable[int]) -> int:
        return sum(len(self._outline.sentences[position].split()) for position in positions)

    def _wordings(self, positions: Sequence[int]) -> Iterator[str]:
        """A lead-in is left out where a sentence has been completed with it."""
        outline = self._outline
        completed = {position: self._reworder.completed(position) for position in positions}
        absorbed = {lead for reading in completed.values() if reading for lead in reading.drawn_on}
        absorbed -= {lead for p in positions if not completed[p] for lead in outline.context(p)}
        speaker = ""
        for position in positions:
            block, reading = outline.block(position), completed[position]
            if position in absorbed:
                continue
            text = reading.text if reading else self._reworder.plainest(position)
            if block.is_ticked is not None and outline.opens_its_block(position):
                text = f"{'Done' if block.is_ticked else 'Not done yet'}: {text}"
            if block.speaker not in ("", speaker):
                text = f"{block.speaker}: {text}"
            speaker = block.speaker
            yield text + self._stop(position, text)

    def _stop(self, position: int, text: str) -> str:
        """What sets a heading or an item off from the next sentence. A broken line runs on."""
        last = text.rstrip(")")[-1:]
        if not last.isalnum() and last != "%":
            return ""
        kind = self._outline.block(position).kind
        if kind is Kind.HEADING:
            return ":"
        frames = self._settings.frames(position)
        runs_on = any((f.role, f.position) == (Role.BREAK, position + 1) for f in frames)
        return "" if runs_on else "."
