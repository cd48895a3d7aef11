"""Which tokens each kind of operator governs. Scope follows surface order."""

from __future__ import annotations

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from nnl_allennlp.language.marking.operators import Match
from nnl_allennlp.language.parsing.clauses import ancestors, coordinators, determiners_of
from nnl_allennlp.language.parsing.syntax import PREMODIFIERS, SUBJECTS, Syntax
from nnl_allennlp.language.text.tables import word_class

_OBJECTS = ("dobj", "attr", "dative", "oprd", "npadvmod", "advmod", "acomp")
_PERIODS = word_class("period")
_COMPLEMENTS = ("xcomp", "ccomp")
_UNIVERSALS = word_class("universal pronoun")


class Arguments(NamedTuple):
    restrictor: set[int]
    scope: set[int]


def _after(tokens: set[int], match: Match) -> set[int]:
    return {token for token in tokens if token >= match.end}


def _scope_only(tokens: set[int]) -> Arguments | None:
    return Arguments(set(), tokens) if tokens else None


def _predicate(syntax: Syntax, noun: int) -> set[int]:
    """What a sentence says of a noun phrase: the rest of its clause, from the verb on."""
    deps, heads = syntax.deps, syntax.heads
    own = syntax.subtree(noun)
    while deps[noun] in ("conj", "poss"):
        if deps[noun] == "conj":
            return set()  # the predicate is shared with a conjunct that we do not govern
        noun = heads[noun]
    if deps[noun] in SUBJECTS:
        first = min(own)
        return {t for t in syntax.clause(heads[noun], shares_subject=True) - own if t > first}
    if deps[noun] == "pobj":
        noun = heads[noun]
        if syntax.forms[noun] in word_class("enclosing preposition"):
            return set()  # "left with no money" still says that someone left
        while deps[noun] in ("prep", "pcomp") and syntax.tags[heads[noun]] in ("IN", "RB"):
            noun = heads[noun]
    elif deps[noun] not in _OBJECTS:
        return set()
    verb = heads[noun]
    if deps[verb] == "acomp":
        verb = heads[verb]
    if not syntax.is_verb(verb):
        return set()
    wider = [c for c in syntax.children[verb] if verb < c < noun and _outscopes(syntax, c)]
    manner = {child for child in syntax.dependents(verb, "advmod") if child == verb - 1}
    manner = {child for child in manner if syntax.forms[child].endswith("ly")}
    rest = syntax.clause(verb) - own - syntax.subtree(*wider)
    return {token for token in rest if token >= verb} | manner


def _outscopes(syntax: Syntax, argument: int) -> bool:
    """Whether it is over the later arguments, as a particular indirect object always is."""
    if syntax.deps[argument] == "dative" and any(
        syntax.forms[t] in ("a", "an", "the") for t in syntax.dependents(argument, "det")
    ):
        return True
    return any(syntax.forms[t] in word_class("wide quantifier") for t in syntax.subtree(argument))


def _determiner(syntax: Syntax, match: Match) -> Arguments | None:
    first, form = match.start, syntax.forms[match.start]
    noun = syntax.noun_of(match.start, match.end)
    if (
        match.number is not None
        and syntax.form(match.end) == "-"
        and syntax.form(match.end + 1).endswith("ed")
    ):
        return None  # "four-legged"
    if match.end == first + 1:
        if syntax.deps[first] == "mark" or syntax.tags[first] == "WDT":
            return None
        if form == "both" and syntax.deps[first] == "preconj" and "and" in syntax.forms[first:]:
            return None
        if form == "no" and syntax.form(first + 1) in (",", ".", "!", ""):
            return None
        if syntax.tags[first] in ("IN", "RBS") and syntax.tags[noun][:2] != "NN":
            return None
        if form == "most" and syntax.form(first - 1) == "the":
            return None
        if form == "each" and syntax.form(first + 1) == "other":
            return None
        if form == "one" and syntax.tags[first] != "CD":
            return None
        if form == "neither" and "nor" in syntax.forms[first:]:
            return None
    restrictor = _after(syntax.noun_phrase(noun), match)
    if (
        match.operator.meaning == "definite"
    ):  # in "all the cats except Tom", "all" has the exception
        exceptions = [child for child in syntax.children[noun] if syntax.forms[child] == "except"]
        restrictor -= syntax.subtree(*exceptions)
    if match.number is not None and not restrictor and match.operator.meaning == "numeral":
        return None  # a year, a label or a score counts nothing
    rate = max(restrictor, default=first) + 1  # "three pills a day"
    if (
        match.number
        and syntax.form(rate) in ("a", "an", "per")
        and syntax.form(rate + 1) in _PERIODS
    ):
        restrictor |= {rate, rate + 1}
    return Arguments(restrictor, _predicate(syntax, noun))


def _pronoun(syntax: Syntax, match: Match) -> Arguments | None:
    noun = syntax.tops(match.start, match.end)[-1]
    if match.end > match.start + 1 and syntax.form(match.end) == "of":
        return None  # "every body of water"
    if syntax.form(match.end) == "but" and syntax.forms[match.start] == "nothing":
        # "Nothing but tea" affirms the tea.
        return Arguments(set(), set())
    own_noun = set(range(match.start + 1, match.end))  # "every thing", "no one"
    return Arguments(own_noun | _after(syntax.noun_phrase(noun), match), _predicate(syntax, noun))


def _negation(syntax: Syntax, match: Match) -> Arguments | None:
    if syntax.form(match.end) in ("only", "just") and "but" in syntax.forms[match.end :]:
        return None
    head = syntax.heads[syntax.tops(match.start, match.end)[-1]]
    while syntax.deps[head] in PREMODIFIERS | {"aux", "auxpass"}:
        if syntax.deps[head] == "amod" and syntax.tags[head] == "JJ" and match.start > 0:
            break
        head = syntax.heads[head]
    if syntax.deps[head] in SUBJECTS and match.start <= min(syntax.subtree(head)):
        return _scope_only(_after(syntax.clause(syntax.heads[head], shares_subject=True), match))
    if not syntax.is_verb(head) and syntax.is_verb(syntax.heads[head]) and head > match.start:
        return _scope_only(_after(syntax.subtree(head) | {syntax.heads[head]}, match))
    tokens = _after(syntax.clause(head), match)
    contrasts = [t for t in tokens if syntax.forms[t] == "but" and syntax.tags[t - 1] != "DT"]
    if contrasts and not any(syntax.forms[t].startswith("any") for t in tokens):
        tokens = {token for token in tokens if token < min(contrasts)}  # "not tea but coffee"
    if match.start and syntax.lemmas[match.start - 1] in ("do", "be", "have"):
        tokens.add(match.start - 1)
    return Arguments(set(), tokens)


def _correlative(syntax: Syntax, match: Match) -> Arguments | None:
    """In "neither A nor B" the first word negates all. After no negation, "nor" does it itself."""
    head = syntax.heads[match.start]
    tokens = _after(syntax.clause(head, shares_subject=True), match)
    if syntax.forms[match.start] == "nor":
        negated = not word_class("negator").isdisjoint(syntax.forms[: match.start])
        is_clause = any(syntax.deps[token] in SUBJECTS and token > match.end for token in tokens)
        is_inverted = syntax.is_verb(min(match.end, len(syntax) - 1))  # "nor did she sing"
        return None if negated and not (is_clause and is_inverted) else _scope_only(tokens)
    if "nor" not in syntax.forms[match.end :]:
        return None
    # Parsers attach both words in many ways, so the scope is read off the surface.
    nor = syntax.forms.index("nor", match.end)
    ends = (t for t in range(nor + 2, len(syntax)) if _ends_a_clause(syntax, t))
    tokens = set(range(match.end, next(ends, len(syntax))))
    if match.start and syntax.deps[head] in SUBJECTS:
        tokens &= syntax.subtree(syntax.heads[head])
    if match.start and not syntax.is_verb(head):  # "those who drink neither tea nor coffee sleep"
        clause = next((t for t in ancestors(syntax, head) if syntax.is_verb(t)), head)
        tokens &= syntax.subtree(clause) | set(range(match.end, nor + 2))
    return _scope_only(tokens)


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
    tokens = _after(syntax.clause(verb), match)
    if syntax.forms[match.start] in ("can", "could") and syntax.form(match.end) == "not":
        return None
    return _scope_only(tokens)


def _absence(syntax: Syntax, match: Match) -> Arguments | None:
    """ "Severe pain is absent" denies its subject, unless that names particular things."""
    is_adjective = syntax.deps[match.start] == "acomp"
    verb = syntax.heads[match.start] if is_adjective else match.start
    subjects = syntax.dependents(verb, "nsubj" if is_adjective else "nsubjpass")
    if not subjects or not determiners_of(syntax, subjects[0]) <= {"a", "an"}:
        return None
    is_kind = syntax.tags[subjects[0]] in ("NN", "NNS") and not syntax.dependents(verb, "neg")
    return _scope_only(syntax.noun_phrase(subjects[0])) if is_kind else None


def _focus(syntax: Syntax, match: Match) -> Arguments | None:
    if syntax.form(match.start - 1) in ("the", "not") or syntax.form(match.end) == "if":
        return None
    if match.start and syntax.tags[match.start - 1] in ("PRP$", "POS"):
        return None
    noun = syntax.noun_of(match.start, match.end)
    if syntax.deps[noun] not in SUBJECTS or noun == match.start:
        return None
    return Arguments(_after(syntax.noun_phrase(noun), match), _predicate(syntax, noun))


def _preposition(syntax: Syntax, match: Match) -> Arguments | None:
    phrase = _after(syntax.subtree(*syntax.tops(match.start, match.end)), match)
    if not phrase and match.end < len(syntax) and syntax.is_word(match.end):
        phrase = _after(syntax.subtree(syntax.noun_of(match.end, match.end + 1)), match)
    return _scope_only(phrase)


def _exceptive(syntax: Syntax, match: Match) -> Arguments | None:
    """ "But" means "except" straight after a universal pronoun."""
    pronoun = match.start - 1
    words = syntax.form(pronoun), syntax.form(pronoun - 1) + syntax.form(pronoun)
    if _UNIVERSALS.isdisjoint(words):
        return None
    return _scope_only(_after(syntax.subtree(pronoun), match))


def _conjunction(syntax: Syntax, match: Match) -> Arguments | None:
    if syntax.form(match.start - 1) in ("only", "as"):
        return None
    last = match.end - 1
    verbs = syntax.dependents(last, "relcl") or [syntax.heads[last]]
    if verbs[0] == match.start:  # "in case"
        verbs = [t for t in range(match.end, len(syntax)) if syntax.is_verb(t)][:1] or verbs
    follows_its_verb = syntax.heads[verbs[0]] == match.start - 1
    if (syntax.deps[verbs[0]] == "ccomp" or follows_its_verb) and syntax.heads[
        verbs[0]
    ] < match.start:
        if syntax.lemmas[syntax.heads[verbs[0]]] in word_class("asking verb"):
            return None  # whether
    tokens = _after(syntax.subtree(verbs[0]), match)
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
        return _scope_only(_standard(syntax, match.start))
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


def _comparison(syntax: Syntax, match: Match) -> Arguments | None:
    """ "Fewer dogs than cats sleep"."""
    noun = syntax.noun_of(match.start, match.end)
    if noun == match.start or syntax.form(noun + 1) != "than" or syntax.tags[noun][:2] != "NN":
        return None
    rest = {t for t in range(noun + 2, len(syntax)) if syntax.is_word(t)}
    if syntax.deps[noun] != "ROOT":
        rest = _predicate(syntax, noun)
    return Arguments(set(range(match.end, noun + 1)), rest - _standard(syntax, noun + 1))


def _standard(syntax: Syntax, than: int) -> set[int]:
    """The bare noun phrase after "than"."""
    nominal = takewhile(lambda t: syntax.tags[t][:2] in ("JJ", "NN"), range(than + 1, len(syntax)))
    return set(nominal)


def _coordinator(syntax: Syntax, match: Match) -> Arguments | None:
    head = syntax.heads[match.start]
    others = syntax.dependents(head, "conj")
    shared = [child for child in syntax.children[head] if child < head]  # "no old cats or dogs"
    if any(syntax.dependents(other, "det", "nummod", "expl", *SUBJECTS) for other in others):
        shared = []
    elif any(syntax.dependents(other, "aux", "auxpass", "neg") for other in others):
        shared = syntax.dependents(head, *SUBJECTS)
    return _scope_only(syntax.subtree(head) - syntax.subtree(*shared)) if others else None


def _relative(syntax: Syntax, match: Match) -> Arguments | None:
    verb = syntax.heads[match.start]
    return (
        _scope_only(_after(syntax.subtree(verb), match)) if syntax.deps[verb] == "relcl" else None
    )


def _superlative(syntax: Syntax, match: Match) -> Arguments | None:
    if syntax.deps[match.start] != "amod" or syntax.forms[match.start] in ("most", "least"):
        return None
    noun = syntax.heads[match.start]
    if not syntax.dependents(noun, "det", "poss"):
        return None  # "last night"
    return Arguments(_after(syntax.noun_phrase(noun), match), set())


def _degree(syntax: Syntax, match: Match) -> Arguments | None:
    adjective = syntax.heads[match.start]
    clauses = syntax.dependents(adjective, "xcomp", "advcl")
    clauses += syntax.dependents(syntax.heads[adjective], "xcomp", "advcl")
    clauses = [c for c in clauses if any(syntax.tags[t] == "TO" for t in syntax.children[c])]
    return _scope_only(_after(syntax.subtree(*clauses), match)) if adjective >= match.end else None


def _attitude(syntax: Syntax, match: Match) -> Arguments | None:
    clauses = syntax.dependents(match.start, *_COMPLEMENTS)
    if syntax.deps[match.start] == "acomp":  # "it is impossible to sing"
        clauses += syntax.dependents(syntax.heads[match.start], *_COMPLEMENTS, "advcl")
    return _scope_only(_after(syntax.subtree(*clauses), match))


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
        tokens |= _after(syntax.subtree(*objects), match)
    return _scope_only(tokens)


def _polarity_item(syntax: Syntax, match: Match) -> Arguments | None:
    is_adverb = match.end > match.start + 1 or syntax.tags[match.start] in ("RB", "CC")
    is_object = syntax.forms[match.end - 1] == "all" and syntax.heads[match.end - 1] >= match.end
    return Arguments(set(), set()) if is_adverb and not is_object else None


# A finder returns None where the phrase is not used as this kind of operator.
FINDERS: dict[str, Callable[[Syntax, Match], Arguments | None]] = {
    "determiner": _determiner,
    "pronoun": _pronoun,
    "negation": _negation,
    "correlative": _correlative,
    "focus": _focus,
    "preposition": _preposition,
    "exceptive": _exceptive,
    "conjunction": _conjunction,
    "than": _than,
    "comparison": _comparison,
    "coordinator": _coordinator,
    "relative": _relative,
    "superlative": _superlative,
    "degree": _degree,
    "modal": _modal,
    "absence": _absence,
    "verb": _verb,
    "attitude": _attitude,
    "polarity_item": _polarity_item,
}
