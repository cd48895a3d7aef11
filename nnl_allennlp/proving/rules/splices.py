"""Deletions that cut across clauses, and so leave words that the sentence never joined."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.parsing.clauses import finite_word, own_subject
from nnl_allennlp.language.parsing.syntax import SUBJECTS
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Side, Unit, tokens_of

_NOTHING = Relation.INDEPENDENCE


def splice(side: Side, units: Sequence[Unit]) -> Judgement | None:
    """The phrase runs from one clause into the next: "the cat is [black and the dog is] white"."""
    syntax, tokens = side.syntax, tokens_of(units)
    is_joined = any(
        syntax.deps[token] in ("cc", "mark")
        and syntax.forms[token] != "that"
        or syntax.forms[token] in (".", ";", ",", "!", "?")
        for token in range(units[0].end, units[-1].start)
    )
    takes_a_subject = any(
        syntax.deps[token] in SUBJECTS and not syntax.subtree(syntax.heads[token]) <= tokens
        for token in tokens
    )
    cuts_a_clause = any(
        syntax.is_verb(verb)
        and finite_word(syntax, verb) is not None
        and (subject := own_subject(syntax, verb)) is not None
        and subject < units[0].start
        for verb in {*tokens, *(syntax.heads[token] for token in tokens)}
    )
    return by_rule(_NOTHING, "splice") if is_joined and takes_a_subject and cuts_a_clause else None


def buried_condition(side: Side, units: Sequence[Unit]) -> Judgement | None:
    """The phrase holds a condition and more: "[Ann sang, and if Bob left then] Cy danced"."""
    syntax, tokens = side.syntax, tokens_of(units)
    for word in (unit.start for unit in units[1:] if unit.form in ("if", "unless")):
        main_verb = syntax.heads[syntax.heads[word]]
        if units[-1].form == "then" or (main_verb not in tokens and main_verb > word):
            return by_rule(_NOTHING, "condition")
    return None


def gapped_clause(side: Side, units: Sequence[Unit]) -> Judgement | None:
    """A splice into a clause that leaves out its verb: "flew [to Rome and Mia] to Oslo"."""
    syntax, forms, end = side.syntax, [unit.form for unit in units], units[-1].end
    if (
        "and" not in forms[1:-1]
        or syntax.tags[end - 1][:2] not in ("NN", "PR")
        or end == len(syntax)
    ):
        return None
    is_parallel = syntax.forms[end] == forms[0] and syntax.tags[end] in ("IN", "TO", "DT")
    return by_rule(_NOTHING, "splice") if is_parallel else None


def main_verb(side: Side, units: Sequence[Unit]) -> Judgement | None:
    """Without its main verb "the man paid in the shop [left]" is read in another way."""
    syntax, first = side.syntax, units[0].start
    if syntax.tags[first] in ("VBD", "VBN") and first and syntax.tags[first - 1].startswith("NN"):
        # A participle after its noun has words that follow it, and no object.
        follows = syntax.tags[units[1].start][:2] if len(units) > 1 else "DT"
        if follows in ("DT", "PR") and any(map(syntax.is_verb, range(first))):
            return by_rule(_NOTHING, "changed role")
    return None


def subordinator(side: Side, units: Sequence[Unit]) -> Judgement | None:
    """A conjunction alone cannot go: "[after] the senator studied, the vote began"."""
    syntax, first = side.syntax, units[0]
    opens = first.form in word_class("asserting conjunction") | word_class("time conjunction")
    is_conjunction = first.start == 0 or syntax.deps[first.start] == "mark"
    if len(units) == 1 and opens and is_conjunction and first.form != "once":
        return by_rule(_NOTHING, "changed role")
    return None
