"""How far some words of a claim name a column: by the key's own words, or by cues such as "costs"."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.proving.records.claims import Wording
from nnl_allennlp.proving.records.findings import Tokens
from nnl_allennlp.proving.records.tables import Column
from nnl_allennlp.proving.records.words import term, words_of

# What each word of a key adds to a column's score, by how the claim has it.
_SAID, _CUED, _IDLE, _MISSING = 1.0, 0.7, 0.2, -0.4
_INHERITED = 0.5  # times that, where only another part of the claim has the word

_CUES: dict[str, dict[str, str]] = defaultdict(dict)  # a key's term, to cues and their directions
for _row in read_table("key_cues"):
    for _word in _row["key words"].split("|"):
        _CUES[term(_word)] |= dict.fromkeys(_row["claim words"].split("|"), _row["direction"])


class Naming(NamedTuple):
    score: float
    tokens: Tokens
    is_whole: bool  # every word that matters is named
    has_own: bool  # all are, but for those that other keys share


def naming_of(column: Column, claim: Wording, own: Tokens, others: Tokens = frozenset()) -> Naming:
    """`others` are tokens that count for less, as "revenue" does for "and $9 in Q2"."""
    words = [*column.outer, *column.key.words]
    idle = words_of("idle key word") if set(words) - words_of("idle key word") else frozenset()
    score, tokens, missing = 0.0, frozenset[int](), set()
    for place, word in enumerate(words):
        found, weight = _found(words, place, claim, own)
        if not found:
            found, weight = _found(words, place, claim, others)
            weight *= _INHERITED
        if found:
            score += _IDLE if word in idle else weight
            tokens |= found
        elif word not in idle:
            score += _MISSING if word in column.own_words else _MISSING / 4
            missing.add(word)
    is_named = len(missing) < len(set(words) - idle)
    has_own = is_named and missing.isdisjoint(column.own_words)
    return Naming(score if is_named else 0.0, tokens, is_named and not missing, has_own)


def _found(words: list[str], place: int, claim: Wording, among: Tokens) -> tuple[Tokens, float]:
    """A word may be joined to its neighbour, as those of `TakeOut` are in "takeout"."""
    word = words[place]
    joined = ("".join(words[start : start + 2]) for start in (max(place - 1, 0), place))
    for spelling in (word, *joined):
        if found := claim.with_term(term(spelling), among):
            return found, _SAID
    cues = _CUES.get(term(word), {})
    return frozenset(t for t in among if {claim.lemmas[t], claim.forms[t]} & cues.keys()), _CUED


def direction_of(column: Column, claim: Wording, token: int) -> int:
    """1 if the word asks for more of the column, as "heavier" does of a weight; -1 for less."""
    cues = (_CUES.get(term(word), {}).get(claim.lemmas[token]) for word in column.key.words)
    return next(({"+": 1, "-": -1}[sign] for sign in cues if sign), 0)
