"""Every rule's id, wording and flags, from the tables `lexicons/*rules.tsv`."""

from __future__ import annotations

from typing import NamedTuple

from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.language.text.tables import read_table, table_names


class Rule(NamedTuple):
    """An `id` never changes, since archives hash it into their weights."""

    id: str
    reason: str  # may name the edit's `{old}` and `{new}` words, or its `{phrase}` if it has one
    stays_apart: bool  # no network or judge may talk it away inside a wider edit
    is_guess: bool  # it gives the better label, and never a proof
    is_loose: bool  # it guesses at a parse, which is too little to rest a rewritten pair on


_FLAGS = ("apart", "guess", "loose")
RULES = {
    row["id"]: Rule(row["id"], row["reason"], *(f in row["flags"].split() for f in _FLAGS))
    for name in table_names("*rules")
    for row in read_table(name)
}


def stays_apart(judgement: Judgement) -> bool:
    rule = RULES.get(judgement.rule)
    return judgement.source == "lexicon" or bool(rule and rule.stays_apart)


def is_guess(judgement: Judgement) -> bool:
    rule = RULES.get(judgement.rule)
    return bool(rule and rule.is_guess)


def is_loose(judgement: Judgement) -> bool:
    rule = RULES.get(judgement.rule)
    return bool(rule and rule.is_loose) or not judgement.is_sure


def reason_for(judgement: Judgement, old: str, new: str) -> str:
    """The rule's sentence of explanation for these words, or nothing if it has none."""
    rules = filter(
        None, map(RULES.get, judgement.rule.split(", "))
    )  # a reordering may name several
    return " ".join(rule.reason.format(old=old, new=new, phrase=old or new) for rule in rules)
