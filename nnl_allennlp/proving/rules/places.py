"""Places in a sentence whose polarity is not known for certain."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.clause_verbs import governor_of, implication_of
from nnl_allennlp.language.knowledge.sorts import is_tangible
from nnl_allennlp.language.knowledge.wordnet import is_name
from nnl_allennlp.language.parsing.clauses import (
    ancestors,
    determiners_of,
    first_conjunct,
    marks_of,
    tense_of,
    verb_above,
)
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.proving.aligning.units import Role, Side
from nnl_allennlp.proving.rules.bare_nouns import may_name_a_kind
from nnl_allennlp.proving.rules.case import Phrase
from nnl_allennlp.proving.rules.parse_faults import (
    follows_another_polarity,
    overreaches,
    slips_past_an_operator,
)

_BARE = "A bare noun may mean all such things, or some."
_CLAUSES = ("ccomp", "xcomp", "csubj", "csubjpass", "advcl", "pcomp", "parataxis", "dep")


def why_not_monotone(phrase: Phrase) -> str:
    """Empty if every word between the phrase and the root is known to pass entailment on."""
    side, head = phrase.side, phrase.head
    for scope in side.marked.scopes_over(head):
        if not scope.trigger:
            return _BARE
        if scope.signature.polarity != "up" and overreaches(side.syntax, scope.trigger[-1], head):
            return "The parse may let a negation or a quantifier reach too far."
    for mention in side.marked.mentions:
        is_own = mention.start in phrase.tokens
        if (
            mention.meaning == "numeral"
            and not is_own
            and _is_in_clause_of(side, head, mention.start)
        ):
            return "A bare numeral may mean exactly so many, or at least so many."
    if any(
        unit.quantity
        and not (unit.quantity.is_count or unit.quantity.is_time)
        and unit not in phrase.units
        and _is_in_clause_of(side, head, unit.start)
        for unit in side.units
    ):
        return "The figure may hold of this very phrase, and not of a wider or a narrower one."
    if phrase.units[0].quantity and side.syntax.form(phrase.units[0].start - 1) in word_class(
        "hedging adverb"
    ):
        return "The word before the figure says how near to it the value lies."
    if follows_another_polarity(phrase):
        return "The phrase may belong to the noun or to the verb, whose polarities differ."
    path = list(ancestors(side.syntax, head))
    if len(side.syntax.dependents(path[-1], "mark", *SUBJECTS)) > 1:
        return "The parse runs two clauses together."
    if slips_past_an_operator(phrase, path):
        return "An earlier negation or quantifier may reach this far, though the parse says not."
    return next(filter(None, (_why_not_through(phrase, token) for token in path)), "")


def _is_in_clause_of(side: Side, token: int, other: int) -> bool:
    return verb_above(side.syntax, other) in ancestors(side.syntax, token)


def _why_not_through(phrase: Phrase, token: int) -> str:
    side, syntax = phrase.side, phrase.side.syntax
    dep, head = syntax.deps[token], syntax.heads[token]
    is_whole = syntax.subtree(token) <= set(
        range(phrase.units[0].start - 1, phrase.units[-1].end + 1)
    )
    is_dropped_whole = token == phrase.head and is_whole
    if dep in _CLAUSES and not is_dropped_whole and not _is_known_clause(side, token):
        return "The edit lies in a clause whose effect on the sentence is not known."
    if dep == "pobj" and not side.has_operator_at(head):
        if syntax.forms[head] not in word_class("plain preposition"):
            return "This preposition may not pass entailment on."
        if syntax.tags[syntax.heads[head]].startswith("JJ"):
            return "The adjective may not pass entailment on."
    if (
        dep == "dobj"
        and syntax.lemmas[head] in word_class("opaque verb")
        and not side.has_operator_at(head)
    ) and not determiners_of(syntax, token) - {"a", "an"}:
        return "What holds of this object may not hold of a wider kind of thing."
    if syntax.tags[token][:2] == "NN" and not (token == phrase.head and dep == "conj"):
        return _why_not_in_noun_phrase(phrase, token)
    if token == phrase.head or phrase.units[0].role in (Role.NEGATION, Role.DETERMINER):
        return ""
    if any(
        syntax.forms[t] in word_class("focus adverb") and t not in phrase.tokens
        for t in syntax.dependents(token, "advmod")
    ):
        return "A word such as “only” or “nearly” may bear on this very phrase."
    modals = [
        t for t in syntax.dependents(token, "aux") if syntax.forms[t] in word_class("binding modal")
    ]
    if modals and modals[0] < phrase.head:
        return "What is allowed or required in one way need not be so in another."
    if any(
        syntax.tags[t] in ("JJR", "RBR")
        for t in (token, *syntax.dependents(token, "acomp", "advmod"))
    ):
        is_marked = any(s.operator == "than" for s in side.marked.scopes_over(phrase.head))
        return "" if is_marked else "The edit may change what is compared."
    return ""


def _is_known_clause(side: Side, clause: int) -> bool:
    syntax = side.syntax
    if syntax.deps[clause] in ("ccomp", "xcomp"):
        implied = implication_of(syntax, clause)
        if implied and (implied.is_factive or implied == (None, None)):
            return False
        governor = governor_of(syntax, clause)
        return any(m.start == governor and m.kind == "verb" for m in side.marked.mentions)
    return side.has_operator_at(
        *marks_of(syntax, clause), *[syntax.heads[clause]] * (syntax.deps[clause] == "pcomp")
    )


def _why_not_in_noun_phrase(phrase: Phrase, noun: int) -> str:
    side, syntax = phrase.side, phrase.side.syntax
    if phrase.units[0].role is Role.DETERMINER and syntax.heads[phrase.head] == noun:
        return ""
    determiners = determiners_of(syntax, noun) or determiners_of(
        syntax, first_conjunct(syntax, noun)
    )
    quantified = any(
        noun in scope.tokens and _precedes_in_phrase(syntax, scope.trigger, noun)
        for scope in side.marked.scopes
    )
    if quantified or is_name(syntax, noun) or side.has_operator_at(noun):
        return ""
    if not determiners:
        is_modifier = noun == phrase.head and syntax.deps[noun] == "compound"
        return _BARE if not is_modifier and may_name_a_kind(side, noun) else ""
    if not determiners <= word_class("definite article"):
        is_any = determiners <= {"a", "an"} and (
            _states_a_rule(syntax, noun) or _may_be_averted(syntax, noun)
        )
        return "“A” may mean any such thing, or one." if is_any else ""
    if syntax.tags[noun] == "NNS":
        return "A wider description may take in more things than those that are spoken of."
    is_close = noun in (phrase.head, syntax.heads[phrase.head])
    # "The tall man" is the man, but "the junior title" is not the title.
    selects = noun != phrase.head and (syntax.deps[noun] == "attr" or not is_tangible(syntax, noun))
    if selects or not is_close or side.marked.signatures[noun].polarity != "up":
        return "Another description may pick out another thing."
    return ""


def _states_a_rule(syntax: Syntax, noun: int) -> bool:
    """As "a child must wear a vest" and "a driver who speeds is fined" do of their subjects."""
    verb = syntax.heads[noun]
    tense = tense_of(syntax, verb)
    if syntax.deps[noun] not in SUBJECTS or syntax.tags[verb] == "VBG" or tense == "past":
        return False
    is_passive = (
        syntax.deps[noun] == "nsubjpass" and len(syntax.dependents(verb, "aux", "auxpass")) == 1
    )
    return tense == "modal" or is_passive or bool(syntax.dependents(noun, "relcl", "acl"))


def _may_be_averted(syntax: Syntax, noun: int) -> bool:
    """As in "saved him from a fall", "fell short of a win" and "headed off a strike"."""
    if syntax.deps[noun] == "dobj":
        return bool(syntax.dependents(syntax.heads[noun], "prt")) and not is_tangible(syntax, noun)
    preposition = syntax.heads[noun]
    is_away = syntax.deps[noun] == "pobj" and syntax.forms[preposition] in ("from", "of", "off")
    is_of_a_noun = syntax.tags[syntax.heads[preposition]][:2] in ("NN", "CD", "DT")
    return is_away and not is_of_a_noun and not is_tangible(syntax, noun)


def _precedes_in_phrase(syntax: Syntax, trigger: Sequence[int], noun: int) -> bool:
    """Whether an operator is the noun's own determiner, or that of "some of the dogs"."""
    if not trigger or trigger[0] > noun or syntax.is_verb(trigger[0]):
        return False
    return noun in syntax.subtree(syntax.noun_of(trigger[0], trigger[-1] + 1)) and syntax.deps[
        trigger[-1]
    ] not in ("neg", "mark", "prep")
