"""Which senses of its words a step from WordNet rests on."""

from __future__ import annotations

from collections.abc import Iterator

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.language.knowledge.wordnet import sense_taken
from nnl_allennlp.language.parsing.clauses import determiners_of
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.licences import Flag
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.rules.case import Case, Piece
from nnl_allennlp.proving.rules.fixed_phrases import is_stuff_of_idioms
from nnl_allennlp.proving.rules.substitutions import entry_name


def sense_doubts(case: Case, judgement: Judgement) -> Iterator[Doubt]:
    old, new = case.left[-1], case.right[-1]
    # A noun in its first sense may be a kind of another in its second. All else needs first senses.
    is_kind = old.part_of_speech == "n" and judgement.relation is not Relation.EQUIVALENCE
    if judgement.rarity > is_kind and judgement.relation is not Relation.ALTERNATION:
        yield DoubtKind.SENSE(f"It rests on a less common sense of “{old.text}” or “{new.text}”.")
    is_action = any(unit.part_of_speech == "v" or unit.form.endswith("ing") for unit in (old, new))
    if is_action and judgement.has(Flag.KINDS):
        yield DoubtKind.RULE_OF_THUMB("One verb may not cover all that the other can mean.")
    for side, units in case.phrases:
        syntax, word = side.syntax, units[-1]
        if syntax.deps[word.start] == "compound" or syntax.dependents(word.start, "prt"):
            yield DoubtKind.SENSE(f"“{word.text}” is part of a longer term.")
        is_given = "the" in determiners_of(syntax, word.start)
        if (
            is_given
            and syntax.deps[word.start] in ("dobj", "pobj")
            and is_stuff_of_idioms(word.form)
        ):
            yield DoubtKind.SENSE(f"“{word.text}” may be part of an idiom here.")
        if syntax.tags[word.start].startswith("NNP") and not word.text.islower():
            yield DoubtKind.SENSE(f"“{word.text}” is a name, or part of one.")


def senses_taken(piece: Piece) -> str:
    """Names the sense of an ambiguous word in which it has the relation: a mouse is a rodent."""
    left, right, judgement = piece
    if judgement.source != "wordnet" or judgement.relation is Relation.INDEPENDENCE:
        return ""
    if judgement.relation is Relation.REVERSE_ENTAILMENT:
        left, right = right, left
    part = left[-1].part_of_speech or right[-1].part_of_speech
    word, other = entry_name(left, part), entry_name(right, part)
    sense = sense_taken(word, other, part) if word and other else ""
    words = " ".join(unit.text for unit in left)
    return f"“{words[0].upper()}{words[1:]}” is meant in the sense “{sense}”." if sense else ""
