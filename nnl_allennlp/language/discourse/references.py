"""The one resolver of references: whom a pronoun or a short name stands for.

It answers only where one phrase fits, and its answer is still a guess.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from nnl_allennlp.language.discourse.phrases import as_sentence, quantifiers_of, words_of
from nnl_allennlp.language.knowledge.sorts import sort_of
from nnl_allennlp.language.knowledge.wordnet_entries import look_up, names_a_person
from nnl_allennlp.language.parsing.clauses import finite_word
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax, syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.language.text.words import join_words
from nnl_allennlp.logic.doubts import Doubt

REACH = 3  # sentences that a pronoun may look back
GUESSED_REFERENCE = "guessed reference"

_PRONOUNS = {row["word"]: row for row in read_table("referring_words")}
GENDERS = {w: row["gender"] for row in read_table("genders") for w in row["words"].split("|")}
_PRONOUN = re.compile(rf"\b(?:{'|'.join(_PRONOUNS)})\b", re.IGNORECASE)
_NAME = re.compile(r"\b[A-Z][\w-]+(?: (?:(?:of|and|for) )?[A-Z][\w-]+)+")
_PLACES = ("in", "at", "on", "from", "near")


@dataclass(frozen=True, slots=True)
class Reference:
    """A `sentence` with `new` for `old`, on the strength of the sentence at `antecedent`."""

    sentence: str
    old: str
    new: str
    antecedent: int

    @property
    def assumption(self) -> str:
        return f"“{self.old}” stands for “{self.new}”."

    @property
    def doubt(self) -> Doubt:
        return Doubt(GUESSED_REFERENCE, f"“{self.old}” may stand for something else.")


def has_pronoun(text: str) -> bool:
    return bool(_PRONOUN.search(text))


def opens_with_pronoun(text: str) -> bool:
    return bool(_PRONOUN.match(text))


def resolve_pronoun(context: Sequence[MarkedSentence]) -> Reference | None:
    """The last sentence, with its first pronoun replaced by the one phrase that agrees with it.

    After "Bob met Ann.", "She left." becomes "Ann left.". After "Bob met Tom.", "He left." stays.
    """
    marked = context[-1]
    syntax = syntax_of(marked.sentence)
    if '"' in syntax.forms or (token := next(referring_pronouns(syntax), None)) is None:
        return None
    pronoun = _PRONOUNS[syntax.forms[token]]
    for position in reversed(range(len(context))):
        earlier = context[position]
        parse = syntax_of(earlier.sentence)
        end = token if position == len(context) - 1 else len(parse)
        nouns = [n for n in range(end) if _is_prominent(parse, n) and _agrees(parse, n, pronoun)]
        if not nouns or _keeps_the_topic(parse, end, pronoun):
            continue
        if len(nouns) > 1 or not (name := _name(earlier, parse, nouns[0])):
            return None
        if pronoun["kind"] == "possessive":
            name.append("'" if name[-1].endswith("s") else "'s")
        sentence = as_sentence([*marked.words[:token], *name, *marked.words[token + 1 :]])
        return Reference(sentence, marked.words[token], join_words(name), position)
    return None


def referring_pronouns(syntax: Syntax) -> Iterator[int]:
    """The subjects and possessors that stand for something named before."""
    for token, form in enumerate(syntax.forms):
        is_placed = syntax.deps[token] in (*SUBJECTS, "poss")
        if form in _PRONOUNS and is_placed and not is_dummy(syntax, token):
            yield token


def is_dummy(syntax: Syntax, token: int) -> bool:
    """Whether it is an "it" that speaks of nothing: "It rained", "It is clear that we left"."""
    verb = syntax.heads[token]
    if syntax.forms[token] != "it" or syntax.deps[token] not in SUBJECTS:
        return False
    is_weather = sort_of(syntax.lemmas[verb], "v") == "weather"
    return is_weather or any(clause > verb for clause in syntax.dependents(verb, "ccomp", "xcomp"))


def _keeps_the_topic(syntax: Syntax, end: int, pronoun: Mapping[str, str]) -> bool:
    """Whether a sentence opens with a like pronoun, so that both look further back."""
    opening = _PRONOUNS.get(syntax.form(0)) if end else None
    if opening is None or opening["kind"] != "subject" or is_dummy(syntax, 0):
        return False
    return opening["refers_to"] == pronoun["refers_to"]


def _is_prominent(syntax: Syntax, noun: int) -> bool:
    """A subject, a heading's noun, an object with an article, or a name that is no place."""
    dep, tag = syntax.deps[noun], syntax.tags[noun]
    if not tag.startswith("NN"):
        return False
    if dep in (*SUBJECTS, "ROOT"):
        return True
    if tag.startswith("NNP") and not syntax.dependents(noun, "nummod"):  # "50 GB" is no name
        is_place = dep == "pobj" and syntax.forms[syntax.heads[noun]] in _PLACES
        is_time = dep == "npadvmod" and sort_of(syntax.lemmas[noun], "n") == "time"
        return dep in ("dobj", "dative", "pobj", "npadvmod") and not (is_place or is_time)
    return dep == "dobj" and bool(syntax.dependents(noun, "det", "poss"))


def _agrees(syntax: Syntax, noun: int, pronoun: Mapping[str, str]) -> bool:
    if is_plural(syntax, noun) != (pronoun["number"] == "plural"):
        return False
    wanted = pronoun["refers_to"]
    if wanted == "any":
        return True
    if gender := _gender_of(syntax, noun):
        return gender == wanted
    lemma = syntax.lemmas[noun]
    is_bare = syntax.tags[noun] == "NN" and not syntax.children[noun]  # so "Starter" is a name
    if syntax.tags[noun].startswith("NNP") or look_up(lemma, "n") is None:
        return True
    if is_bare and names_a_person(lemma):
        return True
    return (names_a_person(lemma) or lemma == "person") == (wanted != "thing")


def is_plural(syntax: Syntax, noun: int) -> bool:
    """Of a subject, its verb may know best: "Brindle Tools makes shears" is singular."""
    finite = finite_word(syntax, syntax.heads[noun]) if syntax.deps[noun] in SUBJECTS else None
    if finite is not None and syntax.tags[finite] == "VBZ":
        return False
    is_several = syntax.tags[noun].endswith("S") or syntax.forms[noun] in ("%", "percent")
    return is_several or bool(syntax.dependents(noun, "conj"))


def _gender_of(syntax: Syntax, noun: int) -> str:
    """That of a common noun, or of the title or first name that opens a name."""
    is_name = syntax.tags[noun] == "NNP"
    first = min([noun, *syntax.dependents(noun, "compound")]) if is_name else noun
    return GENDERS.get(syntax.forms[first], "")


def _name(marked: MarkedSentence, syntax: Syntax, noun: int) -> list[str]:
    """How to speak of a noun phrase again. "No doctor" and "few doctors" name nobody."""
    words = words_of(marked, syntax.noun_phrase(noun))
    if quantifiers_of(marked, syntax, noun) <= {"definite"}:
        return words
    is_introduced = words[0] in ("a", "an") and marked.signatures[noun].polarity == "up"
    return ["the", *words[1:]] if is_introduced else []


def resolve_name(sentences: Sequence[str], position: int, claim: str) -> Reference | None:
    """A sentence with the claim's full name for a surname, a first name or an acronym."""
    sentence = sentences[position]
    for name in _names(claim):
        words = name.split()
        for short in (words[-1], words[0], "".join(w[0] for w in words if w[0].isupper())):
            alone = re.compile(rf"\b{short}\b")
            is_part = any(alone.search(other) for other in _names(sentence))
            if alone.search(sentence) and not is_part and name not in sentence:
                bearers = _bearers(sentences[:position], short, name)
                if list(bearers) == [name]:
                    return Reference(alone.sub(name, sentence, 1), short, name, bearers[name])
    return None


def _bearers(sentences: Sequence[str], short: str, name: str) -> dict[str, int]:
    """The full names that a short one may stand for, each with the last sentence that has it."""
    return {
        other: position
        for position, sentence in enumerate(sentences)
        if short in sentence
        for other in _names(sentence)
        if other == name or short in other.split()
    }


def _names(text: str) -> list[str]:
    names = (name.removeprefix("The ") for name in _NAME.findall(text))
    return [name for name in names if " " in name]
