"""Words beside an edit that may bear on it: "only", "may", "first", a figure.

"Ann only eats [raw] fish" does not say that she only eats fish, though each link is upward.
"""

from __future__ import annotations

from collections.abc import Iterator

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.grants import Grant, Use, grant, is_granted, is_warning
from nnl_allennlp.language.knowledge.sorts import is_tangible, sort_of
from nnl_allennlp.language.knowledge.wordnet import adjective_of
from nnl_allennlp.language.parsing.clauses import (
    ancestors,
    determiners_of,
    is_set_off,
    marks_of,
    verb_above,
)
from nnl_allennlp.language.parsing.genres import Genre, genre_of
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.language.text.words import join_words
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.licences import LICENCES, Licence
from nnl_allennlp.proving.rules.case import Phrase
from nnl_allennlp.proving.rules.descriptions import description_grant


def beside_a_verb(phrase: Phrase, verb: int) -> Iterator[Grant]:
    """What the other dependents of a verb or an adjective above the edit grant."""
    side, syntax = phrase.side, phrase.side.syntax
    path = set(ancestors(syntax, phrase.head)) | phrase.tokens
    for word in (child for child in syntax.children[verb] if child not in path):
        if syntax.tags[word] == "MD" and word < phrase.head:
            yield _modal(phrase, verb, word)
        elif syntax.deps[word] == "advmod" and word not in marks_of(syntax, verb):
            yield from _adverb(phrase, word)
        elif syntax.deps[word] in SUBJECTS and "alone" in map(syntax.form, syntax.subtree(word)):
            yield DoubtKind.COMPARISON("“Alone” may bear on the very words that change.")
        elif syntax.deps[word] in ("prep", "npadvmod", "dobj", "attr"):
            yield from _ranking(phrase, word)
        elif "because" in map(syntax.form, marks_of(syntax, word)) and not is_set_off(syntax, word):
            yield DoubtKind.SCOPE("The reason may be for the very words that change.")
    compared = [
        w
        for w in (verb, *syntax.dependents(verb, "acomp", "advmod"))
        if not side.has_operator_at(w)
    ]
    is_standard = any(scope.operator == "than" for scope in side.marked.scopes_over(phrase.head))
    if not is_standard and any(syntax.tags[word] in ("JJR", "RBR") for word in compared):
        yield DoubtKind.COMPARISON("The change may alter what is compared.")


def _modal(phrase: Phrase, verb: int, modal: int) -> Grant:
    side = phrase.side
    if genre_of(side.syntax, verb) is not Genre.POSSIBILITY:
        return LICENCES["obligation or future"]
    if side.is_denied(phrase.head, verb):
        return LICENCES["denied possibility"]
    return DoubtKind.PERMISSION(
        f"What “{side.syntax.forms[modal]}” be so in one way need not be so in every way."
    )


def _adverb(phrase: Phrase, word: int) -> Iterator[Doubt]:
    form = phrase.side.syntax.forms[word]
    found = grant(Use.BESIDE, form) or grant(Use.MANNER, adjective_of(form))
    if isinstance(found, Doubt):
        yield found
    elif not found and not phrase.side.has_operator_at(word) and form != "next":
        yield DoubtKind.UNLISTED_LINK(f"“{form.capitalize()}” may bear on the words that change.")


def _ranking(phrase: Phrase, top: int) -> Iterator[Doubt]:
    """One who climbed a Swiss mountain for the first time may have climbed others before."""
    syntax = phrase.side.syntax
    for word in sorted(syntax.subtree(top)):
        is_definite = "the" in determiners_of(syntax, syntax.heads[word])  # not "last night"
        is_rank = syntax.forms[word] in word_class("rank") and is_definite
        is_superlative = syntax.tags[word] == "JJS" and syntax.forms[word] not in ("most", "least")
        if syntax.deps[word] == "amod" and (is_rank or is_superlative):
            yield DoubtKind.COMPARISON(f"“{syntax.words[word]}” may hold in one group alone.")


def beside_a_noun(phrase: Phrase, noun: int) -> Iterator[Doubt]:
    """A fake [Swiss] watch need not be a fake watch, nor the best [French] film the best film."""
    syntax = phrase.side.syntax
    path = set(ancestors(syntax, phrase.head)) | phrase.tokens
    opening = min(syntax.subtree(noun))
    for form in word_class("exclusive word") & {syntax.form(opening - 1), syntax.form(opening)}:
        if syntax.deps[noun] not in SUBJECTS:
            yield DoubtKind.COMPARISON(f"“{form.capitalize()}” may bear on the words that change.")
    for word in syntax.dependents(noun, "amod"):
        is_counting = syntax.forms[word] in word_class("counting adjective")
        is_open_comparison = syntax.tags[word] == "JJR" and not phrase.side.has_operator_at(word)
        if word in path or (is_counting and not is_open_comparison):
            continue
        if syntax.tags[word] in ("JJS", "JJR") and syntax.forms[word] != "least":
            yield DoubtKind.COMPARISON(f"“{syntax.words[word]}” may hold in one group alone.")
        elif word < phrase.head and _is_measured_against(syntax, word, noun):
            yield DoubtKind.RULE_OF_THUMB(f"What counts as “{syntax.forms[word]}” may change too.")
        elif not isinstance(found := description_grant(syntax, word), Licence):
            is_ranked = found.kind == DoubtKind.COMPARISON.value
            yield (
                found
                if is_ranked
                else DoubtKind.UNLISTED_LINK(
                    f"“{syntax.words[word]}” may bear on the words that change."
                )
            )


def _is_measured_against(syntax: Syntax, adjective: int, noun: int) -> bool:
    """As in "little [fresh] fruit", "low [female] turnout" and "is a famous [local] poet"."""
    is_stuff = syntax.tags[noun] == "NN" and not determiners_of(syntax, noun)
    is_a_role = syntax.deps[noun] == "attr" and sort_of(syntax.lemmas[noun], "n") == "person"
    if is_stuff or not is_tangible(syntax, noun):
        return syntax.forms[adjective] in word_class("relative adjective")
    return is_a_role and is_granted(Use.IDEA, syntax.forms[adjective])


def figures_beside(phrase: Phrase) -> Iterator[Doubt]:
    """A figure in the edit's clause may hold of this very phrase, and of no wider one."""
    side, syntax = phrase.side, phrase.side.syntax
    path = list(ancestors(syntax, phrase.head))
    others = (
        u for u in side.units if u not in phrase.units and verb_above(syntax, u.start) in path
    )
    for unit in (unit for unit in others if unit.mention or unit.quantity):
        if unit.mention and unit.mention.meaning == "numeral":
            yield DoubtKind.QUANTIFIER(f"“{unit.text}” may mean exactly or at least so many.")
        if unit.quantity and not (unit.quantity.is_count or unit.quantity.is_time):
            nouns = [token for token in path[1:] if syntax.tags[token].startswith("NN")]
            is_total = unit.quantity.dimension == "share" or any(
                syntax.tags[noun] == "NNS" or not is_tangible(syntax, noun) for noun in nouns
            )
            narrows = is_total and not syntax.is_verb(phrase.head)
            kind = DoubtKind.PART_FOR_WHOLE if narrows else DoubtKind.QUANTIFIER
            figure = join_words(unit.text.split())
            yield kind(f"“{figure}” may hold of just what is named, and of nothing wider.")
    before = syntax.form(phrase.units[0].start - 1)
    if phrase.units[0].quantity and is_warning(grant(Use.ADVERB, before)):
        yield DoubtKind.QUANTIFIER(f"“{before.capitalize()}” says how near the figure is.")
