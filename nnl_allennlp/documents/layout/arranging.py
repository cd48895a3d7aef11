"""Reads the layout that no markup shows: typed lists, turns, wrapped lines and headings."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from nnl_allennlp.documents.document import Kind
from nnl_allennlp.documents.drafts import Draft
from nnl_allennlp.documents.layout.headings import mark_headings
from nnl_allennlp.documents.layout.line_ends import (
    End,
    Measure,
    is_stopped,
    is_unfinished,
    runs_over_gap,
)
from nnl_allennlp.documents.layout.numbering import TICKS, Marker, Numbering, chunk_label
from nnl_allennlp.documents.layout.speakers import label_of, speakers_of
from nnl_allennlp.documents.layout.typed_tables import with_typed_tables
from nnl_allennlp.documents.traced import Traced

_NOTE = re.compile(r"[¹²³⁴-⁹†‡]|\d\d? [A-Z].*[.)]$")


def arrange(drafts: Sequence[Draft]) -> list[Draft]:
    """The drafts divided and joined, so that each is one heading, paragraph, item or turn."""
    drafts = [part for draft in drafts for part in with_typed_tables(draft)]
    divider = _Divider(drafts)
    arranged = _rejoined([divider.divide(draft) for draft in drafts if draft.lines or draft.rows])
    mark_headings(arranged)
    return arranged


class _Divider:
    """Divides each run of lines of one text into blocks."""

    def __init__(self, drafts: Sequence[Draft]) -> None:
        texts = [d for d in drafts if d.kind is not Kind.CODE]
        lines = [line.text.strip() for draft in texts for line in draft.lines]
        self._numbering = Numbering([*lines, *(f"{draft.marker} …" for draft in texts)])
        self._speakers = speakers_of(
            line.text.strip() for d in texts if d.kind is Kind.PARAGRAPH for line in d.lines
        )
        self._speaker = ""
        self._outer_level = 0  # below the last item that the markup showed

    def divide(self, draft: Draft) -> list[Draft]:
        if not draft.is_running_text:
            self._speaker, self._outer_level = "", 0
            self._numbering.close_lists()
            return [draft]
        return list(self._blocks(draft))

    def _blocks(self, draft: Draft) -> Iterator[Draft]:
        lines = [line.strip() for line in draft.lines]
        measure = Measure([line.text for line in lines], draft.full)
        block = self._first_block(draft, lines[0])
        for number in range(1, len(lines)):
            above, line = lines[number - 1].text, lines[number]
            opens_sentence = len(block.lines) == 1 or is_stopped(lines[number - 2].text)
            end = measure.end(number - 1, opens_sentence)
            is_full = measure.is_full(number - 1)
            is_indented = draft.lines[number].text[0].isspace()
            if block.kind is Kind.ITEM and end is End.UNSURE and not is_indented:
                end = End.UNSURE if is_full else End.BREAK
            if end is End.BREAK or self._opens_block(above, line.text, end, is_full):
                yield block
                block = self._block(draft, line, block if is_indented else None)
            else:
                _extend(block, [line], end)
        yield block

    def _opens_block(self, above: str, line: str, end: End, is_full: bool) -> bool:
        """Whether a marker or a label begins the line, and has not just been wrapped to there."""
        is_mid_sentence = end is End.WRAP and not is_stopped(above) and not above.endswith(";")
        is_wrapped = is_mid_sentence and is_full
        if marker := self._numbering.marker(line):
            return marker.has_sibling or not is_wrapped
        if label := label_of(line):
            is_form = bool(label_of(above)) and not is_unfinished(above)
            return label["name"] in self._speakers or is_form or not is_mid_sentence
        return line.startswith(tuple(TICKS)) or bool(chunk_label(line) and not is_wrapped)

    def _first_block(self, draft: Draft, line: Traced) -> Draft:
        if draft.kind is not Kind.ITEM:
            return self._block(draft, line, None)
        self._numbering.close_lists()
        self._outer_level = draft.level + 1 if draft.marker or draft.text.endswith(":") else 0
        return _with_tick(replace(draft, lines=[line], unsure=set(), speaker=self._speaker))

    def _block(self, draft: Draft, line: Traced, indented_under: Draft | None) -> Draft:
        """The block that a line begins."""
        block = Draft(Kind.PARAGRAPH, [line], is_quoted=draft.is_quoted, speaker=self._speaker)
        block.is_note = draft.is_note
        label = label_of(line.text)
        if marker := self._numbering.marker(line.text):
            return self._item(block, marker)
        if line.text.startswith(tuple(TICKS)):
            return _with_tick(replace(block, kind=Kind.ITEM))
        if indented_under and indented_under.kind is Kind.ITEM:
            return replace(block, kind=Kind.ITEM, level=indented_under.level + 1)
        self._numbering.close_lists()
        self._outer_level = 0
        if label and label["name"] in self._speakers:
            self._speaker = label["name"]
            return replace(block, lines=[line[label.end() :]], speaker=self._speaker)
        if chunk := chunk_label(line.text):
            return replace(block, lines=[line[chunk[1] :]], marker=f"[{chunk[0]}]")
        return block

    def _item(self, block: Draft, marker: Marker) -> Draft:
        level = self._outer_level + self._numbering.depth(marker)
        lines = [block.lines[0][marker.end :]]
        item = replace(block, kind=Kind.ITEM, lines=lines, level=level, marker=marker.text)
        return _with_tick(item)


def _with_tick(item: Draft) -> Draft:
    [line] = item.lines
    for box, is_ticked in TICKS.items():
        if line.text.startswith(box) and (task := line[len(box) :].strip()):
            return replace(item, lines=[task], is_ticked=is_ticked)
    return item


def _extend(block: Draft, lines: list[Traced], end: End) -> None:
    if end is End.UNSURE:
        block.unsure.add(len(block.lines))
    block.lines += lines


def _rejoined(runs: Iterable[list[Draft]]) -> list[Draft]:
    """Mends a sentence that a blank line or the end of a page cut in two. Footnotes that stand
    in the cut come after it."""
    blocks: list[Draft] = []
    notes: list[Draft] = []
    for first, *rest in runs:
        if blocks and _interrupts(first, blocks[-1]):
            notes += [first, *rest]
            continue
        end = _gap(blocks[-1], first) if blocks else End.BREAK
        if end is End.BREAK:
            blocks += [*notes, first, *rest]
        else:
            blocks[-1].unsure.update(len(blocks[-1].lines) + line for line in first.unsure)
            _extend(blocks[-1], first.lines, end)
            blocks += [*notes, *rest]
        notes = []
    return blocks + notes


def _interrupts(note: Draft, above: Draft) -> bool:
    if not (above.is_running_text and note.is_running_text) or above.is_note:
        return False
    is_note = note.is_note or note.marker.startswith("[") or _NOTE.match(note.lines[0].text)
    last = above.lines[-1].text
    return (
        bool(is_note)
        and not above.marker.startswith("[")
        and not (is_stopped(last) or last.endswith(":"))
    )


def _gap(above: Draft, below: Draft) -> End:
    may_go_on = (
        above.is_running_text
        and below.kind is Kind.PARAGRAPH
        and not below.marker
        and (above.is_quoted, above.speaker) == (below.is_quoted, below.speaker)
    )
    if not may_go_on:
        return End.BREAK
    end = runs_over_gap([ln.text for ln in above.lines[-3:]], [ln.text for ln in below.lines[:2]])
    return End.BREAK if end is End.UNSURE and above.kind is Kind.ITEM else end
