"""How far some words of a claim name a column: by the key's words, or by cues such as "costs"."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.proving.records.claims import Wording
from nnl_allennlp.proving.records.findings import Tokens
from nnl_allennlp.proving.records.tables import Column
from nnl_allennlp.proving.records.words import spelled_out, term, words_of

# What each word of a key adds to a column's score, by how the claim has it.
_SAID, _CUED, _IDLE, _MISSING = 1.0, 0.7, 0.2, -0.4
_INHERITED = 0.5  # times that, where only another part of the claim has the word
_SHARED = 0.3  # times that, where other keys start with the word too
_NONE: tuple[Tokens, float] = (frozenset(), 0.0)


class _Cue(NamedTuple):
    is_hint: bool  # "paid" hints at a total, whereas "costs" means a price
    direction: int


_CUES: dict[str, dict[str, _Cue]] = defaultdict(dict)  # by the term of a key's word
for _row in read_table("key_cues"):
    _direction = {"+": 1, "-": -1, "": 0}[_row["direction"]]
    for _word in _row["key words"].split("|"):
        for _kind in ("hints", "same meaning"):
            _cues = filter(None, _row[_kind].split("|"))
            _CUES[term(_word)] |= dict.fromkeys(_cues, _Cue(_kind == "hints", _direction))


class Naming(NamedTuple):
    score: float = 0.0
    tokens: Tokens = frozenset()
    own: Tokens = frozenset()  # those for the words that set the key apart from others
    has_own: bool = False  # all of those words are named
    is_whole: bool = False  # so are the outer keys, and the words that other keys share
    is_hinted: bool = False
    dropped: str = ""  # a word of the key, such as "estimated", that the claim cannot do without

    @property
    def is_sure(self) -> bool:
        return self.is_whole and not self.is_hinted


def naming_of(column: Column, claim: Wording, own: Tokens, others: Tokens = frozenset()) -> Naming:
    """`others` are tokens that count for less, as "revenue" does for "and $9 in Q2"."""
    words = [*column.outer, *column.key.words]
    idle = words_of("idle key word") if set(words) - words_of("idle key word") else frozenset()
    telling = set(column.own_words) - idle or set(words) - idle
    score, is_hinted = 0.0, False
    named: dict[str, Tokens] = {}
    for place, word in enumerate(words):
        found, weight = (
            _found(words, place, claim, own) or _found(words, place, claim, others) or _NONE
        )
        if found:
            named[word] = found | _echoes(word, claim, own, found)
            is_hinted = is_hinted or (_are_hints if weight == _CUED else _are_kin)(
                word, claim, found
            )
            weight *= _INHERITED if found.isdisjoint(own) else 1
            weight *= _SHARED if word in column.key.words and word not in telling else 1
            score += _IDLE if word in idle else weight
        elif word not in idle:
            score += _MISSING if word in telling else _MISSING / 4
    tokens = frozenset().union(*named.values())
    if telling.isdisjoint(named):
        return Naming(tokens=tokens)
    if column.key.measure.dimension == "time":  # "Battery (h)" is how long it "lasts"
        tokens |= _cued("duration", claim, own)
    distinctive = frozenset().union(*(named.get(word, ()) for word in telling))
    has_own, is_whole = telling <= named.keys(), set(words) - idle <= named.keys()
    dropped = next((w for w in words if w in words_of("qualifier") and w not in named), "")
    return Naming(score, tokens, distinctive, has_own, is_whole, is_hinted, dropped)


def _found(
    words: list[str], place: int, claim: Wording, among: Tokens
) -> tuple[Tokens, float] | None:
    """A word may be joined to its neighbour, as those of `TakeOut` are in "takeout"."""
    word = words[place]
    joined = ("".join(words[start : start + 2]) for start in (max(place - 1, 0), place))
    for spelling in (word, *joined):
        if found := claim.with_term(term(spelling), among):
            return found, _SAID
    return (found, _CUED) if (found := _cued(word, claim, among)) else None


def _cue(word: str, claim: Wording, token: int) -> _Cue | None:
    cues = _CUES.get(term(word), {})
    return cues.get(claim.lemmas[token]) or cues.get(claim.forms[token])


def _cued(word: str, claim: Wording, among: Tokens) -> Tokens:
    return (
        frozenset(t for t in among if _cue(word, claim, t)) if term(word) in _CUES else frozenset()
    )


def _echoes(word: str, claim: Wording, among: Tokens, found: Tokens) -> Tokens:
    """The cues that go with the word itself: "battery *life*", "the order was *placed*"."""
    return frozenset(
        token
        for token in _cued(word, claim, among)
        if (cue := _cue(word, claim, token)) and not cue.direction
        if token == max(found) + 1 or (claim.syntax.is_verb(token) and not cue.is_hint)
    )


def _are_hints(word: str, claim: Wording, tokens: Tokens) -> bool:
    return any(cue.is_hint for token in tokens if (cue := _cue(word, claim, token)))


def _are_kin(word: str, claim: Wording, tokens: Tokens) -> bool:
    """Whether a noun or adjective only shares the word's stem, as "production" and `products`."""
    if len(tokens) > 1 or claim.syntax.is_verb(token := min(tokens)):
        return False
    forms = {claim.forms[token], claim.lemmas[token], f"{claim.forms[token]}s"}
    return term(word) == term(claim.forms[token]) and spelled_out(word) not in map(
        spelled_out, forms
    )


def direction_of(column: Column, claim: Wording, token: int) -> int:
    """1 if the word asks for more of the column, as "heavier" does of a weight; -1 for less."""
    implied = ["duration"] if column.key.measure.dimension == "time" else []
    cues = (_cue(word, claim, token) for word in (*column.key.words, *implied))
    return next((cue.direction for cue in cues if cue and cue.direction), 0)
