"""What kind of thing a name stands for: "everyone" covers Ann, and "every city" covers Rome."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

from nnl_allennlp.language.knowledge.wordnet_entries import PLACES, look_up
from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.logic.first_order.formulas import Term, implies, is_constant, is_name, parts_of
from nnl_allennlp.proving.chaining.background import (
    UNMENTIONED,
    Given,
    facts_in,
    for_all,
    patterns_in,
)
from nnl_allennlp.proving.chaining.reading.notes import COMMON, FORM, GRANTED, being
from nnl_allennlp.proving.chaining.reading.reader import Reading

_PEOPLE = "noun.person"
_REASON = "This is the kind of thing that the words usually name."
_DOUBT = "No premise says so."
_PLACES_IN_A_LIST = 1 / 4  # WordNet knows few towns, and many first names are also places


def _place(name: str) -> list[str]:
    """The kinds that a place belongs to and the regions that hold it; nothing if it is no place."""
    key = name.lower().replace(" ", "_")
    senses = open_wordnet().synsets(key, "n")
    entry = look_up(key, "n")
    if (
        not entry
        or not senses
        or senses[0].lexname() != PLACES
        or not senses[0].instance_hypernyms()
    ):
        return []
    return [sense for sense, rank in entry.ancestors.items() if rank == 0]


def _is_among(noun: str, senses: Sequence[str]) -> bool:
    entry = look_up(noun.replace(" ", "_"), "n")
    return bool(entry and any(entry.senses.get(sense, 9) <= 1 for sense in senses))


def overlap(one: Term, other: Term) -> bool:
    """Whether two names may stand for the same, or one for a part of the other."""
    ours, theirs = set(one.lower().split()), set(other.lower().split())
    if not (is_name(one) and is_name(other)):
        return ours - {"the"} <= theirs or theirs - {"the"} <= ours
    is_short_form = (ours <= theirs or theirs <= ours) and not (_place(one) and _place(other))
    return is_short_form or _is_among(other, _place(one)) or _is_among(one, _place(other))


def of_kinds(premises: Sequence[Reading], hypothesis: Reading) -> Iterator[Given]:
    readings = [*premises, hypothesis]
    nouns = [p[1].removeprefix("present be ") for p in patterns_in(readings) if len(p) == 3]
    objects = defaultdict(list)
    for number, reading in enumerate(readings):
        premise = number if number < len(premises) else None
        facts = facts_in([reading])
        subjects = [fact[2] for fact in facts]
        subjects += [part[2] for part in parts_of(reading.formula) if part[0] == "degree"]
        for subject in dict.fromkeys(filter(is_constant, subjects)) if "person" in nouns else ():
            doubt = _doubt_as_person(subject, readings)
            if doubt is not None:
                is_new = premise is None and not is_name(subject)
                doubt = UNMENTIONED if is_new else doubt
                yield Given(being("person", subject), _REASON, doubt, premise)
        for fact in facts:
            for slot, name in enumerate(fact[3:]):
                objects[fact[1], slot].append(name)
            for name in filter(is_name, fact[2:]):
                kinds = _place(name)
                for noun in nouns if kinds else ():
                    if noun != "person" and _is_among(noun, kinds):
                        yield Given(being(noun, name), _REASON, "", premise)
    if "person" in nouns:
        for noun in ("human", "human being"):
            for pair in (
                permutations((being(noun, "?a"), being("person", "?a"))) if noun in nouns else ()
            ):
                yield Given(for_all(implies(*pair)), "People are taken to be humans.")
    broad = [kind for kind in ("person", "place") if kind in nouns]
    for terms in objects.values() if broad else ():
        names = list(filter(is_name, terms))
        if names and not all(map(is_constant, terms)):  # "has met Ann", beside "has met everyone"
            share = sum(bool(_place(name)) for name in names) / len(names)
            kind = broad[share > _PLACES_IN_A_LIST] if len(broad) == 2 else broad[0]
            yield from (Given(being(kind, name), _REASON, _DOUBT) for name in names)


def _doubt_as_person(term: Term, readings: Sequence[Reading]) -> str | None:
    """None if it is plainly no person. A story may call an animal "someone"."""
    forms = {key for r in readings for key, form in r.noted(FORM) if form.startswith(("a ", "an "))}
    stated = [reading.formula for reading in readings[:-1] if reading.formula[0] in ("is", "and")]
    granted = [formula for reading in readings for formula in reading.noted(GRANTED)]
    heads = [
        part[1].split()[-1]
        for formula in (*granted, *stated)
        for part in (formula[1:] if formula[0] == "and" else [formula])
        if part[0] == "is" and part[2:] == (term,) and part[1].removeprefix("present ") in forms
    ]
    files = [[sense.lexname() for sense in open_wordnet().synsets(head, "n")] for head in heads]
    if any(found[:1] == [_PEOPLE] for found in files) or term in ("i", "you", "he", "she"):
        return ""
    if heads and is_name(term):
        return None
    if not is_name(term):
        return _DOUBT if any({_PEOPLE, "noun.animal"} & set(f[:2]) for f in files) else None
    is_common = any(term in reading.noted(COMMON) for reading in readings)
    return _DOUBT if is_common or _place(term) or term.isupper() else ""
