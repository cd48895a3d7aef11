"""Gathers all that may keep a source from asserting one of its sentences.

Only what stands near the sentence is parsed, and only when it is asked about.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from nnl_allennlp.documents.document import Kind
from nnl_allennlp.language.discourse.comments import force_of_comment, goes_on, reaches_far
from nnl_allennlp.language.discourse.completion import is_cut_short
from nnl_allennlp.language.discourse.force import Force, setting_words, strongest
from nnl_allennlp.language.discourse.forms import Form, form_of
from nnl_allennlp.language.discourse.leads import (
    force_of_introduction,
    force_of_lead,
    is_a_label,
    names_a_case,
    names_the_present,
)
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.proving.premises.frames import Frame, Role
from nnl_allennlp.proving.premises.outline import Outline
from nnl_allennlp.proving.premises.retrieval import SentenceIndex, terms_of, words_in

_REACH = 8  # sentences over which an introduction or a comment may reach
_NEAR = 4  # and over which a comment on one sentence may, since others can stand between
_LONGEST_TAG = 2  # words before a colon that are no clause
_RIVALRY = 0.6  # of a sentence's terms, in one that gives another value under another heading
_LAYOUTS = {Kind.HEADING: "a heading", Kind.CODE: "code"}
_LABEL = re.compile(r'([^:"]{1,120}):\s+(\S.*)')
_FINISHED = re.compile(r"""[.?!:…]["')\]»]*$""")
# A sentence that is not the next one is parsed only if it has such a word.
_TELLING = frozenset(
    terms_of(
        " ".join(setting_words("falsehood", "hearsay", "supposition", "doubt", "exception", "echo"))
    )
)
_CORRECTING = setting_words("apology")
_POINTING = frozenset(["above", "following", "follows", "below", "this", "these", "that", "let"])


def label_of(sentence: str) -> tuple[str, str]:
    """What stands before a sentence's colon, and what after: "Myth" and "Bats are blind."."""
    match = _LABEL.fullmatch(sentence)
    return (match[1], match[2]) if match else ("", sentence)


class Settings:
    def __init__(self, outline: Outline, index: SentenceIndex, marker: SentenceMarker) -> None:
        self._outline = outline
        self._index = index
        self._marker = marker
        self._texts = outline.sentences
        self._known: dict[int, tuple[Frame, ...]] = {}

    def frames(self, position: int) -> tuple[Frame, ...]:
        """Its headings, lead-ins and speaker, and whatever else is not plain, outermost first."""
        if position not in self._known:
            finders = (self._headings, self._lead_ins, self._layout, self._before, self._after)
            self._known[position] = tuple(f for find in finders for f in find(position))
        return self._known[position]

    def prepare(self, positions: Sequence[int]) -> None:
        """Parses in one batch what `frames` will need of these."""
        fresh = [p for p in positions if p not in self._known and not self._outline.is_worded(p)]
        near = [n for p in fresh for step in (-1, 1) for n in self._outline.neighbours(p, step, 1)]
        if near:
            self._marker.mark([self._texts[position] for position in (*fresh, *near)])

    def _marked(self, text: str) -> MarkedSentence:
        return self._marker.mark([text.rstrip(": ") or text])[0]

    def _form(self, position: int) -> Form:
        if self._outline.is_worded(position):
            return Form.STATEMENT
        return form_of(self._marked(label_of(self._texts[position])[1]))

    def _headings(self, position: int) -> Iterator[Frame]:
        for heading in self._outline.nests[position].headings:
            marked = self._marked(self._texts[heading])
            force = force_of_lead(marked, form := self._form(position), self._index.terms[position])
            if force is Force.DENIED and form is Form.COMMAND and self._is_whole(heading):
                force = Force.UNKNOWN  # under "The oven does not heat" stands what to do
            keys = [key for first in self._outline.block(position).fields[:1] for key in first.keys]
            if force is Force.SUPPOSED and self._index.terms[heading] & {*terms_of(" ".join(keys))}:
                force = Force.PLAIN  # "Plans" names the rows of a table that starts with "Plan"
            is_open = force in (Force.PLAIN, Force.UNKNOWN) and not names_the_present(marked)
            if is_open and self._may_restrict(heading, position):
                if self._has_a_rival(heading, position):
                    force = Force.CONDITIONAL
                elif names_a_case(marked):
                    force = Force.UNKNOWN
            yield Frame(Role.HEADING, force, self._texts[heading], heading)

    def _is_whole(self, heading: int) -> bool:
        marked = self._marked(self._texts[heading])
        is_closed = not is_cut_short(marked) and not self._texts[heading].endswith(":")
        return is_closed and form_of(marked) is Form.STATEMENT and marked.words[0] != "What"

    def _may_restrict(self, heading: int, position: int) -> bool:
        """Whether it is one of several, and the sentence does not name it: "Adults", "Children"."""
        is_named = self._index.terms[heading] <= self._index.terms[position]
        is_worded = self._outline.is_worded(position)
        return bool(self._outline.siblings(heading)) and not is_named and not is_worded

    def _has_a_rival(self, heading: int, position: int) -> bool:
        """Whether a sister section says the like, but not the same: "The dose is 5 mg"."""
        index, nests = self._index, self._outline.nests
        terms = {term for term in index.terms[position] if not term[0].isdigit()}
        rarest = sorted(terms, key=lambda term: (len(index.holders(term)), term))[:3]
        depth = nests[position].headings.index(heading)
        return any(
            nests[other].headings[:depth] == nests[position].headings[:depth]
            and nests[other].headings[depth:][:1] not in ((), (heading,))
            and self._texts[other] != self._texts[position]
            and len(terms & index.terms[other]) >= _RIVALRY * len(terms)
            and len(index.terms[other]) <= len(index.terms[position]) + 2
            for term in rarest
            for other in index.holders(term)
        )

    def _lead_ins(self, position: int) -> Iterator[Frame]:
        for lead in self._outline.nests[position].lead_ins:
            text = self._texts[lead]
            is_whole = _FINISHED.search(text) and not text.endswith((":", "?", "…"))
            if is_whole:
                force = self._introduction(lead, position)
            else:
                force = force_of_lead(self._marked(text), self._form(position))
            yield Frame(Role.LEAD_IN, force, text, lead)
        yield from self._labels(position)

    def _labels(self, position: int) -> Iterator[Frame]:
        """The last label of its paragraph: "Myth: Bats are blind. They hunt by ear alone."."""
        outline = self._outline
        for other in (position, *outline.neighbours(position, -1, _REACH)):
            label, rest = label_of(self._texts[other])
            if outline.is_worded(other) or not outline.share_a_block(position, other):
                return
            if any(map(str.isalpha, label)):
                marked = self._marked(label)
                force = force_of_lead(marked, self._form(position))
                frame = Frame(Role.LABEL, force, f"{label}:", other)
                reaches = other == position or rest[0] not in "\"'«"
                if reaches and is_a_label(marked) and (frame.binds or other != position):
                    yield frame
                return

    def _layout(self, position: int) -> Iterator[Frame]:
        block = self._outline.block(position)
        if block.speaker:
            yield Frame(Role.SPEAKER, Force.QUOTED, block.speaker)
        is_alone = len(self._texts) == 1
        if self._outline.is_quoted(position):
            yield Frame(Role.LAYOUT, Force.QUOTED, "part of a quotation")
        if block.is_ticked is False:
            yield Frame(Role.LAYOUT, Force.DENIED, "a task that is not ticked")
        if not is_alone and block.kind in (Kind.HEADING, Kind.CODE):
            yield Frame(Role.LAYOUT, Force.UNKNOWN, f"set as {_LAYOUTS[block.kind]}")

    def _before(self, position: int) -> Iterator[Frame]:
        outline = self._outline
        above = {*outline.nests[position].headings, *outline.nests[position].lead_ins}
        blocks = {outline.premises[position].block}
        for other in outline.neighbours(position, -1, _REACH):
            is_next = other == position - 1
            blocks.add(outline.premises[other].block)
            if other in above or (len(blocks) > 2 and not self._are_lines(other, position)):
                return
            if is_next and (broken := self._break(other, position)):
                yield Frame(Role.BREAK, broken, self._texts[other], other)
            elif (is_placed := is_next or self._opens(other, position)) or self._may_tell(other):
                force = self._introduction(other, position)
                if force is not Force.PLAIN and (is_placed or force is not Force.UNKNOWN):
                    yield Frame(Role.INTRODUCTION, force, self._texts[other], other)

    def _introduction(self, other: int, position: int) -> Force:
        """What the whole sentence at `other` does to the later one."""
        before, later = self._texts[other], label_of(self._texts[position])[1]
        return force_of_introduction(self._marked(before), self._marked(later))

    def _opens(self, other: int, position: int) -> bool:
        """Whether it opens the sentence's paragraph, or is the last before that or its list."""
        outline = self._outline
        if outline.share_a_block(other, position):
            return outline.opens_its_block(other)
        is_listed = outline.block(other + 1).kind is outline.block(position).kind is Kind.ITEM
        is_last = is_listed or outline.share_a_block(other + 1, position)
        return is_last and outline.block(other).kind is Kind.PARAGRAPH

    def _after(self, position: int) -> Iterator[Frame]:
        for other in self._outline.neighbours(position, 1, _REACH):
            is_next = other == position + 1
            if is_next and self._break(position, other):
                yield Frame(Role.BREAK, Force.UNKNOWN, self._texts[other], other)
            if is_next or self._may_tell(other):
                force = self._comment(position, other)
                if force is not Force.PLAIN:
                    later, earlier = (self._marked(self._texts[p]) for p in (other, position))
                    is_sequel = force is Force.UNKNOWN and is_next and goes_on(later, earlier)
                    role = Role.SEQUEL if is_sequel else Role.COMMENT
                    yield Frame(role, force, self._texts[other], other)

    def _comment(self, position: int, other: int) -> Force:
        """What the sentence at `other` does to the earlier one."""
        comment = self._marked(self._texts[other])
        earlier = self._marked(self._texts[position])
        force = force_of_comment(comment, earlier)
        if force in (Force.PLAIN, Force.UNKNOWN):
            sides = (force_of_comment(self._marked(s), earlier) for s in self._sides(other))
            force = strongest([force, *sides])
        if self._outline.block(other).speaker != self._outline.block(position).speaker:
            force = Force.COMMENTED if force is Force.DENIED else force
        if force is Force.PLAIN and other == position + 1 and self._is_a_signature(other):
            return Force.UNKNOWN
        if other == position + 1 or force is Force.PLAIN:
            return force
        if force is not Force.UNKNOWN and reaches_far(comment):
            return force
        is_near = other - position <= _NEAR and force is not Force.UNKNOWN
        return Force.UNKNOWN if is_near else Force.PLAIN

    def _sides(self, position: int) -> list[str]:
        """What stands after a sentence's colon, and before it if that is more than a label."""
        label, rest = label_of(self._texts[position])
        if not label or self._outline.is_worded(position):
            return []
        return [label, rest] if len(label.split()) > _LONGEST_TAG else [rest]

    def _is_a_signature(self, position: int) -> bool:
        """As "— a leaflet, 1974" is: one lone item, which nothing leads into."""
        outline = self._outline
        kinds = {
            outline.block(p).kind for step in (-1, 1) for p in outline.neighbours(position, step, 1)
        }
        is_lone = outline.block(position).kind is Kind.ITEM and Kind.ITEM not in kinds
        return (
            is_lone and outline.lead(position) is None and self._form(position) is Form.NOUN_PHRASE
        )

    def _may_tell(self, position: int) -> bool:
        words = words_in(self._texts[position])
        has_pointer = not (_POINTING.isdisjoint(words[:5]) and _CORRECTING.isdisjoint(words[:1]))
        return has_pointer or not _TELLING.isdisjoint(self._index.terms[position])

    def _are_lines(self, first: int, last: int) -> bool:
        """Whether each sentence between these is a block of its own, as in a list of premises."""
        return all(map(self._outline.opens_its_block, range(first + 1, last + 1)))

    def _break(self, upper: int, lower: int) -> Force | None:
        """What a line with no stop does to the next. None if each is known to stand alone."""
        outline, text = self._outline, self._texts[upper]
        is_prose = outline.block(upper).kind is outline.block(lower).kind is Kind.PARAGRAPH
        if _FINISHED.search(text) or not (is_prose or outline.share_a_block(upper, lower)):
            return None
        above, below = self._marked(text), self._marked(self._texts[lower])
        if is_cut_short(above):
            force = force_of_lead(above, Form.STATEMENT)
            return force if force in (Force.DENIED, Force.CONDITIONAL) else Force.QUOTED
        if form_of(above) is not Form.STATEMENT:
            force = force_of_lead(above, form_of(below))
            return None if force is Force.PLAIN else force
        runs_on = self._texts[lower][0].islower() and not text[0].islower()
        is_whole = form_of(below) in (Form.STATEMENT, Form.QUESTION, Form.COMMAND)
        return None if is_whole and not runs_on else Force.UNKNOWN
