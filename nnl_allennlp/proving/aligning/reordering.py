"""Changes of word order that keep the meaning: passives, moved phrases, swapped conjuncts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile

from nnl_allennlp.language.parsing.syntax import PREMODIFIERS, SUBJECTS
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.proving.aligning.alignment import Pair, align, differ_in_voice, shared_words
from nnl_allennlp.proving.aligning.units import Role, Side, Unit

Rewrite = tuple[str, list[Unit]]

_MOST_REWRITES = 3
_MOST_UNITS = 80  # each candidate costs an alignment
_LINKS = word_class("link to a description")
_REFERRING = ("definite", "indefinite", "some", "numeral", "several")


def reorder(premise: Side, hypothesis: Side) -> tuple[list[Pair], list[str]]:
    """Rewrite the order of the sides' units while that pairs more words.

    Returns the last alignment and the rules used.
    """
    rules: list[str] = []
    pairs = align(premise.units, hypothesis.units)
    while len(rules) < _MOST_REWRITES and len(premise.units) + len(hypothesis.units) < _MOST_UNITS:
        if not _crossed(premise, hypothesis, pairs):
            break
        score, best = shared_words(premise.units, hypothesis.units), None
        for side, other in ((premise, hypothesis), (hypothesis, premise)):
            for rule, units in _rewrites(side, other):
                if (shared := shared_words(units, other.units)) > score:
                    score, best = shared, (side, rule, units)
        if best is None:
            break
        best[0].units = best[2]
        rules.append(best[1])
        pairs = align(premise.units, hypothesis.units)
    return pairs, rules


def _crossed(premise: Side, hypothesis: Side, pairs: list[Pair]) -> set[str]:
    """The content words that both sentences have and that the alignment cannot pair."""
    pairs = [(i, j) for i, j in pairs if not differ_in_voice(premise.units[i], hypothesis.units[j])]
    left, right = (
        {u.key for index, u in enumerate(side.units) if u.has_content and index not in paired}
        for side, paired in ((premise, {i for i, _ in pairs}), (hypothesis, {j for _, j in pairs}))
    )
    return left & right


def _rewrites(side: Side, other: Side) -> Iterator[Rewrite]:
    for unit in side.units:
        dep = side.syntax.deps[unit.start]
        if unit.voice == "passive":
            yield from _active(side, unit, other)
        if unit.form == "to" and dep in ("dative", "prep"):
            yield from _indirect_object(side, unit, other)
        if dep == "conj":
            yield from _swapped_conjuncts(side, unit.start)
        if dep in ("prep", "advmod", "npadvmod", "advcl", "prt"):
            yield from _moved(side, unit, other)
        if dep in ("relcl", "acl", "prep"):
            yield from _attributive(side, unit, other)


def _among(side: Side, tokens: set[int]) -> list[Unit]:
    return [unit for unit in side.units if unit.start in tokens]


def _without(units: Sequence[Unit], removed: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if unit not in removed]


def _is_quantified(units: Sequence[Unit], apart_from: Sequence[str] = _REFERRING) -> bool:
    return any(
        unit.role in (Role.DETERMINER, Role.PRONOUN)
        and unit.mention
        and unit.mention.meaning.partition(" ")[0] not in apart_from
        for unit in units
    )


def _active(side: Side, verb: Unit, other: Side) -> Iterator[Rewrite]:
    """ "The ball was kicked by Ann" as "Ann was kicked the ball"; "was" is light."""
    syntax = side.syntax
    patient = _among(side, syntax.subtree(*syntax.dependents(verb.start, "nsubjpass")))
    by = [child for child in syntax.children[verb.start] if syntax.forms[child] == "by"]
    agent = _among(side, syntax.subtree(*by[:1]))
    negated = _among(side, set(syntax.dependents(verb.start, "neg")))
    # Turning a clause round would swap the scopes of two operators.
    if not patient or any(
        _is_quantified(one) and (negated or _is_quantified(another, apart_from=("definite",)))
        for one, another in ((patient, agent), (agent, patient))
    ):
        return
    if any(unit.key == verb.key and unit.voice == "passive" for unit in other.units):
        return
    # "By Ann in the park": a final phrase may belong to the verb, whatever the parse says.
    ends = [i for i, unit in enumerate(agent) if i and syntax.deps[unit.start] == "prep"]
    for moved in (agent[:end] for end in (len(agent), *ends)):
        units = []
        for unit in side.units:
            if unit is patient[0]:
                units.extend(moved[1:])
            elif unit is verb:
                units.extend([replace(verb, voice="active"), *patient])
            elif unit not in patient and unit not in moved:
                units.append(unit)
        yield "passive", units


def _indirect_object(side: Side, to: Unit, other: Side) -> Iterator[Rewrite]:
    """ "Gave a coin to Ann" as "gave Ann a coin"."""
    verb = _verb_of(side, to)
    if verb is None or not any(
        other.syntax.lemmas[token] == side.syntax.lemmas[verb]
        and len(other.syntax.dependents(token, "dative", "dobj")) == 2
        for token in range(len(other.syntax))
    ):
        return
    phrase = _among(side, side.syntax.subtree(to.start))
    rest = _without(side.units, phrase)
    for place in (index + 1 for index, unit in enumerate(rest) if unit.start == verb):
        if not _is_quantified(phrase):
            yield "indirect object", [*rest[:place], *phrase[1:], *rest[place:]]


def _swapped_conjuncts(side: Side, second: int) -> Iterator[Rewrite]:
    syntax, first = side.syntax, side.syntax.heads[second]
    links = _among(side, set(syntax.dependents(first, "cc")))
    later = _among(side, syntax.subtree(second))
    if not links or not later or links[0].form not in ("and", "or"):
        return
    link, end = side.units.index(links[0]), side.units.index(later[-1]) + 1
    own = syntax.subtree(first)
    if syntax.is_verb(first) and not syntax.dependents(second, *SUBJECTS):
        own = {token for token in own if token >= first}
    starts = [i for i, unit in enumerate(side.units[:link]) if unit.start in own]
    for start in {*starts[:2], *starts[-1:]} if link < end else ():  # "a" may belong to both
        units = side.units
        swapped = [*units[link + 1 : end], units[link], *units[start:link]]
        yield "swapped conjuncts", [*units[:start], *swapped, *units[end:]]


def _verb_of(side: Side, adverbial: Unit) -> int | None:
    """The verb that a phrase modifies. After an object, parsers cannot tell noun from verb."""
    syntax, head = side.syntax, side.syntax.heads[adverbial.start]
    if adverbial.form != "of" and head < adverbial.start:
        if syntax.deps[head] == "pobj":
            head = syntax.heads[syntax.heads[head]]
        if syntax.deps[head] == "dobj":
            head = syntax.heads[head]
    return head if syntax.is_verb(head) else None


def _is_apart(side: Side, adverbial: Unit, verb: int) -> bool:
    """Whether an operator parts a phrase from its verb: "often doesn't", "doesn't often"."""
    signatures = side.marked.signatures
    return signatures[adverbial.start].polarity != signatures[verb].polarity


def _moved(side: Side, top: Unit, other: Side) -> Iterator[Rewrite]:
    """An adverbial may move if the other sentence has it on the same verb, in the same polarity."""
    syntax = side.syntax
    head = _verb_of(side, top)
    if head is None or top.role not in (Role.WORD, Role.QUANTITY):
        return
    phrase = _among(side, syntax.subtree(top.start))
    fronted = phrase[0] is side.units[0]
    rest = _without(side.units, phrase)
    for index, twin in enumerate(other.units):
        if not twin.same_as(top):
            continue
        their_head = _verb_of(other, twin)
        if their_head is None or other.syntax.lemmas[their_head] != syntax.lemmas[head]:
            continue
        if not fronted and _is_apart(side, top, head) != _is_apart(other, twin, their_head):
            continue
        pairs = align(rest, other.units)
        after = max((i + 1 for i, j in pairs if j < index), default=0)
        before = min((i for i, j in pairs if j > index), default=len(rest))
        for place in {after, before}:
            yield "moved phrase", [*rest[:place], *phrase, *rest[place:]]


def _attributive(side: Side, top: Unit, other: Side) -> Iterator[Rewrite]:
    """ "A dog that is brown" as "a brown dog"; "a wall made of stone" as "a stone wall"."""
    syntax, noun = side.syntax, side.syntax.heads[top.start]
    phrase = _among(side, syntax.subtree(top.start))
    if top.key == "in" or not (top.key == "be" or top.key in _LINKS):
        return
    kept = list(dropwhile(_only_links, phrase))
    if not kept or not any(
        unit.same_as(kept[-1]) and other.syntax.deps[unit.start] in PREMODIFIERS | {"conj"}
        for unit in other.units
    ):
        return
    rest = _without(side.units, phrase)
    places = {noun, *syntax.dependents(noun, "amod", "compound")}
    for place in (index for index, unit in enumerate(rest) if unit.start in places):
        yield "modifier before its noun", [*rest[:place], *kept, *rest[place:]]


def _only_links(unit: Unit) -> bool:
    return unit.role is Role.LIGHT or unit.key in _LINKS or unit.form in ("a", "an", "the")
