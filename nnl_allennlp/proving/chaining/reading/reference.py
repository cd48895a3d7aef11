"""Pronouns, and conditions that speak of anyone: "If someone smokes, they pay"."""

from __future__ import annotations

from nnl_allennlp.logic.first_order.formulas import (
    Formula,
    Term,
    conjoin,
    constants_of,
    free_variables,
    implies,
    is_name,
    is_variable,
    parts_of,
    some,
    substitute,
)
from nnl_allennlp.proving.chaining.reading.notes import (
    BARE,
    DOUBT,
    SUBJECT,
    Note,
    being,
    noted,
    peel,
    repeats,
    said_of,
    values,
)

PRONOUNS = ("?he", "?she", "?they", "?it")


def _opened(formula: Formula) -> tuple[list[str], Formula]:
    """The individuals that a formula brings up, and what it says of them."""
    if formula[0] == "some":
        variables, body = _opened(formula[2])
        return [formula[1], *variables], body
    if formula[0] != "and":
        return [], formula
    parts = [_opened(part) for part in formula[1:]]
    variables = [variable for found, _ in parts for variable in found]
    if len(set(variables)) < len(variables):  # "Ann and Bob own a car" may be two cars
        return [], formula
    return variables, conjoin(*(body for _, body in parts))


def _referents(
    first: Formula, whole: Formula, notes: list[Note]
) -> tuple[dict[str, Term], list[Note]]:
    """What the pronouns and repeated nouns of `whole` refer to, of what `first` brings up."""
    variables, body = ([first[1]], first) if first[0] == "all" else _opened(first)
    found: dict[str, Term] = {}
    for part in parts_of(body):
        if part[0] == "is" and len(part) == 3 and part[2] in variables:
            noun = part[1].removeprefix("present be ")
            repeats = (f"{word} {noun}" for word in ("the", "that", "this"))
            found.update((name, part[2]) for name in repeats if name in constants_of(whole))
    subjects = [s for s in values(notes, SUBJECT) if s in variables or not is_variable(s)]
    subject = next((s for s in subjects if s not in ("i", "you", "we", *found)), None)
    is_person = is_name(subject) or being("person", subject) in parts_of(body)
    objects = [term for term in (*variables, *constants_of(first)) if term != subject]
    pronouns = [pronoun for pronoun in PRONOUNS if pronoun in free_variables(whole)]
    doubts = []
    for pronoun in pronouns:
        referent, is_plain = _referent(pronoun, len(pronouns) > 1, subject, is_person, objects)
        if referent:
            found[pronoun] = referent
            doubt = f"“{pronoun[1:].capitalize()}” could refer to more than one thing."
            doubts += [(DOUBT, doubt)] * (not is_plain)
    return found, doubts


def _referent(
    pronoun: str, has_rival: bool, subject: Term, is_person: bool, objects: list[Term]
) -> tuple[Term, bool]:
    """The likeliest referent, if there is any, and whether no other would do."""
    unnamed = list(filter(is_variable, objects))
    if pronoun == "?it":
        fits = not (is_person or has_rival)
    else:
        fits = pronoun != "?they" or is_variable(subject)
    if unnamed and not (subject and fits):
        return unnamed[0], len(objects) == 1
    if pronoun == "?it" and has_rival:
        return None, False
    if is_variable(subject):  # a condition about anyone would be idle if no pronoun took it up
        return subject, is_person or not unnamed
    return subject, not any(map(is_name, objects)) if pronoun in PRONOUNS[:2] else not objects


def _bound(binder: str, variables: list[str], body: Formula) -> Formula:
    for variable in reversed(variables):
        body = (binder, variable, body)
    return body


def _as_some(condition: Formula, bare: list[str]) -> Formula:
    """ "If prices rise" is met when some prices do."""
    if condition[0] in ("and", "or"):
        return (condition[0], *(_as_some(part, bare) for part in condition[1:]))
    if condition[0] == "all" and condition[1] in bare and condition[2][0] == "if":
        return some(condition[1], *condition[2][1:])
    return condition


def conditional(condition: Formula, result: Formula, is_condition_first: bool) -> Formula:
    (given, given_notes), (follows, other_notes) = peel(condition), peel(result)
    notes = given_notes + other_notes if is_condition_first else other_notes + given_notes
    given = _as_some(given, values(given_notes, BARE))
    whole = conjoin(given, follows)
    if (
        not is_condition_first
        and follows[0] in ("all", "some")
        and follows[1] in values(notes, SUBJECT)
    ):
        # "Every guest pays if they smoke", "a guest pays if they smoke".
        found, doubts = _referents(follows, given, notes)
        if follows[1] in found.values():
            body = follows[2]
            if follows[0] == "some":
                noun, *rest = body[1:] if body[0] == "and" else (conjoin(), body)
                body = implies(noun, conjoin(*rest))
                doubts += [(DOUBT, "The subject is taken to stand for any of its kind.")]
            formula = ("all", follows[1], implies(given, body))
            return substitute(noted(formula, *notes, *doubts), found)
    found, doubts = _referents(given if given[0] != "all" else conjoin(), whole, notes)
    variables, body = _opened(given)
    if not set(variables) & set(found.values()):
        variables, body = [], given
    return substitute(
        noted(_bound("all", variables, implies(body, follows)), *notes, *doubts), found
    )


def with_pronouns_bound(formula: Formula) -> Formula:
    """ "Ann sings and she dances", "a cat came and it purred"."""
    bare, notes = peel(formula)
    if bare[0] not in ("and", "or") or values(notes, SUBJECT)[:1] in ([p] for p in PRONOUNS):
        return formula
    found, doubts = _referents(bare if bare[0] == "and" else conjoin(), bare, notes)
    found = {word: term for word, term in found.items() if word in PRONOUNS}
    variables, body = _opened(bare)
    if set(variables) & set(found.values()):
        bare = _bound("some", variables, body)
    return substitute(noted(bare, *notes, *doubts), found)


def with_action_repeated(formula: Formula, actions: list[Formula]) -> Formula:
    """Puts the last full verb phrase in the place of "so did" and "did not"."""
    full = [action for action in actions if not repeats(action)]
    if not full:
        return formula
    action = full[-1][1] if full[-1][0] == "not" else full[-1]
    return substitute(formula, {part: said_of(action, part[2]) for part in repeats(formula)})
