"""Clauses joined by "and", "or", "if" and their like."""

from __future__ import annotations

from functools import lru_cache

from nnl_allennlp.logic._first_order.formulas import (
    TRUE,
    Formula,
    conjoin,
    disjoin,
    holds,
    negate,
    parts_of,
    substitute,
)
from nnl_allennlp.proving.premises.chaining._reading.clauses import clause
from nnl_allennlp.proving.premises.chaining._reading.coordination import coordinated
from nnl_allennlp.proving.premises.chaining._reading.notes import (
    DOUBT,
    ROUGH,
    doubted,
    has_note,
    noted,
    peel,
)
from nnl_allennlp.proving.premises.chaining._reading.reference import conditional
from nnl_allennlp.proving.premises.chaining._reading.vocabulary import (
    CLASSES,
    COORDINATORS,
    verb_base,
)
from nnl_allennlp.proving.premises.chaining._reading.words import (
    Verbhood,
    Words,
    after,
    forms,
    phrase_at,
    text_of,
    trimmed,
)

_CONDITIONS = ("if", "unless", "only if", "if and only if", "implies")
_SUBJECTS = CLASSES["pronoun"] | CLASSES["speaker"] | {"the"}
_OF_TIME = ("when", "once", "in", "provided", "assuming")


def whole(words: Words) -> Formula:
    """A clause that is not taken apart. It matches the same words, and nothing else."""
    text = text_of(words)
    has_pronoun = any(w.form in CLASSES["pronoun"] | CLASSES["possessive"] for w in words)
    doubt = "A pronoun is taken to refer the same way wherever it stands." * has_pronoun
    return doubted(noted(holds(text), (ROUGH, text)), doubt)


@lru_cache(maxsize=4096)
def sentence(words: Words) -> Formula | None:
    words = trimmed(words)
    if not any(word.verbhood for word in words):
        return None
    if rest := after(words, "opener"):
        return sentence(rest)
    for cut, word in enumerate(words):
        if word.form in (".", ";"):
            first, second = sentence(words[:cut]), sentence(words[cut + 1 :])
            return first and second and conjoin(first, second)
    if forms(words[-3:]) == ["but", "not", "both"]:
        return _exclusive(sentence(words[:-3]))
    if found := phrase_at(words, "true", "false"):
        return _truth(found[0] == "true", found[1])
    if phrase_at(words, *_CONDITIONS[:2]):
        return _condition_first(words)
    return _condition_last(words) or _list(words) or _two_halves(words) or clause(words)


def _exclusive(formula: Formula | None) -> Formula | None:
    bare, notes = peel(formula or TRUE)
    choices = [part for part in parts_of(bare) if part[0] == "or"]
    if len(choices) != 1 or len(choices[0]) != 3:
        return None
    exactly_one = conjoin(choices[0], negate(conjoin(*choices[0][1:])))
    return noted(substitute(bare, {choices[0]: exactly_one}), *notes)


def _truth(is_true: bool, words: Words) -> Formula | None:
    inner = sentence(words)
    if inner is None or is_true:
        return inner
    is_loose = words[0].form not in ("both", "either", "if") and _list(words) is not None
    return doubted(negate(inner), "The denial is taken to cover all that follows it." * is_loose)


def _has_verb(words: Words) -> bool:
    return any(word.verbhood for word in words[1:])


def _list(words: Words) -> Formula | None:
    def read(part: Words, is_last: bool) -> Formula | None:
        rest = words[part[-1].place - words[0].place + 1 :]
        if not _has_verb(part) or not is_last and not _has_verb(rest):
            return None
        if phrase_at(part, *_CONDITIONS[:2]):
            return _condition_first(part) if is_last else None
        if part[-1].tag == "NNS" and len(part) == 2 and forms(rest[:1]) == [","]:
            return None  # "Barring delays, ..."
        found = clause(part)
        if found is None or not has_note(found, ROUGH):
            return found
        # "Ann says that A and B" asserts no B, and "A and B, Ann says" no A.
        verbs = [word.place for word in part if word.verbhood >= Verbhood.LIKELY]
        is_open = _reports(part) or "that" in forms(part) or "to" in forms(part)
        is_open = is_open or bool(verbs) and verbs[-1] - verbs[0] > 1
        if "," in forms(part) or is_open and not is_last:
            return None
        return noted(found, (DOUBT, "The clauses are taken to be independent."))

    found = coordinated(words, read, splices=True)
    if found is None:
        return None
    last = found.pieces[-1]
    if found.word == "," and (last[-1].tag in ("VBZ", "VBD", "VBP") or _reports(last)):
        return None  # "Bob left, Ann blurted"
    is_ambiguous = any(
        "and" in forms(piece[: next(n for n, w in enumerate(piece) if w.verbhood)])
        and words[piece[0].place - words[0].place - 1].form == "and"
        and words[piece[0].place - words[0].place - 2].form != ","
        for piece in found.pieces[1:]
        if piece[0].form != "if"
    )
    return doubted(found.join(found.parts), "“And” may join nouns here, or clauses." * is_ambiguous)


def _reports(words: Words) -> bool:
    return any(word.verbhood and verb_base(word.form) in CLASSES["reporting"] for word in words)


def _two_halves(words: Words) -> Formula | None:
    """ "A or B, and C": the comma shows which coordinator is the outer one."""
    cuts = [
        n
        for n in range(len(words) - 1)
        if words[n].form == "," and words[n + 1].form in COORDINATORS
    ]
    if len(cuts) != 1 or words[cuts[0] + 1].form == "nor" or _reports(words):
        return None
    is_choice = words[cuts[0] + 1].form == "or"
    start = is_choice and words[0].form == "either"
    first, second = sentence(words[start : cuts[0]]), sentence(words[cuts[0] + 2 :])
    if not first or not second or has_note(conjoin(first, second), ROUGH):
        return None
    return (disjoin if is_choice else conjoin)(first, second)


def _as_condition(words: Words) -> Words:
    """ "If anyone calls" is "if someone calls"."""
    return tuple(word.turned("some") if word.form == "any" else word for word in words)


def _linked(kind: str, link: Words, given: Formula, follows: Formula, is_first: bool) -> Formula:
    if kind == "only if":
        formula = conditional(follows, given, True)
    elif kind == "if and only if":
        formula = conjoin(conditional(given, follows, False), conditional(follows, given, True))
    else:
        formula = conditional(negate(given) if kind == "unless" else given, follows, is_first)
    is_loose = link[0].form in _OF_TIME and forms(link[1:2]) != ["that"]
    return doubted(
        formula, f"“{text_of(link).capitalize()}” is taken to state a condition." * is_loose
    )


def _condition_first(words: Words) -> Formula | None:
    kind, rest = phrase_at(words, *_CONDITIONS[:2]) or ("", ())
    said = forms(rest)
    cuts = [n for n, form in enumerate(said) if form == ("then" if "then" in said else ",")]
    is_marked = bool(cuts)
    if not is_marked:  # "If it rains Ann stays"
        cuts = [n for n, word in enumerate(rest) if word.is_capital or word.form in _SUBJECTS]
    halves = [(_as_condition(trimmed(rest[:n])), trimmed(rest[n + is_marked :])) for n in cuts]
    halves = [(a, b) for a, b in halves if a and b and b[0].form not in COORDINATORS]
    read = [(sentence(a), sentence(b)) for a, b in halves]
    ways = [(a, b) for a, b in read if a and b]
    ways = [way for way in ways if not has_note(conjoin(*way), ROUGH)] or ways
    if not ways and len(halves) == 1 and is_marked:
        ways = [(read[0][0] or whole(halves[0][0]), read[0][1] or whole(halves[0][1]))]
    ending = rest[len(said) - said[::-1].index(",") :] if said.count(",") > 1 else ()
    if not ways or _reports(ending):
        return None
    formula = _linked(kind, words[: len(words) - len(rest)], *ways[0], True)
    return doubted(formula, "The condition may end in another place." * (len(ways) > 1))


def _condition_last(words: Words) -> Formula | None:
    for cut in range(2, len(words) - 1):
        found = phrase_at(words[cut:], *_CONDITIONS)
        if not found or not _has_verb(found[1]):
            continue
        kind, rest = found
        before = trimmed(words[:cut])
        if (
            before[-1].form in ("even", "as", *COORDINATORS)
            or "then" in forms(rest)
            or _reports(before)
        ):
            return None
        first = sentence(_as_condition(before) if kind == "implies" else before)
        second = sentence(rest if kind == "implies" else _as_condition(rest))
        if first is None or second is None:
            return None
        link = words[cut : len(words) - len(rest)]
        if kind == "implies":
            return _linked(kind, link, first, second, True)
        is_loose = has_note(first, ROUGH) and "that" in forms(before) or "," in forms(rest)
        formula = _linked(kind, link, second, first, False)
        return doubted(formula, "The condition is taken to govern the whole sentence." * is_loose)
    return None
