"""Makes evidence of a sentence or a field: its words, its place, and its licence or its doubts."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import replace

from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.evidence import Evidence, Place
from nnl_allennlp.proving.premises.frames import Frame, Role
from nnl_allennlp.proving.premises.outline import Outline
from nnl_allennlp.proving.premises.settings import Settings

_WORDED = Doubt("worded record", "The evidence is a field of a record, put into words by a guess.")


def cite(
    outline: Outline, position: int, frames: Sequence[Frame], spelt_out: Collection[Frame] = ()
) -> Evidence:
    """The frames that a reading has `spelt_out` raise no doubt."""
    doubts = _doubts([frame for frame in frames if frame not in spelt_out])
    doubts += (_WORDED,) if outline.is_worded(position) else ()
    shown = [f.text for f in frames if f.role is not Role.LAYOUT and f.position != position]
    located = _located(outline, position)
    context = tuple(dict.fromkeys([*shown, *located.context]))
    licence = "" if doubts else _licence(outline, position, frames)
    return replace(located, context=context, licence=licence, doubts=doubts)


def cite_field(outline: Outline, settings: Settings, block: int, field: int) -> Evidence:
    """A field that no sentence words, as a null, takes the index of its record or of the next."""
    premises = outline.premises
    first = bisect_left(premises, block, key=lambda premise: premise.block)
    end = bisect_left(premises, block + 1, key=lambda premise: premise.block)
    for position in range(first, end):
        if (statement := premises[position].statement) and field in statement.fields:
            frames = [frame for frame in settings.frames(position) if frame.binds]
            evidence = cite(outline, position, frames)
            doubts = _doubts(frames)
            return replace(evidence, licence="" if doubts else "record", doubts=doubts)
    record = outline.document.blocks[block]
    unworded = record.fields[field]
    number = record.origin if outline.document.is_list else len(premises) + block
    return Evidence(number, "null", unworded.span, unworded.keys, unworded.place, "record")


def _doubts(frames: Sequence[Frame]) -> tuple[Doubt, ...]:
    return tuple(dict.fromkeys(doubt for frame in frames if (doubt := frame.doubt)))


def _located(outline: Outline, position: int) -> Evidence:
    premise, block = outline.premises[position], outline.block(position)
    if statement := premise.statement:
        text, span = statement.written, statement.span
        if statement.is_prose:
            text = statement.text[slice(*premise.span)]
            is_verbatim = span is not None and span[1] - span[0] == len(statement.text)
            start = span[0] if span else 0
            span = (start + premise.span[0], start + premise.span[1]) if is_verbatim else None
        return Evidence(premise.number, text, span, statement.context, statement.place)
    origin, span = outline.document.origins[block.origin], block.original(premise.span)
    written = block.text[slice(*premise.span)]
    if origin.text is not None and span is not None:
        written = origin.text[slice(*span)]
    place = Place(origin.name, block.page_at(premise.span[0]))
    return Evidence(premise.number, written, span, place=place)


def _licence(outline: Outline, position: int, frames: Sequence[Frame]) -> str:
    """The row of `setting_licences.tsv` for a sentence whose frames are all plain."""
    roles = {frame.role for frame in frames}
    if outline.block(position).is_ticked:
        return "ticked task"
    if roles & {Role.LEAD_IN, Role.LABEL}:
        return "plain lead-in"
    if Role.HEADING in roles:
        return "plain heading"
    return "running text" if len(outline.sentences) > 1 else "sole sentence"
