"""Clauses joined by "and", "or" and "but", or denied as a whole."""

from __future__ import annotations

from functools import lru_cache

from nnl_allennlp.logic.first_order.formulas import (
    TRUE,
    Formula,
    conjoin,
    disjoin,
    negate,
    parts_of,
    substitute,
)
from nnl_allennlp.proving.chaining.reading import conditionals, nouns
from nnl_allennlp.proving.chaining.reading.clauses import clause
from nnl_allennlp.proving.chaining.reading.coordination import coordinated
from nnl_allennlp.proving.chaining.reading.modifiers import modifier
from nnl_allennlp.proving.chaining.reading.notes import (
    DOUBT,
    ROUGH,
    doubted,
    has_note,
    noted,
    peel,
)
from nnl_allennlp.proving.chaining.reading.vocabulary import (
    COORDINATORS,
)
from nnl_allennlp.proving.chaining.reading.words import (
    Verbhood,
    Words,
    after,
    forms,
    has_verb,
    phrase_at,
    reports,
    trimmed,
)

nouns.MODIFIER.rule = modifier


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
    if conditionals.opens_condition(words):
        return conditionals.condition_first(words, sentence)
    return (
        conditionals.condition_last(words, sentence)
        or _list(words)
        or _two_halves(words)
        or clause(words)
    )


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


def _list(words: Words) -> Formula | None:
    def read(part: Words, is_last: bool) -> Formula | None:
        rest = words[part[-1].place - words[0].place + 1 :]
        if not has_verb(part) or not is_last and not has_verb(rest):
            return None
        if conditionals.opens_condition(part):
            return conditionals.condition_first(part, sentence) if is_last else None
        if part[-1].tag == "NNS" and len(part) == 2 and forms(rest[:1]) == [","]:
            return None  # "Barring delays, ..."
        found = clause(part)
        if found is None or not has_note(found, ROUGH):
            return found
        # "Ann says that A and B" asserts no B, and "A and B, Ann says" no A.
        verbs = [word.place for word in part if word.verbhood >= Verbhood.LIKELY]
        is_open = reports(part) or "that" in forms(part) or "to" in forms(part)
        is_open = is_open or bool(verbs) and verbs[-1] - verbs[0] > 1
        if "," in forms(part) or is_open and not is_last:
            return None
        return noted(found, (DOUBT, "The clauses are taken to be independent."))

    found = coordinated(words, read, splices=True)
    if found is None:
        return None
    last = found.pieces[-1]
    if found.word == "," and (last[-1].tag in ("VBZ", "VBD", "VBP") or reports(last)):
        return None  # "Bob left, Ann blurted"
    is_ambiguous = any(
        "and" in forms(piece[: next(n for n, w in enumerate(piece) if w.verbhood)])
        and words[piece[0].place - words[0].place - 1].form == "and"
        and words[piece[0].place - words[0].place - 2].form != ","
        for piece in found.pieces[1:]
        if piece[0].form != "if"
    )
    return doubted(found.join(found.parts), "“And” may join nouns here, or clauses." * is_ambiguous)


def _two_halves(words: Words) -> Formula | None:
    """ "A or B, and C": the comma shows which coordinator is the outer one."""
    cuts = [
        n
        for n in range(len(words) - 1)
        if words[n].form == "," and words[n + 1].form in COORDINATORS
    ]
    if len(cuts) != 1 or words[cuts[0] + 1].form == "nor" or reports(words):
        return None
    is_choice = words[cuts[0] + 1].form == "or"
    start = is_choice and words[0].form == "either"
    first, second = sentence(words[start : cuts[0]]), sentence(words[cuts[0] + 2 :])
    if not first or not second or has_note(conjoin(first, second), ROUGH):
        return None
    return (disjoin if is_choice else conjoin)(first, second)
