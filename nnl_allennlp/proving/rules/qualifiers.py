"""Dropping a phrase that `modifiers.tsv` lists: a hedge, a condition, "fake", "a piece of"."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.parsing.clauses import tense_of, verb_above
from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Role, Side, Unit

_AND_SO_ON = "..."  # the phrase opens a longer one
_LONGEST = 4


class _Use(Enum):
    """When a row counts, as the table's `use` column names it."""

    ANYWHERE = "anywhere"  # also inside a longer deletion
    EARLIER = "earlier"  # likewise, but in the past what was formerly so was so
    ALONE = "alone"  # if nothing else goes
    AUXILIARY = "auxiliary"  # likewise, unless the word is a noun: "a can"
    PORTION = "portion"  # if it ends the deletion: "[a big piece of] cake"


class _Listed(NamedTuple):
    judgement: Judgement
    use: _Use


_LISTED = {
    phrase: _Listed(by_rule(Relation.parse(row["relation"]), row["rule"]), _Use(row["use"]))
    for row in read_table("modifiers")
    for phrase in row["words"].split("|")
}


def as_listed(side: Side, units: Sequence[Unit]) -> Judgement | None:
    """A listed phrase counts only where it modifies something that stays."""
    syntax, described = side.syntax, [unit for unit in units if unit.role is Role.WORD]
    if whole := _LISTED.get(" ".join(unit.form for unit in described)):
        is_past = tense_of(syntax, verb_above(syntax, units[0].start)) == "past"
        if whole.use is _Use.EARLIER and is_past:
            earlier = by_rule(Relation.FORWARD_ENTAILMENT, whole.judgement.rule)
            return earlier.doubted(DoubtKind.RULE_OF_THUMB("It was so only at an earlier time."))
        is_noun = whole.use is _Use.AUXILIARY and described[0].part_of_speech == "n"
        is_of_one_among_others = (
            syntax.deps[units[0].start] == "amod"
            and syntax.deps[syntax.heads[units[0].start]] != "attr"
        )
        if whole.judgement.relation is Relation.ALTERNATION and is_of_one_among_others:
            return by_rule(
                Relation.INDEPENDENCE, whole.judgement.rule
            )  # she may own a real one too
        return None if is_noun else whole.judgement
    ending = _LISTED.get(" ".join(unit.key for unit in described[-2:]))
    if ending and ending.use is _Use.PORTION:
        return ending.judgement
    return _listed_inside(side, units[0].start, units[-1].end)


def _listed_inside(side: Side, start: int, end: int) -> Judgement | None:
    syntax, tops = side.syntax, side.syntax.tops(start, end)
    for first in sorted({start, *(max(start, min(syntax.subtree(top))) for top in tops), *tops}):
        for stop in range(min(first + _LONGEST, end), first, -1):
            phrase = " ".join(syntax.forms[first:stop])
            listed = _LISTED.get(f"{phrase} {_AND_SO_ON}")
            if not listed and (stop > first + 1 or first in tops):
                listed = _LISTED.get(phrase)
            if listed and listed.use in (_Use.ANYWHERE, _Use.EARLIER):
                is_all = first == start and (stop == end or phrase not in _LISTED)
                if is_all and len(tops) == 1:
                    return listed.judgement
                return by_rule(Relation.INDEPENDENCE, listed.judgement.rule)
    return None
