"""Mends the slips of a statistical parser that most often spoil a quantifier's scope.

It loses track of nested relative clauses ("every dog that no cat saw ran"), and it takes a verb
for a noun ("every dog barks"). A sentence made only of noun phrases, prepositions, verbs and
relative clauses has one reading under a stack, so that reading replaces a parse that differs.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from nnl_allennlp.language.parsing.chunks import RELATIVES, Chunk, chunk
from nnl_allennlp.language.text.sentence import Sentence
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.language.text.words import spell_out

_LONGEST = 60
_LONGEST_RETAGGED = 16
_PASTS_LIKE_NOUNS = word_class("past like a noun")
_PLAIN_OPENINGS = word_class("caption opening")


class Parse(NamedTuple):
    tags: Sequence[str]
    deps: Sequence[str]
    heads: Sequence[int]


@dataclass
class _Clause:
    antecedent: int | None = None
    pronoun: int | None = None
    subject: int | None = None
    verb: int | None = None


def repaired(sentence: Sentence) -> Sentence:
    """The sentence with its parse mended. Polarity, trees and edits all read this one."""
    if sentence.is_repaired:
        return sentence
    tags, deps, heads = repair(spell_out(sentence.words), sentence)
    columns = sentence.words, sentence.lemmas, tuple(tags), tuple(deps), tuple(heads)
    return Sentence(*columns, sentence.text, is_repaired=True)


def repair(forms: list[str], sentence: Sentence) -> Parse:
    parse = _seat_names(forms, _reparse(forms, sentence))
    return _raise_who(forms, parse) if "who" in forms else parse


def _seat_names(forms: list[str], parse: Parse) -> Parse:
    """A name beside a verb is its subject or its object: "Bob dances", "Ann married Bob"."""
    tags, deps, heads = list(parse.tags), list(parse.deps), parse.heads
    for name, verb in enumerate(heads):
        if tags[name] != "NNP" or abs(name - verb) != 1 or forms[name].endswith("day"):
            continue
        beside = {deps[token] for token, head in enumerate(heads) if head == verb != token}
        is_verb = tags[verb] in ("VBZ", "VBD") or (
            tags[verb] == "NNS" and beside & {"mark", "advcl"}
        )
        if is_verb and name < verb and deps[name] in ("compound", "npadvmod"):
            if not beside & {"nsubj", "nsubjpass", "det"}:
                deps[name], tags[verb] = "nsubj", "VBD" if tags[verb] == "VBD" else "VBZ"
        elif tags[verb].startswith("VB") and deps[name] == "npadvmod" and "dobj" not in beside:
            deps[name] = "dobj" if name > verb else deps[name]
    return Parse(tags, deps, heads)


def _raise_who(forms: list[str], parse: Parse) -> Parse:
    """In "a man in the house who sings", "who" is the man and not the place."""
    heads = list(parse.heads)
    for token, form in enumerate(forms):
        verb = heads[token]
        place = heads[verb]
        owner = heads[heads[place]]
        if (
            (form, parse.deps[verb], parse.deps[place]) == ("who", "relcl", "pobj")
            and forms[heads[place]] in word_class("place preposition")
            and parse.tags[owner].startswith("NN")
        ):
            heads[verb] = owner
    return parse._replace(heads=heads)


def _reparse(forms: list[str], sentence: Sentence) -> Parse:
    given = Parse(sentence.tags, sentence.deps, sentence.heads)
    if not 1 < len(forms) <= _LONGEST:
        return given
    roots = [token for token, dep in enumerate(given.deps) if dep == "ROOT"]
    has_verb = len(roots) == 1 and given.tags[roots[0]].startswith(("VB", "MD"))
    if has_verb and RELATIVES.isdisjoint(forms):
        return given
    for tags in _taggings(forms, sentence):
        chunks = chunk(forms, tags, sentence.lemmas)
        if chunks and (parse := _attach(chunks, tags, sentence.tags)):
            agrees = list(tags) == list(given.tags) and _skeleton(parse) == _skeleton(given)
            return given if agrees else parse
    return given


def _skeleton(parse: Parse) -> list[tuple[int, int]]:
    """Where the clauses, subjects and objects hang."""
    kinds = ("ROOT", "relcl", "nsubj", "nsubjpass", "expl", "dobj", "attr")
    return [
        (token, parse.heads[token])
        for token, dep in enumerate(parse.deps)
        if dep in kinds and parse.tags[token] not in ("WP", "WDT")
    ]


def _taggings(forms: list[str], sentence: Sentence) -> Iterator[Sequence[str]]:
    """The tagger's tags, then the same with one or two words read as verbs."""
    tags = sentence.tags
    yield tags
    if len(forms) > _LONGEST_RETAGGED:
        return
    # "A man in tennis shoes" is a caption, not a sentence about a man who shoes.
    may_be_caption = forms[0] in _PLAIN_OPENINGS or (
        tags[0] in ("JJ", "NN", "NNP", "NNS") and RELATIVES.isdisjoint(forms)
    )
    suspects = [
        token
        for token in range(1, len(forms))
        if tags[token] in ("NN", "NNS", "NNP")
        or forms[token] == "like"
        or forms[token][-2:] == "ed"
        if tags[token - 1].startswith(("NN", "VB", "W", "RB", "RP")) or tags[token - 1] == "IN"
        if not may_be_caption or forms[token + 1 : token + 2] in (["a"], ["an"], ["the"])
    ]
    for count in (1, 2):
        for verbs in combinations(suspects, count):
            yield [_verb_tag(forms[t]) if t in verbs else tag for t, tag in enumerate(tags)]


def _verb_tag(form: str) -> str:
    if form.endswith("ed") or form in _PASTS_LIKE_NOUNS:
        return "VBD"
    return "VBZ" if form.endswith("s") else "VBP"


def _attach(chunks: list[Chunk], tags: Sequence[str], original: Sequence[str]) -> Parse | None:
    """Each verb closes the innermost clause that lacks one. None if the sentence doesn't fit."""
    deps, heads = ["punct"] * len(tags), [-1] * len(tags)

    def link(token: int, dep: str, head: int) -> None:
        deps[token], heads[token] = dep, head

    main = _Clause()
    stack, previous = [main], None
    for current in chunks:
        for token, dep in current.dependents:
            link(token, dep, current.head)
        after = previous.kind if previous else ""
        clause = stack[-1]
        if current.kind == "verb":
            while stack and stack[-1].verb is not None:
                stack.pop()
            if not stack or not _close(stack[-1], current.head, tags, original):
                return None
            clause = stack[-1]
            passive = any(dep == "auxpass" for _, dep in current.dependents)
            if clause.subject is not None:
                link(clause.subject, "nsubjpass" if passive else "nsubj", current.head)
            if clause.pronoun is not None and clause.antecedent is not None:
                link(clause.pronoun, "nsubj" if clause.subject is None else "dobj", current.head)
                link(current.head, "relcl", clause.antecedent)
            else:
                link(current.head, "ROOT", current.head)
        elif previous and current.kind == "relative" and after == "noun":
            stack.append(_Clause(previous.head, current.head))
        elif previous and current.kind == "preposition" and after == "noun":
            link(current.head, "prep", previous.head)
        elif previous and current.kind == "noun" and after == "preposition":
            link(current.head, "pobj", previous.head)
        elif current.kind == "noun" and clause.verb is None and clause.subject is None:
            clause.subject = current.head
        elif clause.verb is not None and current.kind in ("preposition", "adverb", "adjective"):
            dep = {"preposition": "prep", "adverb": "advmod", "adjective": "acomp"}[current.kind]
            link(current.head, dep, clause.verb)
        elif clause.verb is not None and current.kind == "noun" and after != "noun":
            link(current.head, "dobj", clause.verb)
        else:
            return None
        previous = current
    if main.verb is None or any(clause.verb is None for clause in stack):
        return None
    return Parse(tags, deps, [main.verb if head < 0 else head for head in heads])


def _close(clause: _Clause, verb: int, tags: Sequence[str], original: Sequence[str]) -> bool:
    """Give a clause its verb, if it has a subject, and a retagged verb agrees with it."""
    subject = clause.antecedent if clause.subject is None else clause.subject
    clause.verb = verb
    if subject is None:
        return False
    if tags[verb] == original[verb] or tags[verb] == "VBD":
        return True
    return (tags[subject] in ("NNS", "NNPS")) == (tags[verb] == "VBP")
