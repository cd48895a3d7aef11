"""Cuts the stretch between two paired units into phrases."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, product

from nnl_allennlp.language.knowledge.judgement import UNKNOWN, Judgement, by_rule
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Role, Side, Unit, has_coordinator_at_edge, tokens_of
from nnl_allennlp.proving.rules.case import Piece
from nnl_allennlp.proving.rules.substitutions import is_term, judge_pronoun, judge_terms

_RESTRICTING = ("IN", "WP", "WDT", "VBG", "JJ", "RB")  # tags
_LONGEST_TERM = 3
_WIDEST_SEARCH = 400  # pairs of units; beyond it a gap is one phrase for the network


def cut(
    premise: Side, hypothesis: Side, left: Sequence[Unit], right: Sequence[Unit]
) -> Iterator[Piece]:
    """Cuts around the words that a lexicon relates. Each piece holds that relation, if any."""
    found = None
    if left and right and len(left) * len(right) > _WIDEST_SEARCH:
        found = range(len(left)), range(len(right)), UNKNOWN
    elif left and right:
        found = _pronoun(premise, hypothesis, left, right) or _known_terms(left, right)
        if found is None and _core(left) and _core(right):
            found = _core(left), _core(right), UNKNOWN
    if found is None:
        yield from (Piece(phrase, (), UNKNOWN) for phrase in _phrases(premise, left))
        yield from (Piece((), phrase, UNKNOWN) for phrase in _phrases(hypothesis, right))
        return
    ours, theirs, judgement = found
    yield from cut(premise, hypothesis, left[: ours.start], right[: theirs.start])
    yield Piece(left[ours.start : ours.stop], right[theirs.start : theirs.stop], judgement)
    yield from cut(premise, hypothesis, left[ours.stop :], right[theirs.stop :])


Found = tuple[range, range, Judgement]


def _core(units: Sequence[Unit]) -> range:
    """The units without the operators and light words at their edges."""
    words = [
        i for i, unit in enumerate(units) if unit.role in (Role.WORD, Role.PRONOUN, Role.QUANTITY)
    ]
    return range(words[0], words[-1] + 1) if words else range(0)


def _pronoun(
    premise: Side, hypothesis: Side, left: Sequence[Unit], right: Sequence[Unit]
) -> Found | None:
    both = (premise, left), (hypothesis, right)
    for (own, ours), (side, theirs) in (both, both[::-1]):
        for index, unit in enumerate(ours):
            if unit.role is Role.PRONOUN and (phrase := _first_noun_phrase(side, theirs)):
                judgement = judge_pronoun(unit, theirs[phrase.start : phrase.stop])
                if (
                    judgement
                    and _is_restricted(own, unit)
                    and not _is_counted(theirs[phrase.start])
                ):
                    judgement = by_rule(Relation.INDEPENDENCE, "unknown member")
                if judgement and ours is left:
                    return range(index, index + 1), phrase, judgement
                if judgement:
                    return phrase, range(index, index + 1), judgement.converse
    return None


def _is_restricted(side: Side, pronoun: Unit) -> bool:
    """As "everyone who drives" and "nobody in Oslo" are, wherever the parse hangs the phrase."""
    syntax = side.syntax
    if not pronoun.mention or pronoun.mention.meaning.startswith("some"):
        return False
    following = syntax.tags[pronoun.end : pronoun.end + 1]
    below = syntax.subtree(*range(pronoun.start, pronoun.end)) - tokens_of([pronoun])
    return any(tag in _RESTRICTING for tag in following) or any(map(syntax.is_word, below))


def _is_counted(opening: Unit) -> bool:
    """Whether a phrase opens with a quantifier, and so is no name and no given thing."""
    return bool(opening.mention and opening.mention.meaning != "definite")


def _first_noun_phrase(side: Side, units: Sequence[Unit]) -> range | None:
    start = 0
    for index, unit in enumerate(units):
        is_noun = unit.part_of_speech == "n" or side.syntax.tags[unit.start] == "PRP"
        if unit.role is Role.PRONOUN or (is_noun and side.syntax.deps[unit.start] != "compound"):
            return range(start, index + 1)
        if unit.role is not Role.DETERMINER and unit.part_of_speech not in ("a", "n"):
            start = index + 1
    return None


def _known_terms(left: Sequence[Unit], right: Sequence[Unit]) -> Found | None:
    """The best pair of terms in the gap whose relation is known: long, sure and late."""
    if judgement := judge_terms(left, right, alone=True):
        return range(len(left)), range(len(right)), judgement
    if len(left) == len(right) == 1:
        return None
    cores = _core(left), _core(right)
    found = [
        (ours, theirs, judgement)
        for (ours, first), (theirs, second) in product(_terms(left), _terms(right))
        if (judgement := judge_terms(first, second, alone=(ours, theirs) == cores))
    ]
    return min(
        found,
        key=lambda f: (not f[2].is_fixed, -len(f[0]) - len(f[1]), f[2].rarity, -f[0].stop),
        default=None,
    )


def _terms(units: Sequence[Unit]) -> list[tuple[range, Sequence[Unit]]]:
    return [
        (range(start, end), units[start:end])
        for start in range(len(units))
        for end in range(start + 1, min(start + _LONGEST_TERM, len(units)) + 1)
        if is_term(units[start:end])
    ]


def _phrases(side: Side, units: Sequence[Unit]) -> Iterator[Sequence[Unit]]:
    """Part a deletion where it is not contiguous, or where its parts act differently."""
    run: list[Unit] = []
    for unit in units:
        if run and not side.are_neighbours(run[-1], unit):
            yield from _split_run(side, run)
            run = []
        run.append(unit)
    if run:
        yield from _split_run(side, run)


def _split_run(side: Side, units: Sequence[Unit]) -> Iterator[Sequence[Unit]]:
    if len(units) > 2 and units[0].form == "neither" and units[-1].form == "nor":
        yield from (units[:1], units[1:])
        return
    if len(units) == 1 or has_coordinator_at_edge(units):
        yield units
        return
    syntax, start, end = side.syntax, units[0].start, units[-1].end

    def place(unit: Unit) -> object:
        if unit.role is Role.DETERMINER and syntax.noun_of(unit.start, unit.end) >= end:
            return unit
        if (unit.role is Role.NEGATION or unit.form == "neither") and any(
            unit.start in scope.trigger
            and any(token >= end and syntax.is_word(token) for token in scope.tokens)
            for scope in side.marked.scopes
        ):
            return unit
        top = unit.start
        while start <= syntax.heads[top] < end and syntax.heads[top] != top:
            top = syntax.heads[top]
        return [
            scope
            for scope in side.marked.scopes_over(top)
            if scope.signature.polarity != "up" and not start <= min(scope.trigger or (-1,)) < end
        ]

    for _, group in groupby(units, key=place):
        yield list(group)
