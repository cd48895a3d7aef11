"""Whether a noun with no determiner speaks of some such things, or of their whole kind.

One who ate [red] apples ate apples. A state that abolished [indirect] taxes did not abolish taxes.
"""

from __future__ import annotations

from nnl_allennlp.language.knowledge.sorts import is_physical, is_tangible, sort_of
from nnl_allennlp.language.parsing.clauses import first_conjunct
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.proving.aligning.units import Side
from nnl_allennlp.proving.rules.settings import belongs_to_its_verb


def may_name_a_kind(side: Side, noun: int) -> bool:
    """False only where the word above the noun is known to take particular things."""
    syntax = side.syntax
    first = first_conjunct(syntax, noun)
    dep, head = syntax.deps[first], syntax.heads[first]
    if dep in SUBJECTS:
        return True
    if side.has_operator_at(head):
        return False
    if dep in ("dobj", "dative"):
        return not _takes_particulars(syntax, head, noun)
    if dep == "pobj":
        return not (is_tangible(syntax, noun) and _places_particulars(syntax, head))
    return dep == "compound" and not is_tangible(syntax, head)  # "a [plastic] bag ban"


def _takes_particulars(syntax: Syntax, verb: int, noun: int) -> bool:
    if syntax.dependents(verb, "prt"):
        return False
    lemma = syntax.lemmas[verb]
    if lemma in word_class("particular verb"):
        return True
    is_of_kinds = sort_of(lemma, "v") in ("creation", "possession")  # "invent", "tax"
    return is_physical(lemma) and not is_of_kinds and is_tangible(syntax, noun)


def _places_particulars(syntax: Syntax, preposition: int) -> bool:
    head, form = syntax.heads[preposition], syntax.forms[preposition]
    if syntax.deps[preposition] == "agent":
        return is_physical(syntax.lemmas[head])
    if form == "for":  # "looks for", "a filter for"
        return False
    if syntax.is_verb(head):
        has_particle = head < preposition - 1 and syntax.tags[preposition - 1] in ("RB", "RP")
        follows_an_idea = not all(is_tangible(syntax, t) for t in syntax.dependents(head, "dobj"))
        if has_particle or follows_an_idea or belongs_to_its_verb(syntax, preposition):
            return False
        return is_physical(syntax.lemmas[head]) or form in ("in", "inside", "near")
    if syntax.tags[head][:2] not in ("NN", "PR"):
        return False
    is_role = sort_of(syntax.lemmas[head], "n") == "person"  # "an expert on", "a fan of"
    return is_tangible(syntax, head) and not (is_role and form in ("of", "on", "to"))
