"""Places in a sentence whose polarity is not known for certain."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.clause_verbs import governor_of, implication_of
from nnl_allennlp.language.knowledge.wordnet import is_name
from nnl_allennlp.language.parsing.clauses import (
    ancestors,
    determiners_of,
    first_conjunct,
    marks_of,
    roots,
    subject_of,
    tense_of,
    verb_above,
)
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.proving.aligning.units import Role, Side, Unit
from nnl_allennlp.proving.rules.case import Phrase

_CLAUSES = ("ccomp", "xcomp", "csubj", "csubjpass", "advcl", "pcomp", "parataxis", "dep")
_SPINE = ("ROOT", "conj", "acomp", "attr", "neg", "aux", "auxpass", "xcomp", "ccomp", "advcl")


def why_not_monotone(phrase: Phrase) -> str:
    """Empty if every word between the phrase and the root is known to pass entailment on."""
    side, head = phrase.side, phrase.head
    for scope in side.marked.scopes_over(head):
        if not scope.trigger:
            return "A bare noun may mean all such things, or some."
        if scope.signature.polarity != "up" and _overreaches(side.syntax, scope.trigger[-1], head):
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
    if _follows_another_polarity(phrase):
        return "The phrase may belong to the noun before it, where the polarity is another."
    path = list(ancestors(side.syntax, head))
    if len(side.syntax.dependents(path[-1], "mark", *SUBJECTS)) > 1:
        return "The parse runs two clauses together."
    if _slips_past_an_operator(phrase, path):
        return "An earlier negation or quantifier may reach this far, though the parse says not."
    return next(filter(None, (_why_not_through(phrase, token) for token in path)), "")


def _follows_another_polarity(phrase: Phrase) -> bool:
    """In "fed each cat [in the yard]" or "fed no [old] cats", much hangs on one choice of the parser."""
    syntax, marked = phrase.side.syntax, phrase.side.marked
    for token in ancestors(syntax, phrase.head):
        is_after_noun = (
            token and syntax.deps[token] == "prep" and syntax.tags[token - 1][:2] == "NN"
        )
        if (
            is_after_noun
            and marked.signatures[token - 1].polarity != marked.signatures[token].polarity
        ):
            return True
    before = phrase.units[0].start - 1
    follows_no = syntax.form(before) == "no" and not any(
        s.trigger == (before,) for s in marked.scopes_over(phrase.head)
    )
    return follows_no


def _overreaches(syntax: Syntax, trigger: int, token: int) -> bool:
    """Whether the parser has missed the main verb, or the start of the main clause."""
    if not syntax.is_verb(list(ancestors(syntax, token))[-1]):
        return True
    return "," in syntax.forms[trigger:token] and syntax.deps[trigger] == "mark"


def _slips_past_an_operator(phrase: Phrase, path: list[int]) -> bool:
    syntax, head, marked = phrase.side.syntax, phrase.head, phrase.side.marked
    covering = {scope.trigger for scope in marked.scopes_over(head)}
    for scope in marked.scopes:
        trigger = scope.trigger
        if (
            not trigger
            or scope.signature.polarity == "up"
            or trigger in covering
            or trigger[0] >= phrase.units[0].start
        ):
            continue
        between = range(trigger[-1] + 1, head + 1)
        is_apart = any(
            syntax.forms[t] in (",", ";", ".", "but")
            or syntax.deps[t] in SUBJECTS
            and t not in scope.tokens
            for t in between
        )
        is_enclosed = any(
            syntax.deps[t] in ("relcl", "advcl", "prep", "acl")
            and t not in path
            and any(map(syntax.is_verb, between))
            for t in ancestors(syntax, trigger[0])
        )
        if not (is_apart or is_enclosed):
            return True
    return False


def _is_in_clause_of(side: Side, token: int, other: int) -> bool:
    return verb_above(side.syntax, other) in ancestors(side.syntax, token)


def _operator_at(side: Side, *tokens: int) -> bool:
    return any(m.start <= token < m.end for m in side.marked.mentions for token in tokens)


def _why_not_through(phrase: Phrase, token: int) -> str:
    side, syntax = phrase.side, phrase.side.syntax
    dep, head = syntax.deps[token], syntax.heads[token]
    is_whole = syntax.subtree(token) <= set(
        range(phrase.units[0].start - 1, phrase.units[-1].end + 1)
    )
    is_dropped_whole = token == phrase.head and is_whole
    if dep in _CLAUSES and not is_dropped_whole and not _is_known_clause(side, token):
        return "The edit lies in a clause whose effect on the sentence is not known."
    if dep == "pobj" and not _operator_at(side, head):
        if syntax.forms[head] not in word_class("plain preposition"):
            return "This preposition may not pass entailment on."
        if syntax.tags[syntax.heads[head]].startswith("JJ"):
            return "The adjective may not pass entailment on."
    if (
        dep == "dobj"
        and syntax.lemmas[head] in word_class("opaque verb")
        and not _operator_at(side, head)
    ):
        if not determiners_of(syntax, token) - {"a", "an"}:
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
    return _operator_at(
        side, *marks_of(syntax, clause), *[syntax.heads[clause]] * (syntax.deps[clause] == "pcomp")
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
    if quantified or is_name(syntax, noun) or _operator_at(side, noun):
        return ""
    if not determiners:
        is_subject = syntax.deps[first_conjunct(syntax, noun)] in SUBJECTS
        return "A bare noun may mean all such things, or some." if is_subject else ""
    if not determiners <= word_class("definite article"):
        verb = syntax.heads[noun]
        is_general = (
            syntax.deps[noun] in SUBJECTS
            and syntax.tags[verb] != "VBG"
            and tense_of(syntax, verb) != "past"
        )
        return (
            "“A” may mean any such thing, or one."
            if is_general and determiners <= {"a", "an"}
            else ""
        )
    if syntax.tags[noun] == "NNS":
        return "A wider description may take in more things than those that are spoken of."
    is_close = noun in (phrase.head, syntax.heads[phrase.head])
    if not is_close or side.marked.signatures[noun].polarity != "up":
        return "Another description may pick out another thing."
    return ""


def _precedes_in_phrase(syntax: Syntax, trigger: Sequence[int], noun: int) -> bool:
    """Whether an operator is the noun's own determiner, or that of "some of the dogs"."""
    if not trigger or trigger[0] > noun or syntax.is_verb(trigger[0]):
        return False
    return noun in syntax.subtree(syntax.noun_of(trigger[0], trigger[-1] + 1)) and syntax.deps[
        trigger[-1]
    ] not in ("neg", "mark", "prep")


def why_not_exclusive(phrase: Phrase) -> str:
    """Empty if the phrase is said of the same things, in the same place, in both sentences."""
    syntax, head = phrase.side.syntax, phrase.head
    is_quantifier = phrase.units[0].role in (Role.DETERMINER, Role.PRONOUN)
    verb = verb_above(syntax, head)
    is_measure = phrase.units[0].role is Role.QUANTITY and syntax.heads[head] == verb  # weighs 5 kg
    is_on_verb = is_quantifier or is_measure or syntax.deps[head] in ("advmod", "preconj")
    is_on_verb |= (
        syntax.deps[head] == "amod"
        and syntax.deps[syntax.heads[head]] == "attr"
        and syntax.tags[0] != "EX"
    )
    path = ancestors(syntax, verb if is_on_verb else head)
    noun = syntax.noun_of(phrase.units[0].start, phrase.units[0].end) if is_quantifier else verb
    is_nested = syntax.deps[noun] in ("pobj", "poss") and not syntax.is_verb(
        syntax.heads[syntax.heads[noun]]
    )
    if is_nested or any(syntax.deps[token] not in _SPINE for token in path):
        return "The phrase describes something, and the two sentences may describe two things."
    later = [t for t in syntax.clause(verb) if t > head and t not in phrase.tokens]
    if any(syntax.forms[token] in word_class("existential") for token in later):
        return "“Some” may reach over the negation, or stay under it."
    if any(syntax.forms[t] in ("and", "because") for t in later) and not is_quantifier:
        return "The negation may reach over all that follows it, or over a part."
    earlier = [t for t in syntax.dependents(verb, "advmod", "prep", "npadvmod") if t < head]
    if any(
        syntax.tags[t] in ("RB", "DT") and not _operator_at(phrase.side, t)
        for t in syntax.subtree(*earlier)
        if syntax.forms[t] != "the"
    ):
        return "An earlier phrase may let both hold, at different times."
    return ""


def indefinite_subject(side: Side, token: int) -> int | None:
    """The subject that a word is said of, if that is bare or has "a"."""
    syntax = side.syntax
    subject = subject_of(syntax, verb_above(syntax, token))
    if subject is None or subject in ancestors(syntax, token):
        return None
    determiners = determiners_of(syntax, subject)
    is_bare = (
        not determiners and syntax.tags[subject] in ("NN", "NNS") and not is_name(syntax, subject)
    )
    is_bare = is_bare and not _operator_at(side, subject, *syntax.children[subject])
    return subject if is_bare or determiners & {"a", "an"} else None


def is_beside_a_clause(side: Side, units: Sequence[Unit]) -> bool:
    """Whether the sentence asserts another clause too, with no operator to say how."""
    syntax = side.syntax
    if sum(map(syntax.is_verb, roots(syntax))) > 1:
        return True
    verb = verb_above(syntax, units[0].start)
    own = syntax.clause(verb)
    for token in ancestors(syntax, verb):
        beside = [
            c
            for c in syntax.dependents(token, "advcl", "parataxis")
            if c not in own or c < units[0].start
        ]
        beside += [token] * (syntax.deps[token] in ("advcl", "parataxis"))
        if any(not _operator_at(side, *marks_of(syntax, clause)) for clause in beside):
            return True
    return False


def same_referent(phrase: Phrase, excludes: bool) -> str:
    """The assumption that an edit needs about what "the" or "a" refers to, if it needs one."""
    syntax = phrase.side.syntax
    nouns = list(ancestors(syntax, phrase.head))
    if excludes:
        nouns.append(subject_of(syntax, verb_above(syntax, phrase.head)) or phrase.head)
    articles = word_class("definite article") | ({"a", "an"} if excludes else set())
    for noun in nouns:
        determiners = determiners_of(syntax, noun)
        is_changed = phrase.units[0].role is Role.DETERMINER and syntax.heads[phrase.head] == noun
        if (
            determiners
            and determiners <= articles
            and not is_changed
            and syntax.deps[noun] != "attr"
        ):
            return f"Both sentences speak of the same {syntax.forms[noun]}."
    return ""
