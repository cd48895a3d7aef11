"""Says whom a pronoun or a short name stands for, where the sentences before it make that plain."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from nnl_allennlp.language.knowledge.wordnet_entries import look_up
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax, syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.language.text.words import join_words
from nnl_allennlp.proving.planning.wording import as_sentence
from nnl_allennlp.proving.premises.phrases import determiners_of, words_of

REACH = 3  # sentences that a pronoun may look back

_PRONOUNS = {row["word"]: row for row in read_table("referring_words")}
_PRONOUN = re.compile(rf"\b(?:{'|'.join(_PRONOUNS)})\b", re.IGNORECASE)
_NAME = re.compile(r"\b[A-Z][\w-]+(?: (?:(?:of|and|for) )?[A-Z][\w-]+)+")
_PLACES = ("in", "at", "on", "from", "near")


class Reference(NamedTuple):
    """A `sentence` with `new` for `old`, on the strength of the sentence at `antecedent`."""

    sentence: str
    old: str
    new: str
    antecedent: int
    probability: float = 0.9

    @property
    def assumption(self) -> str:
        return f"“{self.old}” stands for “{self.new}”."

    @property
    def doubt(self) -> str:
        return f"“{self.old}” may stand for something else."


def has_pronoun(text: str) -> bool:
    return bool(_PRONOUN.search(text))


def opens_with_pronoun(text: str) -> bool:
    return bool(_PRONOUN.match(text))


def resolve_pronoun(context: Sequence[MarkedSentence]) -> Reference | None:
    """The last sentence, with its first pronoun replaced by the one phrase that agrees with it."""
    marked = context[-1]
    syntax = syntax_of(marked.sentence)
    if '"' in syntax.forms or (token := next(_pronouns(syntax), None)) is None:
        return None
    pronoun = _PRONOUNS[syntax.forms[token]]
    for position in reversed(range(len(context))):
        earlier = context[position]
        parse = syntax_of(earlier.sentence)
        end = token if earlier is marked else len(parse)
        nouns = [n for n in range(end) if _is_prominent(parse, n) and _agrees(parse, n, pronoun)]
        if not nouns:
            continue
        if len(nouns) > 1 or not (name := _name(earlier, parse, nouns[0])):
            return None
        new = name + ["'" if name[-1].endswith("s") else "'s"] * (pronoun["kind"] == "possessive")
        sentence = as_sentence([*marked.words[:token], *new, *marked.words[token + 1 :]])
        return Reference(sentence, marked.words[token], join_words(new), position)
    return None


def _pronouns(syntax: Syntax) -> Iterator[int]:
    for token, form in enumerate(syntax.forms):
        # "It is clear that ..." and "It is hard to ..." speak of nothing.
        is_empty = form == "it" and syntax.dependents(syntax.heads[token], "ccomp", "xcomp")
        if form in _PRONOUNS and syntax.deps[token] in (*SUBJECTS, "poss") and not is_empty:
            yield token


def _is_prominent(syntax: Syntax, noun: int) -> bool:
    """A subject, an object with an article, or a name that is no place."""
    dep, tag = syntax.deps[noun], syntax.tags[noun]
    if tag.startswith("NNP"):
        is_place = dep == "pobj" and syntax.forms[syntax.heads[noun]] in _PLACES
        return dep in (*SUBJECTS, "dobj", "dative", "pobj") and not is_place
    is_object = dep == "dobj" and bool(syntax.dependents(noun, "det", "poss"))
    return tag.startswith("NN") and (dep in SUBJECTS or is_object)


def _agrees(syntax: Syntax, noun: int, pronoun: Mapping[str, str]) -> bool:
    is_plural = syntax.tags[noun].endswith("S") or syntax.forms[noun] in ("%", "percent")
    is_plural = is_plural or bool(syntax.dependents(noun, "conj"))
    if is_plural != (pronoun["number"] == "plural"):
        return False
    entry = None if syntax.tags[noun] == "NNP" else look_up(syntax.lemmas[noun], "n")
    if entry is None or pronoun["refers_to"] == "any":
        return True
    return (entry.ancestors.get("person.n.01") == 0 or syntax.lemmas[noun] == "person") == (
        pronoun["refers_to"] == "person"
    )


def _name(marked: MarkedSentence, syntax: Syntax, noun: int) -> list[str]:
    """How to speak of a noun phrase again. "No doctor" and "few doctors" name nobody."""
    meanings = determiners_of(marked, syntax, noun)
    words = words_of(marked, syntax.noun_phrase(noun))
    if meanings <= {"definite"}:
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
                bearers = {
                    other: index
                    for index, earlier in enumerate(sentences[:position])
                    if short in earlier
                    for other in _names(earlier)
                    if other == name or short in other.split()
                }
                if list(bearers) == [name]:
                    return Reference(alone.sub(name, sentence, 1), short, name, bearers[name])
    return None


def _names(text: str) -> list[str]:
    names = (name.removeprefix("The ") for name in _NAME.findall(text))
    return [name for name in names if " " in name]
