"""Comparatives, equatives and superlatives."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.judgement import by_rule
from nnl_allennlp.language.knowledge.scales import pole_of
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.relations import Relation, set_relation
from nnl_allennlp.proving.aligning.units import Role, Side
from nnl_allennlp.proving.rules.rewrites.clause_words import Words, is_hedged, main_verb, trimmed
from nnl_allennlp.proving.rules.rewrites.draft import Draft

_SIGNS = frozenset({-1, 0, 1})
_FOLLOWS = Relation.FORWARD_ENTAILMENT


class _Comparison(NamedTuple):
    """ "Ann runs much faster than Bob": `signs` are those that Ann's speed less Bob's may have."""

    items: tuple[tuple[str, ...], tuple[str, ...]]
    frame: tuple[str, ...]  # the verb phrase that is measured, and the scale
    signs: frozenset[int]
    difference: range  # "much", "two inches"
    is_equative: bool


def _read(side: Side) -> _Comparison | None:
    """Read off the surface, since parsers attach "than" and "as" in many ways."""
    syntax, forms = side.syntax, side.syntax.forms
    link = next(
        (
            t
            for t in range(3, len(forms) - 1)
            if forms[t] == "than" or forms[t] == "as" and forms[t - 2] in ("as", "so")
        ),
        None,
    )
    if link is None or "?" in forms:
        return None
    word, marker = link - 1, forms[link - 2]
    has_marker = marker in ("more", "less", "as", "so")
    if (
        not has_marker
        and not forms[word].endswith(("er", "worse"))
        or forms[word] in ("rather", "other", "fewer")
    ):
        return None
    verb = next((t for t in range(1, word) if syntax.is_verb(t) or syntax.deps[t] == "ROOT"), None)
    standard = [t for t in range(link + 1, len(forms)) if syntax.is_word(t)]
    if standard and syntax.lemmas[standard[-1]] in ("be", "do", "have"):
        standard.pop()
    if verb is None or not all(_is_name_like(side, item) for item in (list(range(verb)), standard)):
        return None
    start = stop = word - has_marker
    for unit in reversed([unit for unit in side.units if verb < unit.start < stop]):
        if unit.end == start and (unit.quantity or unit.form in word_class("comparative degree")):
            start = unit.start
    middle = [t for t in range(verb, start) if syntax.lemmas[t] != "do" and forms[t] != "not"]
    if any(unit.mention for unit in side.units if unit.start in middle) or any(
        syntax.tags[t] in ("MD", "RB", "CC") for t in middle
    ):
        return None
    scale, direction = pole_of(forms[word] if has_marker else syntax.lemmas[word], forms[word])
    direction *= -1 if marker == "less" else 1
    signs = frozenset({0, direction} if forms[link] == "as" else {direction})
    if forms[verb:start].count("not") == 1 and start == stop:
        signs = _SIGNS - signs
    elif "not" in forms[verb:start]:
        return None
    tense = "past" if syntax.tags[verb] == "VBD" else "present"
    frame = (tense, *(syntax.lemmas[token] for token in middle), scale)
    items = tuple(forms[:verb]), tuple(forms[token] for token in standard)
    return _Comparison(items, frame, signs, range(start, stop), forms[link] == "as")


def _is_name_like(side: Side, tokens: list[int]) -> bool:
    """Whether a phrase holds no operator but "the", and no clause."""
    return bool(tokens) and not any(
        (unit.mention and unit.mention.meaning != "definite")
        or unit.role is Role.QUANTITY
        or side.syntax.tags[unit.start] in ("VBZ", "VBD", "VBP", "CC", "IN")
        for unit in side.units
        if unit.start in tokens
    )


def comparatives(side: Side, other: Side) -> Iterator[Draft]:
    """Relates two comparisons of the same two things, by the orderings that each allows."""
    if not (ours := _read(side)) or not (theirs := _read(other)) or ours.frame != theirs.frame:
        return
    if ours.items[0] == ours.items[1] or sorted(ours.items) != sorted(theirs.items):
        return
    signs = (
        theirs.signs if ours.items == theirs.items else frozenset(-sign for sign in theirs.signs)
    )
    relation = set_relation(ours.signs, signs, _SIGNS)
    if ours.difference and (ours.is_equative or relation is not Relation.EQUIVALENCE):
        return
    judgement = by_rule(relation, "comparison")
    if ours.is_equative != theirs.is_equative and relation in (
        _FOLLOWS,
        Relation.REVERSE_ENTAILMENT,
        Relation.COVER,
    ):
        judgement = judgement.doubted(
            DoubtKind.QUANTIFIER("“As ... as” may mean exactly as, or at least as.")
        )
    words = list(other.marked.words)
    words[theirs.difference.start : theirs.difference.stop] = [
        side.marked.words[t] for t in ours.difference
    ]
    yield Draft(judgement, words[: len(words) - (not other.syntax.is_word(len(other.syntax) - 1))])


def amounts(side: Side, other: Side) -> Iterator[Draft]:
    """Whoever won more orders than someone else won some orders."""
    syntax, forms = side.syntax, side.syntax.forms
    if "than" not in forms or "more" not in forms or "?" in forms:
        return
    more, than = forms.index("more"), forms.index("than")
    is_past_or_present = more > 1 and syntax.tags[more - 1] in ("VBD", "VBZ", "VBP")
    if (
        is_past_or_present
        and than > more + 1
        and syntax.tags[than - 1] in ("NN", "NNS")
        and _is_name_like(side, list(range(more - 1)))
    ) and not {"if", "unless", "or", ","} & set(forms):
        words: Words = [*range(more), "some", *range(more + 1, than)]
        yield Draft(by_rule(_FOLLOWS, "some amount"), words)


def superlatives(side: Side, other: Side) -> Iterator[Draft]:
    """The tallest student is a student, and is taller than every other student."""
    syntax, verb = side.syntax, main_verb(side)
    if (
        verb is None
        or syntax.lemmas[verb] != "be"
        or syntax.form(verb + 1) != "the"
        or is_hedged(side, verb)
    ):
        return
    word = verb + 2 + (syntax.form(verb + 2) == "most")
    if (
        not _is_superlative(syntax, word)
        or syntax.dependents(verb, "neg", "conj")
        or "of" in syntax.forms[word:]
    ):
        return
    kind, judgement = (
        trimmed(syntax, range(word + 1, len(syntax))),
        by_rule(_FOLLOWS, "superlative"),
    )
    if not kind or syntax.deps[word] != "amod":
        return
    yield Draft(
        judgement, [*range(verb + 1), *["a"] * (syntax.tags[syntax.heads[word]] == "NN"), *kind]
    )
    theirs = other.syntax
    comparative = [
        f
        for f, lemma, tag in zip(theirs.forms, theirs.lemmas, theirs.tags, strict=True)
        if tag == "JJR" and lemma == syntax.lemmas[word]
    ]
    more = ["more", syntax.forms[word]] if word > verb + 2 else comparative[:1]
    if more and syntax.tags[syntax.heads[word]] == "NN":
        yield Draft(judgement, [*range(verb + 1), *more, "than", "every", "other", *kind])


def _is_superlative(syntax: Syntax, word: int) -> bool:
    return word < len(syntax) and (syntax.tags[word] == "JJS" or syntax.form(word - 1) == "most")
