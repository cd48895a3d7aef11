"""What the clause around two dates does to their relation."""

from __future__ import annotations

from dataclasses import replace

from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.knowledge.quantities import (
    LEMMAS,
    QuantityDoubt,
    find_quantities,
)
from nnl_allennlp.language.parsing.clauses import tense_of
from nnl_allennlp.language.parsing.syntax import SUBJECTS
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.rules.quantity_places import Placed

_DIRECTIONS = {"since": 1, "until": -1, "till": -1}
_MAY_RECUR = QuantityDoubt.RECURRING_EVENT("It may last a while, or happen many times.")


def relate_times(old: Placed, new: Placed, judgement: Judgement) -> Judgement:
    """One is born once, but may visit in two years; and a quarter's revenue is not the year's."""
    syntax, verb = old.syntax, old.path[-1]
    is_acted_on = bool(syntax.dependents(verb, "dobj", "auxpass"))  # "the bomb was dropped"
    is_total = (syntax.lemmas[verb] in LEMMAS["change"] and not is_acted_on) or any(
        other.dimension in ("money", "share") and Placed(old.marked, other).path[-1] == verb
        for other in find_quantities(syntax)
    )
    if is_total and judgement.relation is not Relation.ALTERNATION and not new.quantity.is_bounded:
        return by_rule(Relation.INDEPENDENCE, "period of a total")
    if judgement.relation is Relation.ALTERNATION and (_reaches(old, new) or _reaches(new, old)):
        return by_rule(Relation.INDEPENDENCE, "open period")
    if judgement.relation is Relation.ALTERNATION and _may_recur(old) and _may_recur(new):
        return by_rule(Relation.INDEPENDENCE, "overlapping times")
    if not is_total and _happens_once(old):
        return judgement
    return replace(judgement, assumption="").doubted(_MAY_RECUR)


def _reaches(end: Placed, date: Placed) -> bool:
    """The time "since 1992" takes in 1993, and the time "until 1992" takes in 1991."""
    ours, theirs = (_DIRECTIONS.get(p.syntax.form(p.quantity.start - 1), 0) for p in (end, date))
    return ours != theirs and ours * (date.quantity.magnitude - end.quantity.magnitude) > 0


def _may_recur(date: Placed) -> bool:
    """One may live in Rome in two years, and write a novel in each. "Since" names one start."""
    syntax, path = date.syntax, date.path
    things = syntax.dependents(path[-1], "dobj")
    articles = {syntax.forms[word] for thing in things for word in syntax.dependents(thing, "det")}
    is_lasting = syntax.lemmas[path[-1]] in LEMMAS["lasting"] or (
        syntax.tags[path[-1]] == "VBG" and tense_of(syntax, path[-1]) == "past"
    )
    states = path[-1], *syntax.dependents(path[-1], "acomp")  # "is open", "is closed"
    is_state = any(
        syntax.tags[word] in ("JJ", "VBN") and syntax.forms[word] in LEMMAS["offering"]
        for word in states
    )
    is_state = is_state and tense_of(syntax, path[-1]) != "past"
    is_open = is_lasting or is_state or bool(articles & {"a", "an", "some"})
    return is_open and (is_state or len(path) == 2) and date.quantity.bound != "span"


def _happens_once(date: Placed) -> bool:
    syntax, path = date.syntax, date.path
    verb = path[-1]
    parties = syntax.dependents(verb, "dobj", *SUBJECTS)
    if len(path) != 2 or any(syntax.tags[party] == "NNS" for party in parties):
        return False
    if syntax.lemmas[verb] == "be":  # "the meeting is on March 14"
        return set(syntax.dependents(verb, "attr", "acomp", "prep", "advmod")) <= {date.top}
    return syntax.lemmas[verb] in LEMMAS["once"]
