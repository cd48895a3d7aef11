"""The relation of a sentence to itself less a phrase. An insertion has the converse."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.judgement import OPEN_RELATIONS, Judgement, by_rule
from nnl_allennlp.language.marking.operators import VERB_KINDS
from nnl_allennlp.language.parsing.chunks import RELATIVES
from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Role, Side, Unit
from nnl_allennlp.proving.rules.substitutions import judge_determiners

_MODIFIERS = {
    phrase: by_rule(Relation.parse(row["relation"]), row["rule"])
    for row in read_table("modifiers")
    for phrase in row["words"].split("|")
}
_NARROWS = Relation.FORWARD_ENTAILMENT
_WIDENS = Relation.REVERSE_ENTAILMENT


def judge_deletion(side: Side, units: Sequence[Unit]) -> Judgement:
    words = [unit for unit in units if unit.role is not Role.LIGHT]
    if not words:
        return by_rule(Relation.EQUIVALENCE, "function word")
    first = words[0]
    if len(words) == 1 and first.mention and first.role is Role.NEGATION:
        return by_rule(Relation.parse(first.mention.meaning or "#"), "negation")
    if len(words) == 1 and first.role is Role.DETERMINER:
        return judge_determiners(first, None)
    if _is_relative_clause(side, units):
        return by_rule(_NARROWS, "modifier")
    return (
        _coordination(words)
        or _embedding(side, words)
        or _operator(side, words)
        or _listed_modifier(side, words)
        or _dependent(side, units)
    )


def _is_relative_clause(side: Side, units: Sequence[Unit]) -> bool:
    """A whole one narrows its noun, whatever it holds and however it was parsed."""
    syntax, start, end = side.syntax, units[0].start, units[-1].end
    ends_clause = end == len(syntax) or syntax.is_verb(end) or not syntax.is_word(end)
    return (
        units[0].form in RELATIVES
        and syntax.tags[start - 1].startswith("NN")
        and units[-1].role is Role.WORD
        and units[-1].form not in ("and", "or")
        and ends_clause
    )


def _coordination(words: Sequence[Unit]) -> Judgement | None:
    edges = (words[0].form, words[-1].form)
    if edges[0] == "whether":
        return by_rule(Relation.INDEPENDENCE, "condition")
    if len(words) > 1 and ("or" in edges or "nor" in edges):
        return by_rule(_WIDENS, "disjunct")
    if len(words) > 1 and ("and" in edges or "but" in edges):
        return by_rule(_NARROWS, "conjunct")
    if edges[0] in ("and", "either", "both") and len(words) == 1:
        return by_rule(Relation.EQUIVALENCE, "function word")
    if edges[0] in ("if", "unless"):
        return by_rule(_WIDENS if len(words) > 1 else Relation.INDEPENDENCE, "condition")
    return None


def _embedding(side: Side, words: Sequence[Unit]) -> Judgement | None:
    """A verb goes and the clause under it stays: "managed to", "believes that"."""
    start, end = words[0].start, words[-1].end
    relations = [
        Relation.parse(unit.mention.meaning)
        for unit in words
        if unit.mention and unit.mention.kind in VERB_KINDS and unit.mention.meaning
        if any(
            token >= end and side.syntax.is_verb(token) for token in side.syntax.subtree(unit.start)
        )
        or unit.mention.end > end
    ]
    if len(relations) == 1:
        return by_rule(relations[0], "implicative")
    syntax = side.syntax
    for token in range(start, end):
        if any(child >= end for child in syntax.dependents(token, "xcomp", "ccomp")):
            return by_rule(Relation.INDEPENDENCE, "embedding verb", *OPEN_RELATIONS)
    return None


def _operator(side: Side, words: Sequence[Unit]) -> Judgement | None:
    """The phrase turns the rest of the sentence round: "ate nothing", "if"."""
    if not side.reaches_beyond(words[0].start, words[-1].end):
        return None
    kinds = {unit.mention.kind for unit in words if unit.mention}
    if kinds <= {"focus", "superlative"}:
        return by_rule(_NARROWS, "modifier")
    denies = any(unit.mention and unit.mention.meaning.split()[:1] == ["no"] for unit in words)
    denies = denies or "correlative" in kinds
    return by_rule(Relation.ALTERNATION if denies else Relation.INDEPENDENCE, "operator")


def _listed_modifier(side: Side, words: Sequence[Unit]) -> Judgement | None:
    """A listed word counts only where it modifies something that stays."""
    start, end = words[0].start, words[-1].end
    described = [unit for unit in words if unit.role is Role.WORD]
    if whole := _MODIFIERS.get(" ".join(unit.form for unit in described)):
        is_noun = whole.rule == "modal" and described[0].part_of_speech == "n"
        return None if is_noun else whole
    if listed := _MODIFIERS.get(" ".join(unit.key for unit in described[-2:])):
        return listed if listed.rule == "measure" else None
    for unit in described:
        listed = _MODIFIERS.get(unit.form)
        if listed and listed.rule != "emphasis" and unit.start in side.syntax.tops(start, end):
            return listed if len(described) == 1 else by_rule(Relation.INDEPENDENCE, listed.rule)
    return None


def _dependent(side: Side, units: Sequence[Unit]) -> Judgement:
    """A phrase narrows what it modifies, unless it is itself the head of words that stay."""
    syntax, start, end = side.syntax, units[0].start, units[-1].end
    orphans = [
        child
        for token in range(start, end)
        for child in syntax.children[token]
        if not start <= child < end and syntax.tags[child][:2] in ("NN", "VB", "PR")
        if syntax.deps[child] not in ("aux", "auxpass", "poss")
    ]
    if syntax.tags[start] == "POS" or (
        orphans and syntax.tags[end - 1] == "IN" and end > start + 1
    ):
        return by_rule(Relation.INDEPENDENCE, "head", _NARROWS, _WIDENS, Relation.ALTERNATION)
    if len(units) == 1 and syntax.tags[start] in ("IN", "RP", "TO"):
        return by_rule(_NARROWS, "particle", Relation.EQUIVALENCE, Relation.INDEPENDENCE)
    if orphans:
        return by_rule(_NARROWS, "loose modifier", Relation.INDEPENDENCE)
    return by_rule(_NARROWS, "modifier")
