"""From two marked sentences to the edits that turn one into the other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from nnl_allennlp.language.knowledge.judgement import UNKNOWN, Judgement, by_rule
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.licences import SEPARATOR
from nnl_allennlp.logic.proof import Span
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.alignment import (
    Pair,
    differ_in_voice,
    drop_false_anchors,
    follow_phrases,
)
from nnl_allennlp.proving.aligning.reordering import reorder
from nnl_allennlp.proving.aligning.units import Role, Side, Unit
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.rules.case import Comparison, Piece
from nnl_allennlp.proving.rules.deciding import decide
from nnl_allennlp.proving.rules.gaps import cut
from nnl_allennlp.proving.rules.moves import move_doubts
from nnl_allennlp.proving.rules.multiword import find_terms
from nnl_allennlp.proving.rules.substitutions import judge_determiners, judge_terms

_SAME = Judgement(Relation.EQUIVALENCE, "identity", "", granted_by="identity")


def find_edits(
    premise: MarkedSentence,
    hypothesis: MarkedSentence,
    lexicons: Sequence[TermLexicon] = (),
    same_scene: bool = False,
) -> list[Edit]:
    """The edits from left to right. Outside their spans the sentences have the same words."""
    sides = Side(premise), Side(hypothesis)
    written = [list(side.units) for side in sides]
    pairs, rules = reorder(*sides)
    units = sides[0].units, sides[1].units
    pairs = follow_phrases(drop_false_anchors(pairs, *units), *sides)
    pieces = _one_conjunct_at_a_time(list(_pieces(*sides, pairs, lexicons)), *sides)
    pieces = decide(pieces, *sides, same_scene)
    pair = Comparison(*sides, pieces)
    edits = _place(pieces, sides)
    if rules:
        edits.insert(0, _reordering(rules, written, pair))
    return _with_mood(edits, pair)


def _with_mood(edits: list[Edit], pair: Comparison) -> list[Edit]:
    """A question, a command and a statement differ, even if only in their last mark."""
    if pair.moods[0] == pair.moods[1]:
        return edits
    spans = []
    for side in (pair.premise, pair.hypothesis):
        end = max(filter(side.syntax.is_word, range(len(side.syntax))), default=-1) + 1
        spans.append((end, len(side.syntax)))
    judgement = by_rule(Relation.INDEPENDENCE, "mood")
    ends = [edit.spans[axis][1] > spans[axis][0] for edit in edits for axis in (0, 1)]
    if any(ends) or all(start == end for start, end in spans):  # no mark is left to show it
        return [replace(edit, judgement=judgement) for edit in edits]
    return [*edits, Edit(spans[0], spans[1], judgement)]


def _one_conjunct_at_a_time(pieces: list[Piece], premise: Side, hypothesis: Side) -> list[Piece]:
    """Two denials join to nothing, yet one denied conjunct is enough: swap the last whole."""
    denials = [
        index
        for index, (left, right, _) in enumerate(pieces)
        if not (left and right) and any(unit.role is Role.NEGATION for unit in (*left, *right))
    ]
    for index in range(denials[0], denials[-1]) if denials else ():
        piece = pieces[index]
        if piece.left and piece.right and piece.left[0].form == piece.right[0].form == "and":
            left = [unit for later in pieces[index:] for unit in later.left]
            right = [unit for later in pieces[index:] for unit in later.right]
            if any(
                side.syntax.deps[side.syntax.heads[units[0].start]] == "ROOT"
                for side, units in ((premise, left), (hypothesis, right))
            ):
                return [*pieces[:index], Piece(left, (), UNKNOWN), Piece((), right, UNKNOWN)]
    return pieces


def _pieces(
    premise: Side, hypothesis: Side, pairs: list[Pair], lexicons: Sequence[TermLexicon]
) -> Iterator[Piece]:
    left, right = premise.units, hypothesis.units
    i = j = 0
    for ours, theirs, judgement in find_terms(left, right, pairs, lexicons):
        if i < ours.start or j < theirs.start:
            yield from cut(premise, hypothesis, left[i : ours.start], right[j : theirs.start])
        first, second = left[ours.start : ours.stop], right[theirs.start : theirs.stop]
        judgement = judgement or _judge_pair(premise, hypothesis, first[0], second[0])
        yield Piece(first, second, judgement)
        i, j = ours.stop, theirs.stop
    yield from cut(premise, hypothesis, left[i:], right[j:])


def _judge_pair(premise: Side, hypothesis: Side, left: Unit, right: Unit) -> Judgement:
    if differ_in_voice(left, right):
        return by_rule(Relation.INDEPENDENCE, "voice")
    if left.role is right.role is Role.DETERMINER and left.form != right.form:
        return judge_determiners(left, right)
    if left.key != right.key and (
        left.form != right.form or not left.same_as(right) and left.quantity
    ):
        return judge_terms([left], [right], alone=True) or UNKNOWN
    ours, theirs = premise.marked.words, hypothesis.marked.words
    ours, theirs = ours[left.start : left.end], theirs[right.start : right.end]
    if ours == theirs or [word.lower() for word in ours] == [word.lower() for word in theirs]:
        return _SAME
    return by_rule(Relation.EQUIVALENCE, "contraction" if left.form == right.form else "inflection")


def _runs(side: Side, units: Sequence[Unit]) -> list[Span]:
    """The stretches of the written sentence that some units fill."""
    spans: list[Span] = []
    ordered = sorted(units, key=lambda unit: unit.start)
    for previous, unit in zip([None, *ordered], ordered, strict=False):
        if previous and side.are_neighbours(previous, unit):
            spans[-1] = (spans[-1][0], unit.end)
        else:
            spans.append((unit.start, unit.end))
    return spans


def _place(pieces: list[Piece], sides: tuple[Side, Side]) -> list[Edit]:
    """Give the pieces that change something their spans and anchors."""
    twins: tuple[dict[int, int], dict[int, int]] = ({}, {})
    for piece in pieces:
        if piece.left and piece.right:
            for unit in piece.left:
                twins[0][unit.start] = piece.right[-1].start
            for unit in piece.right:
                twins[1][unit.start] = piece.left[-1].start
    edits, ends = [], [0, 0]
    for piece in pieces:
        phrases = (piece.left, piece.right)
        if piece.judgement is _SAME:
            ends = [piece.left[-1].end, piece.right[-1].end]
            continue
        # A rewrite can leave a phrase in several stretches. The reordering step covers the others.
        spans = [
            max(_runs(side, units), key=lambda s: s[1] - s[0]) if units else (end, end)
            for side, units, end in zip(sides, phrases, ends, strict=True)
        ]
        ends = [span[1] for span in spans]
        anchors = [side.head_of(*span) for side, span in zip(sides, spans, strict=True)]
        for axis in (0, 1):
            if not phrases[1 - axis]:
                anchors[1 - axis] = _twin(sides[axis], anchors[axis], twins[axis])
        edits.append(Edit(spans[0], spans[1], piece.judgement, (anchors[0], anchors[1])))
    return edits


def _twin(side: Side, token: int, twins: dict[int, int]) -> int:
    """Where the word that a lone phrase hangs from stands in the other sentence."""
    while token not in twins and side.syntax.heads[token] != token:
        token = side.syntax.heads[token]
    return twins.get(token, -1)


def _reordering(rules: list[str], written: list[list[Unit]], pair: Comparison) -> Edit:
    """One step over all that lies between the words that stay put at either end."""
    same = {(p.left[0].start, p.right[0].start) for p in pair.pieces if p.judgement is _SAME}
    shorter = min(map(len, written))
    head = tail = 0
    while head < shorter - 1 and (written[0][head].start, written[1][head].start) in same:
        head += 1
    while head + tail < shorter - 1 and tuple(w[-1 - tail].start for w in written) in same:
        tail += 1
    ours, theirs = ((units[head].start, units[-1 - tail].end) for units in written)
    judgement = by_rule(Relation.EQUIVALENCE, SEPARATOR.join(dict.fromkeys(rules)))
    return Edit(ours, theirs, judgement.through(move_doubts(rules, pair)), is_reordering=True)
