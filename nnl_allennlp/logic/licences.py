"""The rules that steps may name, and the licences that make a step sure.

Both are read from every table in `tables/` whose name ends in `_rules` or `_licences`.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache
from pathlib import Path

from nnl_allennlp.logic.relations import Relation

_FOLDER = Path(__file__).parent / "tables"
SEPARATOR = ", "  # between the ids of a step that moves phrases by several rules at once


class Flag(Enum):
    """What code may ask of a rule, as the tables' `flags` column names it."""

    APART = "apart"  # no network or judge may talk it away inside a wider edit
    GUESS = "guess"  # it gives the better label, and never a proof
    LOOSE = "loose"  # it guesses at a parse, which is too little to rest a rewritten pair on
    GRAMMAR = "grammar"  # it changes only an ending, an article or a function word
    KINDS = "kinds"  # one word names a kind of what the other names
    SISTERS = "sisters"  # the two words name kinds of one thing
    COUNTS = "counts"  # it compares quantifiers, and takes the things counted to exist
    DETAIL = "detail"  # it drops an optional modifier


@dataclass(frozen=True, slots=True)
class Rule:
    """An `id` never changes, since archives hash it into their weights."""

    id: str
    reason: str  # may name the edit's `{old}` and `{new}` words, or its `{phrase}` if it has one
    flags: frozenset[Flag] = frozenset()

    @property
    def is_guess(self) -> bool:
        return Flag.GUESS in self.flags

    @property
    def is_grammar(self) -> bool:
        return Flag.GRAMMAR in self.flags


@dataclass(frozen=True, slots=True)
class Licence:
    """A fact of English or a law of logic. With no `relations`, it grants a link and no edit."""

    id: str
    rules: frozenset[str]  # those that a step under it may name; "" stands for a step with none
    relations: frozenset[Relation]
    says: str

    @property
    def is_of_a_link(self) -> bool:
        return not self.relations


def rows_of(kind: str) -> Iterator[dict[str, str]]:
    """The rows of all the tables of "rules", or of "licences"."""
    for path in sorted(_FOLDER.glob(f"*_{kind}.tsv")):
        header, *lines = path.read_text(encoding="utf-8").splitlines()
        for line in lines:
            yield dict(zip(header.split("\t"), line.split("\t"), strict=True))


def _rule(row: dict[str, str]) -> Rule:
    return Rule(row["id"], row["reason"], frozenset(map(Flag, row["flags"].split())))


def _licence(row: dict[str, str]) -> Licence:
    """What grants a deletion grants the insertion too, so a relation comes with its converse."""
    listed = [Relation.parse(symbol) for symbol in row["relations"].split()]
    relations = frozenset([*listed, *(relation.converse for relation in listed)])
    return Licence(row["id"], frozenset(row["rules"].split("|")), relations, row["says"])


def _by_id(kind: str) -> dict[str, dict[str, str]]:
    rows: dict[str, dict[str, str]] = {}
    for row in rows_of(kind):
        if rows.setdefault(row["id"], row) is not row:
            raise ValueError(f"two rows of the {kind} in {_FOLDER} have the id {row['id']!r}")
    return rows


RULES = {name: _rule(row) for name, row in _by_id("rules").items()}
LICENCES = {name: _licence(row) for name, row in _by_id("licences").items()}


@cache
def flags_of(name: str) -> frozenset[Flag]:
    """Those of all the rules in a step's `rule`."""
    return frozenset(flag for rule in rules_named(name) for flag in rule.flags)


def rules_named(name: str) -> list[Rule]:
    """The known rules in a step's `rule`."""
    return [RULES[part] for part in name.split(SEPARATOR) if part in RULES]


@cache
def grants(licence: str, rule: str, relation: Relation) -> bool:
    """Whether a step of this rule and this relation is sure under the licence."""
    licences, rules = licence.split(SEPARATOR), rule.split(SEPARATOR)
    if len(rules) == 1:  # one step may drop several modifiers, each under its own licence
        rules *= len(licences)
    if len(licences) != len(rules) or any(known.is_guess for known in rules_named(rule)):
        return False
    return all(
        one in LICENCES and name in LICENCES[one].rules and relation in LICENCES[one].relations
        for one, name in zip(licences, rules, strict=True)
    )
