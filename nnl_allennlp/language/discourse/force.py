"""What a setting does to the sentences in it, and the classes of words that tell."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from functools import lru_cache

from nnl_allennlp.language.knowledge.wordnet_entries import CACHED_TERMS, look_up
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.tables import read_table

_ROWS = read_table("setting_words")
_WORDS = {row["class"]: frozenset(row["words"].split("|")) for row in _ROWS}
_PHRASAL = {word for words in _WORDS.values() for word in words if " " in word}
_KINDS = {kind: row["class"] for row in _ROWS for kind in row["kinds"].split("|") if kind}
_PARTS_OF_SPEECH = {"NN": "n", "VB": "v"}
_NEGATIVE = frozenset(
    {"not", "never", "no", "none", "nothing", "nobody", "neither", "cannot", "hardly", "non"}
)


class Force(Enum):
    """The value is the kind of the doubt that such a setting raises."""

    PLAIN = ""
    UNKNOWN = "unknown setting"
    QUOTED = "quoted setting"
    SUPPOSED = "supposed setting"
    COMMENTED = "commented setting"
    CONDITIONAL = "conditional setting"
    DENIED = "denied setting"


def strongest(forces: Iterable[Force]) -> Force:
    return max(forces, key=list(Force).index, default=Force.PLAIN)


def setting_words(*names: str) -> frozenset[str]:
    """The words that `setting_words.tsv` lists in any of these classes."""
    return frozenset().union(*(_WORDS[name] for name in names))


def classes_of(syntax: Syntax, tokens: Iterable[int]) -> set[str]:
    """The classes of these words, by the table or by WordNet: "canard" is a `falsehood`."""
    return {
        name
        for token in tokens
        for name in _classes(syntax.forms[token], _lemma(syntax, token), syntax.tags[token][:2])
        if name != "falsehood" or not _is_of_things(syntax, token)
    }


def is_negated(syntax: Syntax, tokens: Iterable[int]) -> bool:
    """Whether an odd number of these words negate. The "No," of an answer does not."""
    negators = [t for t in tokens if syntax.forms[t] in _NEGATIVE and syntax.form(t + 1) != ","]
    return sum(syntax.form(token + 1) != "only" for token in negators) % 2 == 1


def _lemma(syntax: Syntax, token: int) -> str:
    """With its particle, if the table lists the two together: "take back"."""
    after = [t for t in syntax.dependents(token, "prt", "advmod", "prep") if t > token]
    phrasal = (f"{syntax.lemmas[token]} {syntax.forms[particle]}" for particle in after)
    return next((verb for verb in phrasal if verb in _PHRASAL), syntax.lemmas[token])


@lru_cache(maxsize=CACHED_TERMS)
def _classes(form: str, lemma: str, tag: str) -> frozenset[str]:
    spellings = {form, lemma, form.removesuffix("s") if tag == "NN" else form}  # names keep an s
    listed = {name for name, words in _WORDS.items() if not spellings.isdisjoint(words)}
    if listed or tag not in _PARTS_OF_SPEECH or not lemma.isalpha():
        return frozenset(listed)
    entry = look_up(lemma, _PARTS_OF_SPEECH[tag])
    ranks = {**entry.ancestors, **entry.senses} if entry else {}
    return frozenset(name for kind, name in _KINDS.items() if ranks.get(kind) == 0)


def _is_of_things(syntax: Syntax, token: int) -> bool:
    """Tells "It lies on the coast" from "He lies", and "made up of tin" from "made up"."""
    if syntax.lemmas[token] == "make":
        objects = [t for t in syntax.dependents(token, "dobj") if syntax.tags[t].startswith("NN")]
        return (
            bool(syntax.dependents(token, "prep"))
            or "hearsay" not in classes_of(syntax, objects)
            and bool(objects)
        )
    is_verb = syntax.lemmas[token] == "lie" and syntax.is_verb(token)
    is_placed = bool(syntax.dependents(token, "prep", "advmod", "prt", "acomp"))
    return is_verb and is_placed and syntax.forms[token] != "lied"
