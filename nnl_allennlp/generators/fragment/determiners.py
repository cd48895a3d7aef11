"""The fragment's determiners. What the logic says of each is stated apart from what it means,
so that the model checker can test the one against the other."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from nnl_allennlp.logic.projectivity import IDENTITY, Signature
from nnl_allennlp.logic.relations import Relation

Test = Callable[[Any, Any], Any]  # (members of the restrictor in the scope, all its members)


@dataclass(frozen=True, eq=False)
class Determiner:
    text: str
    family: str  # determiners of one family mean the same
    plural: bool
    restrictor: Signature | None  # None where speakers disagree: nothing in it is edited
    scope: Signature
    holds: Test
    weight: float  # how often it is drawn
    presupposes: Callable[[Any], Any] | None = None  # a test of the restrictor's size
    same_referent: bool = False  # often read as naming one thing in both sentences

    @property
    def operator(self) -> str:
        """The name without its numeral: `at most`."""
        return " ".join(w for w in self.text.split() if w not in NUMERALS) or self.text


NUMERALS = {"two": 2, "three": 3, "four": 4, "five": 5}

_UP, _DOWN, _FLAT = Signature.MONOTONE, Signature.ANTITONE, Signature.NONE
_ADD, _ANTI_ADD = Signature.ADDITIVE, Signature.ANTI_ADDITIVE
_MULT, _ANTI_MULT = Signature.MULTIPLICATIVE, Signature.ANTI_MULTIPLICATIVE


def _any(size: Any) -> Any:
    return size > 0


def _two(size: Any) -> Any:
    return size == 2


def _counting(numeral: str, n: int) -> list[Determiner]:
    def row(prefix: str, family: str, signature: Signature, holds: Test) -> Determiner:
        text = f"{prefix} {numeral}".strip()
        return Determiner(text, family, True, signature, signature, holds, 0.5, None, not prefix)

    return [
        row("", f"bare {n}", _UP, lambda k, _: k >= n),
        row("at least", f">= {n}", _UP, lambda k, _: k >= n),
        row("more than", f">= {n + 1}", _UP, lambda k, _: k > n),
        row("at most", f"<= {n}", _DOWN, lambda k, _: k <= n),
        row("fewer than", f"<= {n - 1}", _DOWN, lambda k, _: k < n),
        row("exactly", f"== {n}", _FLAT, lambda k, _: k == n),
    ]


# A name and `the` speak of one entity, which is all that their restrictor can hold.
NAME = Determiner("", "name", False, None, IDENTITY, lambda k, _: k > 0, 4)
DETERMINERS = (
    NAME,
    Determiner("the", "the", False, _MULT, _MULT, lambda k, _: k > 0, 6, same_referent=True),
    Determiner("a", "some", False, _ADD, _ADD, lambda k, _: k > 0, 6, same_referent=True),
    Determiner("some", "some", True, _ADD, _ADD, lambda k, _: k > 0, 5),
    Determiner("any", "some", True, _ADD, _ADD, lambda k, _: k > 0, 6),
    Determiner("a few", "several", True, _UP, _UP, lambda k, _: k > 1, 1.5),
    Determiner("several", "several", True, _UP, _UP, lambda k, _: k > 1, 1.5),
    Determiner("many", "many", True, None, _UP, lambda k, _: k > 3, 1.5),
    Determiner("few", "few", True, _DOWN, _DOWN, lambda k, _: k < 3, 3),
    Determiner("no", "no", True, _ANTI_ADD, _ANTI_ADD, lambda k, _: k == 0, 5),
    Determiner("no", "no", False, _ANTI_ADD, _ANTI_ADD, lambda k, _: k == 0, 4),
    Determiner("every", "all", False, _ANTI_ADD, _MULT, lambda k, n: k == n, 4, _any),
    Determiner("each", "all", False, _ANTI_ADD, _MULT, lambda k, n: k == n, 1.5, _any),
    Determiner("all", "all", True, _ANTI_ADD, _MULT, lambda k, n: k == n, 3, _any),
    Determiner("not every", "not all", False, _ADD, _ANTI_MULT, lambda k, n: k < n, 1.5, _any),
    Determiner("not all", "not all", True, _ADD, _ANTI_MULT, lambda k, n: k < n, 1.5, _any),
    Determiner("most", "most", True, _FLAT, _MULT, lambda k, n: 2 * k > n, 3, _any),
    Determiner("both", "both", True, None, _MULT, lambda k, _: k == 2, 0.7, _two),
    Determiner("neither", "neither", False, None, _ANTI_ADD, lambda k, _: k == 0, 1, _two),
    *(row for numeral, n in NUMERALS.items() for row in _counting(numeral, n)),
)

_RELATIONS = {
    ("all", "some"): "<",
    ("all", "most"): "<",
    ("all", "no"): "|",
    ("all", "not all"): "^",
    ("most", "some"): "<",
    ("most", "no"): "|",
    ("many", "some"): "<",
    ("many", "no"): "|",
    ("many", "few"): "|",
    ("several", "some"): "<",
    ("several", "no"): "|",
    ("some", "no"): "^",
    ("some", "not all"): "v",
    ("no", "not all"): "<",
    ("the", "some"): "<",
    ("both", "neither"): "|",
    **{(f"{bound} {n}", "some"): "<" for bound in ("bare", ">=", "==") for n in range(2, 7)},
    **{(f"{bound} {n}", "no"): "|" for bound in ("bare", ">=", "==") for n in range(2, 7)},
}
for _low in range(1, 7):
    _RELATIONS[f"== {_low}", f">= {_low}"] = _RELATIONS[f"== {_low}", f"<= {_low}"] = "<"
    for _high in range(_low + 1, 7):
        _RELATIONS[f">= {_high}", f">= {_low}"] = _RELATIONS[f"<= {_low}", f"<= {_high}"] = "<"
        _RELATIONS[f"== {_high}", f"== {_low}"] = "|"
        _RELATIONS[f">= {_high}", f"<= {_low}"] = "^" if _high == _low + 1 else "|"


@cache
def related_determiners(old: Determiner) -> tuple[tuple[Determiner, Relation], ...]:
    """Each determiner that can replace `old`, with the relation of `old` to it."""
    found = []
    for new in DETERMINERS:
        if symbol := _RELATIONS.get((old.family, new.family)):
            found.append((new, Relation.parse(symbol)))
        elif symbol := _RELATIONS.get((new.family, old.family)):
            found.append((new, Relation.parse(symbol).converse))
        elif new.family == old.family != "several" and new.text != old.text:
            found.append((new, Relation.EQUIVALENCE))
    return tuple(found)
