"""Looks a word up in the tables of licences and of warnings.

A row lists words, and may name classes of WordNet's. A listed word wins over a class, and among
classes a warning wins over a licence. A word that no row covers is granted nothing.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache, lru_cache

from nnl_allennlp.language.knowledge.doubt_kinds import WARNINGS, DoubtKind
from nnl_allennlp.language.knowledge.wordnet_entries import CACHED_TERMS, look_up
from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.licences import LICENCES, Licence, rows_of

Grant = Licence | Doubt

_WARY_SENSES = 2  # a warning about either of the commonest two withholds a class's licence


class Use(Enum):
    """A question about a word, as the tables' `uses` column names it, and its part of speech."""

    OBJECT = "object", "v"  # patched a [rotten] beam
    ABSTRACT_OBJECT = "abstract object", "v"  # announced a [major] recall
    BARE_OBJECT = "bare object", "v"  # ate [fresh] apples
    OBJECT_OF_A_RULE = "object of a rule", "v"  # must wear a [yellow] helmet
    SUBJECT = "subject", "v"  # a [tall] boy sang
    PLACE = "place", "v"  # sang [in the yard]
    PARTICIPLE = "participle", "v"  # a [limping] dog
    THING = "thing", "a"  # a [rotten] beam
    IDEA = "idea", "a"  # a [serious] error
    FIELD = "field", "a"  # a [financial] adviser
    PREDICATE = "predicate", ""  # a friend [who is imaginary]
    MANNER = "manner", "a"  # answered [truthfully]
    ADVERB = "adverb", "r"  # sang [yesterday]
    BESIDE = "beside", "r"  # quickly ate a [red] apple
    OPENING = "opening", "r"  # [ignoring costs,] it paid
    COMPOUND = "compound", "n"  # a [police] dog
    SORTED_NOUN = "sorted noun", "n"  # the ticket in "a [train] ticket"
    MEASURE = "measure", "n"  # the loss in "a [quarterly] loss"
    MATERIAL = "material", "n"  # a [steel] bridge
    MADE_THING = "made thing", "n"  # the bridge in that
    LIKENESS = "likeness", "n"  # a [stone] lion
    OF = "of", "n"  # a bowl of [hot] soup
    SETTING = "setting", "n"  # the yard, in "sang [in the yard]"
    PLACE_PHRASE = "place phrase", ""  # in, near
    PATH_PHRASE = "path phrase", ""  # to, from
    TIME_PHRASE = "time phrase", ""  # on, during
    CIRCUMSTANCE_PHRASE = "circumstance phrase", ""  # despite, due to


@dataclass(frozen=True, slots=True)
class _Row:
    outcome: Licence | DoubtKind
    says: str
    uses: frozenset[str]
    words: frozenset[str]
    classes: frozenset[str]

    def grant(self, word: str, head: str) -> Grant:
        if isinstance(self.outcome, Licence):
            return self.outcome
        return self.outcome(self.says.format(word=word, Word=word.capitalize(), head=head))


def grant(use: Use, word: str, head: str = "") -> Grant | None:
    """What the tables say of a word. `head` is the word that it bears on, for a doubt to name."""
    row = _row_for(use, word)
    return row.grant(word, head) if row else None


def is_granted(use: Use, word: str) -> bool:
    return isinstance(grant(use, word), Licence)


def is_listed(use: Use, word: str) -> bool:
    """Whether a row names the word itself, and not only its class."""
    return any(word in row.words for row in _rows(use.value[0]))


def is_warning(found: Grant | None) -> bool:
    return isinstance(found, Doubt) and found.kind in WARNINGS


def all_of(grants: Iterable[Grant | None]) -> Grant:
    """The first licence, if nothing is in doubt. Otherwise the doubt that tells most."""
    found = [each for each in grants if each]
    return max(found, key=lambda each: (is_warning(each), isinstance(each, Doubt)))


@lru_cache(maxsize=CACHED_TERMS)
def _row_for(use: Use, word: str) -> _Row | None:
    name, part_of_speech = use.value
    rows = _rows(name)
    if listed := next((row for row in rows if word in row.words), None):
        return listed
    rows = [row for row in rows if row.classes]
    if not rows or not (entry := look_up(word.replace(" ", "_"), part_of_speech)):
        return None
    commonest, *others = entry.classes(_WARY_SENSES)
    found = next((row for row in rows if row.classes & commonest), None)
    is_risky = any(
        isinstance(row.outcome, DoubtKind) and row.classes & classes
        for row in rows
        for classes in others
    )
    return None if is_risky and found and isinstance(found.outcome, Licence) else found


@cache
def _rows(use: str) -> list[_Row]:
    """Those for one use, with the warnings first."""
    return [row for row in _all_rows() if use in row.uses]


@cache
def _all_rows() -> list[_Row]:
    warnings = [_row(DoubtKind(row["kind"]), row) for row in read_table("warnings")]
    return warnings + [_row(LICENCES[r["id"]], r) for r in rows_of("licences") if "uses" in r]


def _row(outcome: Licence | DoubtKind, cells: Mapping[str, str]) -> _Row:
    uses, words, classes = (
        frozenset(filter(None, cells[name].split("|"))) for name in ("uses", "words", "wordnet")
    )
    if "similar" in classes:  # the adjectives that WordNet clusters around the listed ones
        classes |= {f"{word}.a.01" for word in words}
    return _Row(outcome, cells["says"], uses, words, classes)
