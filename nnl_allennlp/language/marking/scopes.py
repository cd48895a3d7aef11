"""Which tokens each kind of operator governs. Scope follows surface order."""

from __future__ import annotations

from collections.abc import Callable

from nnl_allennlp.language.marking.arguments import Arguments, after, inverts, scope_only
from nnl_allennlp.language.marking.noun_scopes import (
    absence,
    comparison,
    determiner,
    exceptive,
    focus,
    pronoun,
    standard,
    superlative,
)
from nnl_allennlp.language.marking.operators import Match
from nnl_allennlp.language.parsing.clauses import ancestors, coordinators, determiners_of
from nnl_allennlp.language.parsing.syntax import PREMODIFIERS, SUBJECTS, Syntax
from nnl_allennlp.language.text.tables import word_class

_COMPLEMENTS = ("xcomp", "ccomp")


def _negation(syntax: Syntax, match: Match) -> Arguments | None:
    if syntax.form(match.end) in ("only", "just") and "but" in syntax.forms[match.end :]:
        return None
    head = syntax.heads[syntax.tops(match.start, match.end)[-1]]
    while syntax.deps[head] in PREMODIFIERS | {"aux", "auxpass"}:
        if syntax.deps[head] == "amod" and syntax.tags[head] == "JJ" and match.start > 0:
            break
        head = syntax.heads[head]
    if syntax.deps[head] in SUBJECTS and match.start <= min(syntax.subtree(head)):
        return scope_only(after(syntax.clause(syntax.heads[head], shares_subject=True), match))
    if not syntax.is_verb(head) and syntax.is_verb(syntax.heads[head]) and head > match.start:
        return scope_only(after(syntax.subtree(head) | {syntax.heads[head]}, match))
    tokens = after(syntax.clause(head), match)
    contrasts = [t for t in tokens if syntax.forms[t] == "but" and syntax.tags[t - 1] != "DT"]
    if contrasts and not any(syntax.forms[t].startswith("any") for t in tokens):
        tokens = {token for token in tokens if token < min(contrasts)}  # "not tea but coffee"
    if match.start and syntax.lemmas[match.start - 1] in ("do", "be", "have"):
        tokens.add(match.start - 1)
    return Arguments(set(), tokens)


def _correlative(syntax: Syntax, match: Match) -> Arguments | None:
    """In "neither A nor B" the first word negates all. After no negation, "nor" does it itself."""
    head = syntax.heads[match.start]
    tokens = after(syntax.clause(head, shares_subject=True), match)
    if syntax.forms[match.start] == "nor":
        negated = not word_class("negator").isdisjoint(syntax.forms[: match.start])
        is_clause = any(syntax.deps[token] in SUBJECTS and token > match.end for token in tokens)
        is_inverted = syntax.is_verb(min(match.end, len(syntax) - 1))  # "nor did she sing"
        return None if negated and not (is_clause and is_inverted) else scope_only(tokens)
    if "nor" not in syntax.forms[match.end :]:
        return scope_only(tokens) if inverts(syntax, match.start) else None
    # Parsers attach both words in many ways, so the scope is read off the surface.
    nor = syntax.forms.index("nor", match.end)
    ends = (t for t in range(nor + 2, len(syntax)) if _ends_a_clause(syntax, t))
    tokens = set(range(match.end, next(ends, len(syntax))))
    if match.start and syntax.deps[head] in SUBJECTS:
        tokens &= syntax.subtree(syntax.heads[head])
    if match.start and not syntax.is_verb(head):  # "those who drink neither tea nor coffee sleep"
        clause = next((t for t in ancestors(syntax, head) if syntax.is_verb(t)), head)
        tokens &= syntax.subtree(clause) | set(range(match.end, nor + 2))
    return scope_only(tokens)


def _ends_a_clause(syntax: Syntax, token: int) -> bool:
    form = syntax.forms[token]
    opens_another = form in ("and", "but") and not all(map(syntax.is_word, [token - 1]))
    return (
        form in (".", ";", "!", "?", "but")
        or opens_another
        or form in word_class("outer conjunction")
    )


def _modal(syntax: Syntax, match: Match) -> Arguments | None:
    """A modal or an adverb of frequency governs the rest of its clause. "Cannot" is "not can"."""
    verb = syntax.heads[match.start]
    if syntax.deps[match.start] not in ("aux", "advmod") or not syntax.is_verb(verb):
        return None
    tokens = after(syntax.clause(verb), match)
    if syntax.forms[match.start] in ("can", "could") and syntax.form(match.end) == "not":
        return None
    return scope_only(tokens)


def _preposition(syntax: Syntax, match: Match) -> Arguments | None:
    phrase = after(syntax.subtree(*syntax.tops(match.start, match.end)), match)
    if not phrase and match.end < len(syntax) and syntax.is_word(match.end):
        phrase = after(syntax.subtree(syntax.noun_of(match.end, match.end + 1)), match)
    return scope_only(phrase)


def _conjunction(syntax: Syntax, match: Match) -> Arguments | None:
    if syntax.form(match.start - 1) in ("only", "as"):
        return None
    last = match.end - 1
    verbs = syntax.dependents(last, "relcl") or [syntax.heads[last]]
    if verbs[0] == match.start:  # "in case"
        verbs = [t for t in range(match.end, len(syntax)) if syntax.is_verb(t)][:1] or verbs
    follows_its_verb = syntax.heads[verbs[0]] == match.start - 1
    if (
        (syntax.deps[verbs[0]] == "ccomp" or follows_its_verb)
        and syntax.heads[verbs[0]] < match.start
        and syntax.lemmas[syntax.heads[verbs[0]]] in word_class("asking verb")
    ):
        return None  # whether
    tokens = after(syntax.subtree(verbs[0]), match)
    if syntax.deps[verbs[0]] == "ROOT":  # the parser has put the main clause inside this one
        later = [t for t in tokens if t > verbs[0] and syntax.deps[t] in SUBJECTS]
        ends = [t for t in tokens if syntax.forms[t] in (",", "then")]
        ends = ends or [min(syntax.subtree(subject)) for subject in sorted(later)[-1:]]
        tokens = {token for token in tokens if token < min(ends, default=len(syntax))}
    consequent = syntax.subtree(syntax.heads[verbs[0]]) - tokens - {*range(match.start, match.end)}
    return Arguments(consequent, tokens) if tokens else None


def _than(syntax: Syntax, match: Match) -> Arguments | None:
    """A standard of comparison is downward if it is a clause or a bare class of things."""
    if syntax.form(match.start - 2) in ("fewer", "less") or syntax.form(match.start - 1) == "less":
        return None
    if syntax.form(match.start - 2) == "more" and syntax.tags[match.start - 1] == "NNS":
        return scope_only(standard(syntax, match.start))
    if syntax.deps[match.start] == "mark":
        return _conjunction(syntax, match)
    for noun in syntax.dependents(match.start, "pobj"):
        determiners = [syntax.forms[t] for t in syntax.dependents(noun, "det", "nummod", "poss")]
        if (
            determiners == ["any"]
            or "or" in coordinators(syntax, noun)
            or (not determiners and syntax.tags[noun] == "NNS")
        ):
            return _preposition(syntax, match)
    return None


def _coordinator(syntax: Syntax, match: Match) -> Arguments | None:
    head = syntax.heads[match.start]
    others = syntax.dependents(head, "conj")
    shared = [child for child in syntax.children[head] if child < head]  # "no old cats or dogs"
    if any(syntax.dependents(other, "det", "nummod", "expl", *SUBJECTS) for other in others):
        shared = []
    elif any(syntax.dependents(other, "aux", "auxpass", "neg") for other in others):
        shared = syntax.dependents(head, *SUBJECTS)
    return scope_only(syntax.subtree(head) - syntax.subtree(*shared)) if others else None


def _relative(syntax: Syntax, match: Match) -> Arguments | None:
    verb = syntax.heads[match.start]
    return scope_only(after(syntax.subtree(verb), match)) if syntax.deps[verb] == "relcl" else None


def _degree(syntax: Syntax, match: Match) -> Arguments | None:
    adjective = syntax.heads[match.start]
    clauses = syntax.dependents(adjective, "xcomp", "advcl")
    clauses += syntax.dependents(syntax.heads[adjective], "xcomp", "advcl")
    clauses = [c for c in clauses if any(syntax.tags[t] == "TO" for t in syntax.children[c])]
    return scope_only(after(syntax.subtree(*clauses), match)) if adjective >= match.end else None


def _attitude(syntax: Syntax, match: Match) -> Arguments | None:
    clauses = syntax.dependents(match.start, *_COMPLEMENTS)
    if syntax.deps[match.start] == "acomp":  # "it is impossible to sing"
        clauses += syntax.dependents(syntax.heads[match.start], *_COMPLEMENTS, "advcl")
    return scope_only(after(syntax.subtree(*clauses), match))


def _verb(syntax: Syntax, match: Match) -> Arguments | None:
    """Like an attitude, but a negative verb governs its object too: "lacks money"."""
    clauses = _attitude(syntax, match)
    tokens = clauses.scope if clauses else set()
    if match.operator.scope.polarity == "down" and match.operator.meaning != "^":
        objects = syntax.dependents(match.start, "dobj") if syntax.is_verb(match.start) else []
        # Whoever avoids the judge and the cook avoids each of them.
        objects = [
            noun
            for noun in objects
            if not (syntax.dependents(noun, "conj") and "the" in determiners_of(syntax, noun))
        ]
        objects += [
            child
            for child in syntax.dependents(match.start, "prep")
            if syntax.forms[child] in ("from", "of")
        ]
        tokens |= after(syntax.subtree(*objects), match)
    return scope_only(tokens)


def _polarity_item(syntax: Syntax, match: Match) -> Arguments | None:
    is_adverb = match.end > match.start + 1 or syntax.tags[match.start] in ("RB", "CC")
    is_object = syntax.forms[match.end - 1] == "all" and syntax.heads[match.end - 1] >= match.end
    return Arguments(set(), set()) if is_adverb and not is_object else None


# A finder returns None where the phrase is not used as this kind of operator.
FINDERS: dict[str, Callable[[Syntax, Match], Arguments | None]] = {
    "determiner": determiner,
    "pronoun": pronoun,
    "negation": _negation,
    "correlative": _correlative,
    "focus": focus,
    "preposition": _preposition,
    "exceptive": exceptive,
    "conjunction": _conjunction,
    "than": _than,
    "comparison": comparison,
    "coordinator": _coordinator,
    "relative": _relative,
    "superlative": superlative,
    "degree": _degree,
    "modal": _modal,
    "absence": absence,
    "verb": _verb,
    "attitude": _attitude,
    "polarity_item": _polarity_item,
}
