"""What can be said of two words that no lexicon relates, or that cannot be read."""

from __future__ import annotations

from dataclasses import replace

from nnl_allennlp.language.knowledge.judgement import OPEN_RELATIONS, UNKNOWN, Judgement, by_rule
from nnl_allennlp.language.knowledge.legibility import reading_doubts
from nnl_allennlp.language.knowledge.wordnet_entries import look_up
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.rules.case import Case

_NOT_SYNONYMS = replace(
    UNKNOWN, alternatives=tuple(r for r in OPEN_RELATIONS if r is not Relation.EQUIVALENCE)
)


def unreadable(case: Case) -> Judgement | None:
    """Nothing follows from any edit beside "isnÕt" or "niet", which may deny the whole sentence."""
    sides = case.pair.premise, case.pair.hypothesis
    doubts = [doubt for side in sides for doubt in reading_doubts(str(side.marked.sentence))]
    if not doubts:
        return None
    return by_rule(Relation.INDEPENDENCE, "unreadable").doubted(doubts[0])


def names(case: Case) -> Judgement | None:
    """Names, days and years that look alike to a network ("Dan", "Nick") name different things."""
    if case.found is UNKNOWN and all(
        side.syntax.tags[unit.start] == "NNP"
        or unit.form in word_class("day")
        or unit.form.isdigit()
        for side, units in case.phrases
        for unit in units
    ):
        return by_rule(Relation.INDEPENDENCE, "names", Relation.ALTERNATION)
    return None


def unrelated_nouns(case: Case) -> Judgement | None:
    """WordNet lists the synonyms of the nouns that it knows, so "lake" is not "building".

    Captions of one scene, though, name one thing in loose ways.
    """
    if case.found is not UNKNOWN or case.pair.same_scene:
        return None
    are_known = all(
        len(units) == 1 and units[0].part_of_speech == "n" and look_up(units[0].key, "n")
        for units in (case.left, case.right)
    )
    return _NOT_SYNONYMS if are_known else None
