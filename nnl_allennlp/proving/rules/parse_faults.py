"""Signs that the parser has given an operator the wrong reach."""

from __future__ import annotations

from collections.abc import Iterator

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.parsing.clauses import ancestors, verb_above
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.proving.rules.case import Phrase


def parse_doubts(phrase: Phrase) -> Iterator[Doubt]:
    syntax, head = phrase.side.syntax, phrase.head
    path = list(ancestors(syntax, head))
    if any(
        scope.trigger
        and scope.signature.polarity != "up"
        and _overreaches(syntax, scope.trigger[-1], head)
        for scope in phrase.side.marked.scopes_over(head)
    ):
        yield DoubtKind.PARSE(
            "A word such as “not” or “every” may not reach as far as it seems to."
        )
    elif _follows_another_polarity(phrase):
        yield DoubtKind.PARSE("The phrase may belong to the noun or to the verb.")
    elif len(syntax.dependents(path[-1], "mark", *SUBJECTS)) > 1:
        yield DoubtKind.PARSE("Two clauses seem to run together.")
    elif _slips_past_an_operator(phrase, path):
        yield DoubtKind.SCOPE("An earlier word such as “not” or “every” may reach this far.")


def _follows_another_polarity(phrase: Phrase) -> bool:
    """In "fed each cat [in the yard]" or "fed no [old] cats", the parser may have erred."""
    syntax, marked = phrase.side.syntax, phrase.side.marked
    for token in ancestors(syntax, phrase.head):
        if token and syntax.deps[token] == "prep" and syntax.tags[token - 1][:2] == "NN":
            verb = verb_above(syntax, token)
            hosts = [token - 1, *[verb] * (verb < token and syntax.forms[token] != "of")]
            if len({marked.signatures[word].polarity for word in (token, *hosts)}) > 1:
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
