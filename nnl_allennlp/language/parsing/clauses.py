"""Questions about clauses: their subjects, tense and mood, and what is coordinated in them."""

from __future__ import annotations

from collections.abc import Iterator

from nnl_allennlp.language.parsing.syntax import FINITE, SUBJECTS, Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.language.text.words import join_words

AUXILIARIES = ("aux", "auxpass")


def ancestors(syntax: Syntax, token: int) -> Iterator[int]:
    """A token, its head, and so on up to its root."""
    yield token
    while syntax.heads[token] != token:
        token = syntax.heads[token]
        yield token


def roots(syntax: Syntax) -> list[int]:
    return [token for token, head in enumerate(syntax.heads) if head == token]


def first_conjunct(syntax: Syntax, token: int) -> int:
    while syntax.deps[token] == "conj" and syntax.heads[token] != token:
        token = syntax.heads[token]
    return token


def conjuncts(syntax: Syntax, token: int) -> list[int]:
    """The heads of all members of the token's coordination, or the token alone."""
    members = [first_conjunct(syntax, token)]
    for member in members:
        members.extend(syntax.dependents(member, "conj"))
    return sorted(members)


def coordinators(syntax: Syntax, token: int) -> set[str]:
    members = conjuncts(syntax, token)
    return {syntax.forms[cc] for member in members for cc in syntax.dependents(member, "cc")}


def own_subject(syntax: Syntax, verb: int) -> int | None:
    return next(iter(syntax.dependents(verb, *SUBJECTS)), None)


def subject_of(syntax: Syntax, verb: int) -> int | None:
    """A verb's subject, which a conjunct or an infinitive shares with the verb above it."""
    for token in ancestors(syntax, verb):
        subject = own_subject(syntax, token)
        if subject is not None or syntax.deps[token] not in ("conj", "xcomp", "acomp"):
            return subject
    return None


def verb_above(syntax: Syntax, token: int) -> int:
    """The head of the smallest clause around a token."""
    for above in ancestors(syntax, token):
        if syntax.is_verb(above) and syntax.deps[above] not in (*AUXILIARIES, "amod"):
            break
    return above


def finite_word(syntax: Syntax, verb: int) -> int | None:
    """The word that carries a clause's tense: its first auxiliary, or else the verb."""
    first = min([*syntax.dependents(verb, *AUXILIARIES), verb])
    if syntax.tags[first] == "VBN" and first == verb and syntax.dependents(verb, "nsubj"):
        return first  # a past form that the tagger took for a participle
    return first if syntax.tags[first] in FINITE else None


def tense_of(syntax: Syntax, verb: int) -> str:
    """`past`, which the perfect counts as, `present` or `modal`. Empty for a clause with none."""
    for token in ancestors(syntax, verb):
        finite = finite_word(syntax, token)
        if finite is None and syntax.deps[token] in ("conj", "xcomp"):
            continue
        if finite is None:
            break
        if syntax.tags[finite] == "MD":
            return "modal"
        is_perfect = finite != token and syntax.lemmas[finite] == "have"
        is_perfect = is_perfect and syntax.lemmas[token] != "get"  # "has got"
        return "past" if is_perfect or syntax.tags[finite] in ("VBD", "VBN") else "present"
    return ""


def mood_of(syntax: Syntax) -> str:
    """`question`, `command` or `statement`, for the last sentence of a text."""
    last = len(syntax) - 1
    while last > 0 and syntax.forms[last] != "?" and not syntax.is_word(last):
        last -= 1
    if "?" in syntax.form(last):
        return "question"
    for root in roots(syntax)[-1:]:
        subject = next(iter(syntax.dependents(root, "expl", *SUBJECTS)), None)
        opener = min([*syntax.dependents(root, *AUXILIARIES), root])
        if subject is None:
            is_bare = syntax.tags[root] == "VB" and (
                root == 0 or syntax.forms[opener] in ("do", "please") or syntax.forms[0] == "please"
            )
            return "command" if is_bare else "statement"
        is_helper = syntax.tags[0] == "MD" or syntax.lemmas[0] in ("be", "do", "have")
        if opener == 0 < subject and is_helper and syntax.tags[0] in FINITE:
            return "question"
    return "statement"


def determiners_of(syntax: Syntax, noun: int) -> set[str]:
    """The articles, quantifiers and numbers of a noun. A possessor counts as "the"."""
    return {
        "the" if syntax.deps[token] == "poss" else syntax.forms[token]
        for token in syntax.children[noun]
        if syntax.deps[token] in ("det", "predet", "nummod", "poss")
        or (
            syntax.deps[token] == "amod" and syntax.forms[token] in word_class("counting adjective")
        )
    }


def marks_of(syntax: Syntax, verb: int) -> list[int]:
    """The words that open a subordinate clause, such as "because" or "when"."""
    openers = syntax.dependents(verb, "mark", "advmod")
    return [
        t for t in openers if t < verb and (syntax.deps[t] == "mark" or syntax.tags[t] == "WRB")
    ]


def is_set_off(syntax: Syntax, token: int) -> bool:
    """Whether a comma, a dash or a bracket opens the token's phrase."""
    start = min(t for t in syntax.subtree(token) if syntax.is_word(t) or t == token)
    return syntax.form(start - 1) in (",", "(", "—", "–", "--")


def text_of(syntax: Syntax, token: int) -> str:
    """The words of a token's phrase as written, for a message to quote."""
    words = [t for t in sorted(syntax.subtree(token)) if syntax.is_word(t)] or [token]
    return join_words(syntax.words[words[0] : words[-1] + 1])
