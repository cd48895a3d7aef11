"""Dropping a phrase that `modifiers.tsv` lists: a hedge, a condition, "fake", "a piece of"."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.parsing.clauses import tense_of, verb_above
from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Role, Side, Unit

_AND_SO_ON = "..."  # the phrase opens a longer one
_LONGEST = 4
_LISTED = {
    phrase: by_rule(Relation.parse(row["relation"]), row["rule"])
    for row in read_table("modifiers")
    for phrase in row["words"].split("|")
}
_ONLY_ALONE = ("emphasis", "measure", "modal")


def as_listed(side: Side, units: Sequence[Unit]) -> Judgement | None:
    """A listed phrase counts only where it modifies something that stays."""
    syntax, start, end = side.syntax, units[0].start, units[-1].end
    described = [unit for unit in units if unit.role is Role.WORD]
    if whole := _LISTED.get(" ".join(unit.form for unit in described)):
        is_noun = whole.rule == "modal" and described[0].part_of_speech == "n"
        if whole.rule == "former" and tense_of(syntax, verb_above(syntax, start)) == "past":
            return by_rule(Relation.FORWARD_ENTAILMENT, "former").doubted(
                "It was so at an earlier time."
            )
        return None if is_noun else whole
    measure = _LISTED.get(" ".join(unit.key for unit in described[-2:]))
    if measure and measure.rule == "measure":
        return measure
    tops = syntax.tops(start, end)
    for first in sorted({start, *(max(start, min(syntax.subtree(top))) for top in tops), *tops}):
        for stop in range(min(first + _LONGEST, end), first, -1):
            phrase = " ".join(syntax.forms[first:stop])
            listed = _LISTED.get(f"{phrase} {_AND_SO_ON}")
            if not listed and (stop > first + 1 or first in tops):
                listed = _LISTED.get(phrase)
            if listed and listed.rule not in _ONLY_ALONE:
                is_all = first == start and (stop == end or phrase not in _LISTED)
                return (
                    listed
                    if is_all and len(tops) == 1
                    else by_rule(Relation.INDEPENDENCE, listed.rule)
                )
    return None
