"""A key or a header as words, with the unit that it gives its figures: `total_usd`, "Mass (kg)"."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from nnl_allennlp.language.knowledge.quantities.quantity import PLAIN, Measure
from nnl_allennlp.proving.records.values import whole_quantity
from nnl_allennlp.proving.records.words import spelled_out, words_of

_WORD = re.compile(
    r"[A-Z]+(?=[A-Z][a-z]{2})|[A-Z][A-Z\d]+s?(?![a-z])|[A-Z]?[^\W_A-Z]+|[A-Z]|[$€£¥%°/#]"
)
PERIOD_WORDS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month"}
PERIOD_WORDS |= dict.fromkeys(["yearly", "annual", "annually"], "year")
PERIODS = ("second", "minute", "hour", "day", "night", "week", "month", "quarter", "year")
_SCALES = {
    **dict.fromkeys(["k", "000", "000s", "thousand", "thousands"], 10**3),
    **dict.fromkeys(["m", "mn", "million", "millions"], 10**6),
    **dict.fromkeys(["b", "bn", "billion", "billions"], 10**9),
}
_UNIT_SPELLINGS = {"c": "°C", "f": "°F", "s": "seconds", "kmh": "kph"}
_UNIT_SPELLINGS |= {unit: unit.upper() for unit in ("kb", "mb", "gb", "tb")}
_NO_UNITS = frozenset({*PERIODS, "time", "times", "degree", "x", "v", "w", "bc", "foot"})
_SHORTEST_WORD = 3  # letters; "WiFi" is one word


@dataclass(frozen=True, slots=True)
class Key:
    """`words` are in lower case and leave out the unit, which `unit` gives as prose would."""

    words: tuple[str, ...]
    unit: str = ""
    measure: Measure = PLAIN
    scale: int = 1
    period: str = ""


@lru_cache(maxsize=10_000)
def read_key(written: str) -> Key:
    words = _split(written.replace("(s)", ""))
    period = next((PERIOD_WORDS[word] for word in words if word in PERIOD_WORDS), "")
    for at in range(1, len(words) - 1):
        if words[at] in ("per", "/") and spelled_out(words[at + 1]) in PERIODS:
            words, period = words[:at] + words[at + 2 :], spelled_out(words[at + 1])
            break
    words, scale = _without_scale(words)
    unit, measure = "", PLAIN
    for length in (3, 2, 1):
        if not unit and len(words) >= length and (found := _unit(words[-length:], len(words))):
            (unit, measure), words = found, words[:-length] or words
    if scale == 1:
        words, scale = _without_scale(words)
    if (unit or scale > 1) and words[1:] and words[-1] == "in":
        words = words[:-1]
    named = [part for word in words for part in _word(word)]
    return Key(tuple(named), unit, measure, scale, period)


def _split(written: str) -> list[str]:
    words: list[str] = []
    for chunk in re.split(r"[\s_-]+", written):
        parts = _WORD.findall(chunk)
        is_one = chunk.isalpha() and all(len(part) < _SHORTEST_WORD for part in parts)
        words += [chunk] if is_one else parts
    return [word.lower() for word in words]


def _word(word: str) -> list[str]:
    """Short forms are spelled out, and other forms of a word stay as they are."""
    if not word.isalnum():
        return ["number"] if word == "#" else []
    full = spelled_out(word)
    return full.split() if len(full) > len(word) + 2 else [word]


def _without_scale(words: list[str]) -> tuple[list[str], int]:
    """An "m" is a million only after money: "Revenue ($m)", but not "Height (m)"."""
    if len(words) < 2 or words[-1] not in _SCALES:
        return words, 1
    is_money = words[-2] in (*"$€£¥", "usd", "eur", "gbp", *words_of("money key"))
    return (words[:-1], _SCALES[words[-1]]) if is_money or len(words[-1]) > 2 else (words, 1)


def _unit(words: list[str], length_of_key: int) -> tuple[str, Measure] | None:
    unit = " ".join(words).replace("° ", "°").replace(" / ", "/")
    is_whole_key = len(words) == length_of_key
    if (
        unit in _NO_UNITS
        or not unit.replace("°", "").strip("/")
        or (is_whole_key and len(unit) < 2)
    ):
        return None
    unit = _UNIT_SPELLINGS.get(unit, unit)
    quantity = None if unit[0].isdigit() else whole_quantity(f"7 {unit}")
    is_unit = quantity and quantity.figure == 7 and quantity.measure != PLAIN
    if not quantity or not is_unit or quantity.bound or quantity.is_time:
        return None
    return unit, quantity.measure
