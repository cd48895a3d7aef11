"""Comparatives, equatives, superlatives and measures, as differences between degrees."""

from __future__ import annotations

from collections.abc import Callable

from nnl_allennlp.logic.first_order.formulas import (
    TRUE,
    ZERO,
    Formula,
    Term,
    conjoin,
    every,
    holds,
    is_name,
    negate,
    substitute,
)
from nnl_allennlp.proving.chaining.reading import noun_phrases, nouns
from nnl_allennlp.proving.chaining.reading.margins import Margin, equative_margin, margin
from nnl_allennlp.proving.chaining.reading.notes import (
    FORM,
    GRADED,
    IT,
    doubted,
    noted,
    peel,
    said_of,
)
from nnl_allennlp.proving.chaining.reading.phrase import NounPhrase
from nnl_allennlp.proving.chaining.reading.quantifiers import (
    amount_at,
    counting,
    is_countable,
)
from nnl_allennlp.proving.chaining.reading.scales import (
    ORDERS,
    Pole,
    adjective_for,
    is_gradable,
    pole_of,
    positive_of,
)
from nnl_allennlp.proving.chaining.reading.vocabulary import (
    AUXILIARIES,
    CLASSES,
    LINKS,
    MODALS,
    QUANTIFIERS,
    SEPARATORS,
    singular,
    verb_base,
)
from nnl_allennlp.proving.chaining.reading.words import Words, forms

_NOT_IN_A_SCALE = {
    *LINKS,
    *QUANTIFIERS,
    *SEPARATORS,
    *CLASSES["pronoun"],
    *CLASSES["possessive"],
    *CLASSES["scoping"],
    *("not", "to", "times", "half"),
}


def comparison(frame: str, words: Words) -> Formula | None:
    """`frame` is the tense and the verb before the words."""
    said = forms(words)
    if frame.split()[0] in MODALS - {"can", "will"}:
        return None
    for cut in reversed(range(1, len(words) - 1)):
        if said[cut] == "than" and (found := _comparative(frame, words[:cut], words[cut + 1 :])):
            return found
        if said[cut] == "as" and (found := _equative(frame, words[:cut], words[cut + 1 :])):
            return found
    return _measured(frame, words) or _ordered(frame, words)


def _scale(frame: str, middle: Words, pole: Pole) -> str | None:
    """`middle` stands between the verb and the gradable word, as in "studies law harder"."""
    if any(w.form in _NOT_IN_A_SCALE or w.tag in ("CD", "VB", "VBZ", "VBD") for w in middle):
        return None
    if middle and frame.endswith(" be") and middle[0].tag not in ("VBG", "VBN"):
        return None
    return " ".join([frame, *(word.key for word in middle), pole.scale])


def _comparative(frame: str, words: Words, standard: Words) -> Formula | None:
    said = forms(words)
    for start, form in enumerate(said[:-1]):
        if form in ("more", "fewer") and nouns.is_plural(words[-1]):
            gap = margin(words[:start], has_unit=False)
            return _counts(frame, words[start + 1 :], standard, gap, form == "more")
    if said[-2:-1] in (["more"], ["less"]) and words[-1].tag == "NN" and not pole_of(said[-1]):
        much = words[-1].turned("much")  # "has more money" is "has money more much"
        return _comparative(frame, (*words[:-2], words[-1], words[-2], much), standard)
    if said[-1] == "fewer":
        return None
    if said[-1] in ("more", "less"):  # "earns more than Bob"
        is_bound = amount_at(standard) is not None  # "has more than three cats"
        if is_bound or words[1:] and not words[-2].is_function and said[-2] not in CLASSES["much"]:
            return None
        words, said = (*words, words[-1].turned("much")), [*said, "much"]
    is_analytic = said[-2:-1] in (["more"], ["less"])
    word = said[-1] if is_analytic else positive_of(said[-1], "er")
    if word is None or (pole := pole_of(word)) is None:
        return None
    gap = margin(words[: -1 - is_analytic], has_unit=True)
    is_upper = pole.is_upper != (said[-2:-1] == ["less"])
    scale = _scale(frame, gap.before, pole)
    formula = scale and _against(scale, standard, gap, is_upper)
    if not formula:
        return None
    written = " ".join(said[-1 - is_analytic :]).removesuffix(" much")
    notes = [(FORM, (word, written))] * (is_upper and word == pole.scale)
    return noted(formula, (GRADED, (word, scale, pole.is_upper)), *notes)


def _equative(frame: str, words: Words, standard: Words) -> Formula | None:
    if forms(words[:-1]) == ["the", "same"] and (word := adjective_for(words[-1].form)):
        words = tuple(map(words[0].turned, ("exactly", "as", word)))
    start = next((n for n, word in enumerate(words) if word.form in ("as", "so")), len(words))
    gap, graded = equative_margin(words[:start]), words[start + 1 :]
    if len(graded) > 1 and graded[0].form == "many":
        return _counts(frame, graded[1:], standard, gap, True)
    pole = pole_of(graded[0].form) if len(graded) == 1 else None
    if pole is None or gap.before and graded[0].form in ("well", "long", "soon", "far", "much"):
        return None  # "sings hymns as well as Bob" may mean "and Bob"
    scale = _scale(frame, gap.before, pole)
    return _against(scale, standard, gap, pole.is_upper) if scale else None


def _standard(words: Words, frame: str) -> NounPhrase | None:
    """ "Than Ann or any dog does" is than Ann and every dog."""
    tense, verb, *_ = frame.split()
    if words[1:] and (words[-1].form in AUXILIARIES or verb_base(words[-1].form) == verb):
        if (words[-1].tag == "VBD") != (tense == "past"):
            return None  # "is taller than Bob was"
        words = words[:-1]
    turned = {"or": "and", "any": "every"}
    words = tuple(word.turned(turned[word.form]) if word.form in turned else word for word in words)
    phrase = noun_phrases.noun_phrase(words, True)
    return phrase if phrase and phrase.kind not in ("only", "number", "many", "few") else None


def _ordered_by(gap: Margin, is_upper: bool) -> Callable[[Term, Term], Formula]:
    return gap.relate if is_upper else lambda ours, theirs: gap.relate(theirs, ours)


def _against(scale: str, words: Words, gap: Margin, is_upper: bool) -> Formula | None:
    ours = ("degree", scale, IT)
    _, verb, *middle, _ = scale.split()
    amount = amount_at(words)
    if amount and len(amount.rest) <= 1 and not amount.bound and gap.to_measure:
        if middle and verb != "be":
            return None  # in "deleted files older than 90 days" it is the files that are older
        if amount.rest and is_countable(amount.rest):
            return None  # "faster than three dogs"
        unit = singular(amount.rest[0].form) if amount.rest else "year" * scale.endswith(" old")
        if is_upper:
            return gap.to_measure(ours, ZERO, amount.value, unit)
        return gap.to_measure(ZERO, ours, -amount.value, unit)
    standard = _standard(words, scale)
    if standard is None:
        return None
    relate = _ordered_by(gap, is_upper)
    formula = standard.apply(lambda term: relate(ours, ("degree", scale, term)))
    if (
        middle
        and verb != "be"
        and not scale.endswith(" much")
        and words[-1].form not in AUXILIARIES
    ):  # "likes Ann better than Bob"
        return doubted(formula, "The phrase after “than” or “as” is taken to be a second subject.")
    return doubted(formula, "A bare plural is taken to speak of all." * (standard.kind == "bare"))


def _counts(
    frame: str, words: Words, standard: Words, gap: Margin, is_upper: bool
) -> Formula | None:
    """ "owns more cats than Bob"."""
    verb = frame.split()[1]
    noun, other = nouns.noun(words), _standard(standard, frame)
    if noun is None or other is None or not other.is_named or verb == "be" or gap.before:
        return None
    variable, relate = f"?x{words[0].place}", _ordered_by(gap, is_upper)
    return counting(
        variable,
        conjoin(said_of(noun, variable), holds(f"{frame} _", IT, variable)),
        lambda ours: other.apply(lambda term: relate(ours, substitute(ours, {IT: term}))),
    )


def _measured(frame: str, words: Words) -> Formula | None:
    """ "is at least 4 feet tall"."""
    amount = amount_at(words)
    if not amount or len(amount.rest) != 2 or words[-1].form in ("ago", "away", "back", "late"):
        return None
    unit, word = forms(amount.rest)
    pole = pole_of(word)
    if pole is None or not pole.is_upper or not is_gradable(word):
        return None
    return amount.between(("degree", f"{frame} {pole.scale}", IT), ZERO, singular(unit))


def _ordered(frame: str, words: Words) -> Formula | None:
    """ "is north of Rome", "left before Bob"."""
    said, verb = forms(words), frame.split()[1]
    spans = ((a, b) for a in range(len(words)) for b in range(min(a + 4, len(words) - 1), a, -1))
    start, end = next(((a, b) for a, b in spans if " ".join(said[a:b]) in ORDERS), (0, 0))
    standard = _standard(words[end:], frame) if end else None
    if standard is None or standard.kind == "bare":
        return None
    pole = ORDERS[" ".join(said[start:end])]
    # "Left before the storm" does not say that the storm left.
    is_alike = verb in CLASSES["happening"] or all(map(is_name, standard.terms))
    if verb != "be" and (pole.scale != "late" or not is_alike):
        return None
    scale = _scale(frame, words[:start], pole)
    found = _against(scale, words[end:], margin((), False), pole.is_upper) if scale else None
    return found and doubted(found, "Each event is taken to have happened once." * (verb != "be"))


def superlative(tense: str, words: Words) -> Formula | None:
    """ "tallest pupil": a pupil, and taller than every other."""
    is_analytic = words[0].form in ("most", "least") and len(words) > 1
    word = words[1].form if is_analytic else positive_of(words[0].form, "est")
    pole = pole_of(word) if word else None
    kind = words[1 + is_analytic :]
    noun = (
        nouns.noun(kind) if kind else doubted(TRUE, "The superlative is taken to cover everyone.")
    )
    if pole is None or noun is None or nouns.is_plural(words[-1]):
        return None
    variable = f"?x{words[0].place}"
    frame = nouns.frame_for(pole, tense, words[-1]) if kind else f"{tense} be"
    relate = _ordered_by(margin((), False), pole.is_upper != (words[0].form == "least"))
    ours, theirs = (("degree", f"{frame} {pole.scale}", term) for term in (IT, variable))
    others = conjoin(said_of(peel(noun)[0], variable), negate(("same", variable, IT)))
    return conjoin(noun, every(variable, others, relate(ours, theirs)))
