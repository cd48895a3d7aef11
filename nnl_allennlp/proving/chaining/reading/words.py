"""A sentence as the grammar sees it. The tagger's word counts as evidence, never as the verdict."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from nnl_allennlp.language.text.sentence import Sentence
from nnl_allennlp.language.text.words import join_words, spell_out
from nnl_allennlp.proving.chaining.reading.vocabulary import (
    AUXILIARIES,
    CLASSES,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    PRONOUNS,
    bases,
    is_known,
    verb_base,
)

_COMPOUND = re.compile(r"(every|some|any|no)(one|body|thing)")
_BEFORE_NOUNS = {"the", "a", "an", "every", "no", "'s", *PREPOSITIONS}
_SPLIT = {"whoever": "anyone who", "whatever": "anything that"}
_SAME = {"inside": "in"}
_PHRASES = sorted((phrase.split(" ") for listed in CLASSES.values() for phrase in listed), key=len)
_LONGEST_PHRASE = {phrase[0]: len(phrase) for phrase in _PHRASES}  # that each word opens


class Verbhood(IntEnum):
    """How good the evidence is that a word is a finite verb."""

    NONE = 0
    POSSIBLE = 1
    LIKELY = 2
    AUXILIARY = 3


class Word(NamedTuple):
    text: str
    form: str  # in lower case, and "" for a name that looks like a function word, as "May" does
    tag: str
    place: int
    verbhood: Verbhood = Verbhood.NONE

    @property
    def is_capital(self) -> bool:
        return self.text[:1].isupper()

    @property
    def is_function(self) -> bool:
        return self.form in FUNCTION_WORDS

    @property
    def key(self) -> str:
        """As it stands in a predicate."""
        return self.text if self.is_capital and self.place or not self.form else self.form

    def turned(self, form: str) -> Word:
        return Word(form, form, self.tag, self.place)


Words = tuple[Word, ...]


def forms(words: Words) -> list[str]:
    return [word.form for word in words]


def text_of(words: Words) -> str:
    return join_words(word.key for word in words)


def phrase_at(words: Words, *classes: str) -> tuple[str, Words] | None:
    """The class of the longest phrase that opens the words, and the words after it."""
    longest = _LONGEST_PHRASE.get(words[0].form, 0) if words else 0
    for end in range(min(len(words), longest), 0, -1):
        phrase = " ".join(forms(words[:end]))
        for name in classes:
            if phrase in CLASSES[name]:
                return name, words[end:]
    return None


def after(words: Words, name: str) -> Words | None:
    found = phrase_at(words, name)
    return found[1] if found else None


def has_phrase(words: Words, name: str) -> bool:
    return any(phrase_at(words[start : start + 3], name) for start in range(len(words)))


def has_verb(words: Words) -> bool:
    return any(word.verbhood for word in words[1:])


def reports(words: Words) -> bool:
    """Whether a verb such as "say" may hold what is around it at a distance."""
    return any(word.verbhood and verb_base(word.form) in CLASSES["reporting"] for word in words)


def trimmed(words: Words) -> Words:
    """Without the punctuation at either end."""
    kept = [n for n, word in enumerate(words) if word.text not in (",", ".", ";", "!")]
    return words[kept[0] : kept[-1] + 1] if kept else ()


def words_of(sentence: Sentence) -> Words:
    words = trimmed(tuple(Word(*token, place) for place, token in enumerate(_tokens(sentence))))
    blank = Word("", "", "", -1)
    neighbours = zip((blank, *words), words, (*words[1:], blank), strict=False)
    return tuple(word._replace(verbhood=_verbhood(a, word, b)) for a, word, b in neighbours)


def _tokens(sentence: Sentence) -> Iterator[tuple[str, str, str]]:
    texts, tags = _joined(sentence)
    is_first = True
    for number, (text, form, tag) in enumerate(zip(texts, spell_out(texts), tags, strict=True)):
        following = texts[number + 1] if number + 1 < len(texts) else ""
        if form == "'s" and tag == "VBZ" and texts[number - 1].lower() in (*PRONOUNS, "there"):
            text = form = "is"
        elif form == "'" and texts[number - 1].endswith("s"):
            text = form = "'s"
        elif text[0].isupper() and form in FUNCTION_WORDS and text != "I":
            is_subject = following in AUXILIARIES or following in ("and", "or", "'s")
            is_name = form in ("may", "will") or form == "a" and is_subject
            form = "" if is_name or not (is_first or text.isupper() and len(text) > 1) else form
        elif form != text.lower():
            text = form
        is_first = text == "."
        if form == "one" and number and texts[number - 1].lower() == "no" and following != "of":
            yield "person", "person", "NN"
            continue
        for piece in _SPLIT.get(form, form).split() or [""]:
            if compound := _COMPOUND.fullmatch(piece):
                noun = "thing" if compound[2] == "thing" else "person"
                yield from ((compound[1], compound[1], "DT"), (noun, noun, "NN"))
            else:
                yield text if piece == form else piece, _SAME.get(piece, piece), tag


def _joined(sentence: Sentence) -> tuple[list[str], list[str]]:
    """The tokens and their tags, with "part-time" as one."""
    texts: list[str] = []
    tags: list[str] = []
    written = str(sentence)
    for text, tag in zip(sentence.words, sentence.tags, strict=True):
        is_hyphen = text in ("-", "–") or bool(texts) and texts[-1].endswith(("-", "–"))
        if is_hyphen and texts and texts[-1] + text in written:
            texts[-1] += text
            tags[-1] = tag
        elif text.strip():
            texts.append(re.sub(r"(?<=\w)\.$", "", text.replace("’", "'")))  # "B." may end it
            tags.append(tag)
    return texts, tags


def _verbhood(before: Word, word: Word, following: Word) -> Verbhood:
    if word.form in AUXILIARIES and before.form not in ("the", "a", "to"):
        return Verbhood.AUXILIARY
    if word.is_capital or word.is_function or not word.form.isalpha() or not word.place:
        return Verbhood.NONE
    is_verb = bool(bases(word.form, "v"))
    if before.form in _BEFORE_NOUNS or not is_verb and is_known(word.form):
        return Verbhood.NONE
    is_placed = (
        before.form in PRONOUNS | CLASSES["relative"] | {"person", "thing", "never"}
        or before.is_capital and (before.place > 0 or before.tag == "NNP") and word.form[-1] in "sd"
        or following.form in DETERMINERS - {"that"} | PRONOUNS
        or following.is_capital and len(following.text) > 1
    )  # fmt: skip
    if word.tag in ("VB", "VBZ", "VBD", "VBP", "VBN") or is_verb and is_placed:
        return Verbhood.LIKELY
    return Verbhood.POSSIBLE
