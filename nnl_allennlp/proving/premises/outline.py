"""Lays a document out as numbered sentences, each under its headings and lead-ins.

It goes by layout alone and parses nothing, so it takes linear time.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from more_itertools import map_reduce

from nnl_allennlp.documents.document import Block, Document, Kind
from nnl_allennlp.documents.sentences import sentences_in
from nnl_allennlp.errors import InputError
from nnl_allennlp.language.discourse.references import REACH, opens_with_pronoun
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.text.cleaning import clean_sentence
from nnl_allennlp.language.text.sentence_breaks import sentence_spans
from nnl_allennlp.logic.proof import Span
from nnl_allennlp.proving.premises.quotations import quoted_positions
from nnl_allennlp.proving.records.wording import Statement, statements

_POINTS_AHEAD = re.compile(r"\b(follow(s|ing)|below|these|here)\b", re.IGNORECASE)
_DEEPEST = 6  # headings, and lead-ins, that one sentence is read with


@dataclass(frozen=True, slots=True)
class Premise:
    """A sentence of a block, or one that words some fields of a record."""

    text: str
    block: int
    span: Span  # in the text of its block, or of its statement
    number: int  # the `index` by which it is cited
    statement: Statement | None = None


@dataclass(frozen=True, slots=True)
class Nest:
    """The positions of what a sentence stands under, outermost first."""

    section: int  # sentences of different sections are no neighbours
    headings: tuple[int, ...] = ()
    lead_ins: tuple[int, ...] = ()


class Outline:
    """A sentence that cannot be read, or is too long, is left out with a warning."""

    def __init__(self, document: Document, marker: SentenceMarker) -> None:
        self.document = document
        self.premises: list[Premise] = []
        self.warnings = list(document.warnings)
        self.is_complete = True
        refusal = InputError("the premise has no words; give a sentence")
        for count, (block, text, span, statement) in enumerate(_pieces(document)):
            number = document.blocks[block].origin if document.is_list else count
            try:
                sentence = clean_sentence(text[slice(*span)], "premise")
                marker.check_length(sentence, "premise")
            except InputError as error:
                refusal, self.is_complete = error, False
                self.warnings.append(f"The sentence at index {number} was left out: {error}")
            else:
                self.premises.append(Premise(sentence, block, span, number, statement))
        if not self.premises and not any(block.fields for block in document.blocks):
            raise refusal
        self.sentences = [premise.text for premise in self.premises]

    def block(self, position: int) -> Block:
        return self.document.blocks[self.premises[position].block]

    def is_worded(self, position: int) -> bool:
        """Whether the sentence is our wording of a record, and not the source's own."""
        statement = self.premises[position].statement
        return statement is not None and not statement.is_prose

    def share_a_block(self, position: int, other: int) -> bool:
        ours, theirs = self.premises[position], self.premises[other]
        return ours.block == theirs.block and ours.statement is theirs.statement

    def opens_its_block(self, position: int) -> bool:
        return position == 0 or not self.share_a_block(position, position - 1)

    def neighbours(self, position: int, step: int, most: int) -> Iterator[int]:
        """The sentences of its section after it (`step` 1) or before it (-1), nearest first."""
        for other in range(position + step, position + step * (most + 1), step):
            if not 0 <= other < len(self.nests):
                return
            is_apart = self.premises[position].statement is not self.premises[other].statement
            if is_apart or self.nests[other].section != self.nests[position].section:
                return
            yield other

    def antecedent(self, position: int) -> int | None:
        """For a sentence that opens with a pronoun, the last one before it that does not."""
        if not opens_with_pronoun(self.sentences[position]):
            return None
        earlier = self.neighbours(position, -1, REACH)
        return next((p for p in earlier if not opens_with_pronoun(self.sentences[p])), None)

    def context(self, position: int) -> list[int]:
        """Its headings, its lead-ins and its antecedent."""
        nest, antecedent = self.nests[position], self.antecedent(position)
        return [*nest.headings, *nest.lead_ins, *([] if antecedent is None else [antecedent])]

    def lead(self, position: int) -> int | None:
        """The lead-in or the heading that it hangs on directly."""
        nest = self.nests[position]
        if not self.opens_its_block(position):
            return None
        if nest.lead_ins:
            return nest.lead_ins[-1]
        is_listed = self.block(position).kind is Kind.ITEM
        if nest.headings and (is_listed or nest.headings[-1] == position - 1):
            return nest.headings[-1]
        return None

    def siblings(self, heading: int) -> list[int]:
        """The other headings that stand directly under the same one, at the same level."""
        return [other for other in self._families[self._family(heading)] if other != heading]

    def is_quoted(self, position: int) -> bool:
        """Whether it lies in a quotation. The marks around a whole source only delimit it."""
        is_marked = len(self.sentences) > 1 and position in self._quoted
        return is_marked or self.block(position).is_quoted

    @cached_property
    def _quoted(self) -> set[int]:
        return quoted_positions(self.sentences, [premise.block for premise in self.premises])

    @cached_property
    def nests(self) -> list[Nest]:
        nesting, nests = _Nesting(self), []
        for _, group in groupby(range(len(self.premises)), lambda p: self.premises[p].block):
            positions = list(group)
            nests += [nesting.enter(positions)] * len(positions)
        return nests

    @cached_property
    def _families(self) -> dict[tuple[object, ...], list[int]]:
        headings = (p for p in range(len(self.premises)) if self.block(p).kind is Kind.HEADING)
        return map_reduce(headings, self._family)

    def _family(self, heading: int) -> tuple[object, ...]:
        return self.nests[heading].headings, self.block(heading).level


def _pieces(document: Document) -> Iterator[tuple[int, str, Span, Statement | None]]:
    """Each sentence's block, the text that it is cut from, and its place in that."""
    worded = statements(document) if any(block.fields for block in document.blocks) else {}
    for number, block in enumerate(document.blocks):
        if not block.fields:
            yield from ((number, block.text, span, None) for span in sentences_in(block))
        for statement in worded.get(number, ()):
            text = statement.text
            spans = sentence_spans(text) if statement.is_prose else [(0, len(text))]
            yield from ((number, text, span, statement) for span in spans)


class _Nesting:
    """The headings and lead-ins that are open, while blocks are read in order."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._section = 0
        self._headings: list[int] = []
        self._lead_ins: list[int] = []
        self._origin_start = 0

    def enter(self, positions: list[int]) -> Nest:
        """The nest of the next block, which has the sentences at these positions."""
        first, last, outline = positions[0], positions[-1], self._outline
        block = outline.block(first)
        if first and outline.block(first - 1).origin != block.origin:
            self._enter_origin(first)
        if block.kind is Kind.HEADING:
            self._section += 1
            self._headings = [h for h in self._headings if outline.block(h).level < block.level]
        self._lead_ins = [lead for lead in self._lead_ins if self._reaches(lead, first, last)]
        nest = Nest(self._section, tuple(self._headings[-_DEEPEST:]), tuple(self._lead_ins))
        if block.kind is Kind.HEADING:
            self._headings.append(last)
        elif block.kind is Kind.ITEM or (
            block.kind is Kind.PARAGRAPH and _may_lead(outline.sentences[last])
        ):
            self._lead_ins = [*self._lead_ins, last][-_DEEPEST:]
        return nest

    def _enter_origin(self, first: int) -> None:
        """A list of single sentences runs on like a text. A chunk or a file starts afresh."""
        outline = self._outline
        runs_on = first - self._origin_start == 1 or outline.sentences[first - 1].endswith(":")
        if not (outline.document.is_list and runs_on):
            self._section += 1
            self._headings, self._lead_ins = [], []
        self._origin_start = first

    def _reaches(self, lead: int, first: int, last: int) -> bool:
        """Whether the block of these sentences stands under the one that `lead` ends."""
        outline = self._outline
        above, block, before = outline.block(lead), outline.block(first), outline.block(first - 1)
        if block.kind is Kind.HEADING or block.speaker != above.speaker:
            return False
        if _depth(block) > _depth(above):
            return True
        if _depth(block) < _depth(above) or not outline.sentences[lead].endswith(":"):
            return False
        if outline.sentences[last].endswith(":"):
            return first == lead + 1
        # Lines after a colon are its list, though they have no bullets, until a longer paragraph.
        is_another_line = first == last and outline.opens_its_block(first - 1)
        is_level = _depth(before) == _depth(block) and block.kind is not Kind.ITEM
        return first == lead + 1 or (is_another_line and is_level)


def _may_lead(sentence: str) -> bool:
    """Whether the last sentence of a paragraph is unfinished, or points ahead."""
    return not sentence.endswith((".", "!", '"')) or bool(_POINTS_AHEAD.search(sentence))


def _depth(block: Block) -> int:
    """How far a block is set in. A list, a table, code and a quotation are deeper than prose."""
    if block.kind is Kind.ITEM:
        return block.is_quoted + 1 + block.level
    return block.is_quoted + (block.kind is not Kind.PARAGRAPH)
