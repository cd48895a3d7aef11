"""Idioms and titles, inside which no edit is sure: "[red] tape", "War [and Peace]"."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.sorts import sort_of, sorts_of
from nnl_allennlp.language.knowledge.wordnet import is_common_word, is_set_phrase
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.tables import read_table, word_class
from nnl_allennlp.language.text.words import join_words
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.proving.rules.case import Phrase

_LONGEST_IDIOM = 8  # words
_JOINING = ("IN", "DT", "CC", "TO", "POS", "HYPH")  # what a title leaves in lower case


def fixed_phrase_doubts(phrase: Phrase, is_dropped: bool) -> Iterator[Doubt]:
    syntax, tokens = phrase.side.syntax, phrase.tokens
    for idiom, term in _idioms_around(syntax, min(tokens), max(tokens)):
        # WordNet's set phrases include "at night" and "hot dog", which may go or change whole.
        if not tokens.issuperset(idiom) or (not term and is_dropped and min(tokens) == idiom[0]):
            kind = DoubtKind.SENSE if term and _is_of_its_heads_sort(term) else DoubtKind.IDIOM
            yield kind(f"“{_text(syntax, idiom)}” may have a meaning of its own.")
            break
    title = _title_around(syntax, min(tokens), max(tokens))
    if title and not tokens.issuperset(title):
        yield DoubtKind.TITLE(f"“{_text(syntax, title)}” may be a title, a name or a quotation.")


def is_stuff_of_idioms(noun: str) -> bool:
    """Whether idioms are made of it, as of "hat" and "ball". Then there may be more of them."""
    return noun in _words_after_articles()


@cache
def _words_after_articles() -> frozenset[str]:
    pairs = (pair for idiom in _listed_idioms() for pair in pairwise(idiom.split()))
    return frozenset(noun for before, noun in pairs if before in ("the", "'s"))


def _text(syntax: Syntax, span: range) -> str:
    return join_words(syntax.words[span.start : span.stop])


@cache
def _listed_idioms() -> frozenset[str]:
    return frozenset(row["idiom"].replace("'s ", " 's ") for row in read_table("idioms"))


@cache
def _opening_words() -> frozenset[str]:
    return frozenset(idiom.partition(" ")[0] for idiom in _listed_idioms())


def _idioms_around(syntax: Syntax, first: int, last: int) -> Iterator[tuple[range, str]]:
    """The idioms that overlap some tokens, each with WordNet's term unless our table lists it."""
    forms = [
        "one 's" if tag == "PRP$" else form
        for form, tag in zip(syntax.forms, syntax.tags, strict=True)
    ]
    for start in range(max(0, first - _LONGEST_IDIOM + 1), last + 1):
        openings = dict.fromkeys((forms[start], syntax.lemmas[start]))
        may_be_listed = any(word.partition(" ")[0] in _opening_words() for word in openings)
        for end in range(max(start + 1, first), min(start + _LONGEST_IDIOM, len(syntax))):
            has_noun = syntax.tags[end].startswith("NN")
            if not (may_be_listed or has_noun):
                continue
            middle = [form for form in forms[start + 1 : end] if form != "-"]
            endings = dict.fromkeys((forms[end], syntax.lemmas[end]))
            for words in (" ".join((one, *middle, other)) for one in openings for other in endings):
                if words in _listed_idioms():
                    yield range(start, end + 1), ""
                elif has_noun and is_set_phrase(term := words.replace(" '", "'").replace(" ", "_")):
                    yield range(start, end + 1), term


def _is_of_its_heads_sort(term: str) -> bool:
    """Paper money is at least a possession, as money is. Red tape is no artefact, as tape is."""
    return sort_of(term, "n") in sorts_of(term.rpartition("_")[2], "n")


def _title_around(syntax: Syntax, first: int, last: int) -> range | None:
    """The quotation, or the run of capitalised words, that some tokens lie in."""
    marks = [token for token, form in enumerate(syntax.forms) if form == '"']
    for opening, closing in zip(marks[::2], marks[1::2], strict=False):
        if opening < first and last < closing:
            return range(opening + 1, closing)
    capitals = [t for t in range(first, last + 1) if _is_capitalised(syntax, t)]
    if not capitals:
        return None
    start, end = _run_end(syntax, capitals[0], -1), _run_end(syntax, capitals[0], 1)
    return range(start, end + 1) if start < end and _is_one_name(syntax, start, end) else None


def _is_capitalised(syntax: Syntax, token: int) -> bool:
    is_initial = token == 0 and not syntax.tags[0].startswith("NNP")
    return syntax.words[token][0].isupper() and not is_initial and syntax.words[token] != "I"


def _run_end(syntax: Syntax, token: int, step: int) -> int:
    end = token
    while 0 <= (token := token + step) < len(syntax):
        if _is_capitalised(syntax, token):
            end = token
        elif syntax.tags[token] not in _JOINING:
            break
    return end


def _is_one_name(syntax: Syntax, start: int, end: int) -> bool:
    """ "Pride and Prejudice" is one. "Ann and Bob" and "Ann in Rome" are two."""
    joining = {syntax.forms[t] for t in range(start, end) if not _is_capitalised(syntax, t)}
    if joining <= {"of", "the", "&", "-"}:
        return True
    before = {syntax.lemmas[token] for token in range(max(0, start - 2), start)}
    is_singular = "and" in joining and syntax.tags[end + 1 : end + 2] == ("VBZ",)
    if is_singular or before & word_class("word before a title"):
        return True
    capitalised = (token for token in range(start, end + 1) if _is_capitalised(syntax, token))
    first, *others = (is_common_word(syntax.forms[token]) for token in capitalised)
    if "and" in joining:  # no one's name is a plural
        return all(others) or syntax.tags[start] in ("NNPS", "NNS")
    return first or all(others)
