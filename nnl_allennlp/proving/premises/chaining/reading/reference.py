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
    substitute,
)
from nnl_allennlp.proving.premises.chaining.reading.notes import (
    DOUBT,
    REPEATED,
    SUBJECT,
    Note,
    being,
    noted,
    peel,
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
    variables, body = _opened(first)
    if first[0] == "all":
        variables = [first[1]]
    found: dict[str, Term] = {}
    for part in parts_of(body):
        if part[0] == "is" and len(part) == 3 and part[2] in variables:
            noun = part[1].removeprefix("present be ")
            repeats = (f"{word} {noun}" for word in ("the", "that", "this"))
            found.update((name, part[2]) for name in repeats if name in constants_of(whole))
    subjects = [s for s in values(notes, SUBJECT) if s in variables or not is_variable(s)]
    subjects = [s for s in subjects if s not in ("i", "you", "we") and s not in found]
    pronouns = [pronoun for pronoun in PRONOUNS if pronoun in free_variables(whole)]
    others = [variable for variable in variables if variable not in subjects[:1]]
    doubts = []
    for pronoun in pronouns:
        subject = subjects[0] if subjects else None
        is_person = is_name(subject) or being("person", subject) in parts_of(body)
        is_taken = pronoun == "?it" and (is_person or len(pronouns) > 1)
        is_taken = is_taken or pronoun == "?they" and not is_variable(subject)
        referent = others[0] if others and (is_taken or subject is None) else subject
        if (
            referent is None
            or referent in found.values()
            and pronoun == "?it"
            and len(pronouns) > 1
        ):
            continue
        found[pronoun] = referent
        rivals = [*others, *(c for c in constants_of(first) if c != referent)]
        is_plain = is_variable(referent) and (referent != subject or is_person or not others)
        if pronoun in ("?he", "?she") and not is_variable(referent):
            is_plain = not any(map(is_name, rivals))
        elif not is_variable(referent):
            is_plain = (
                not any(map(is_variable, rivals))
                and len(subjects) == 1
                and not any(c[0].islower() for c in rivals)
                and not (is_taken and rivals)
            )
        if not is_plain or is_taken and referent == subject and len(pronouns) > 1:
            doubts.append(
                (DOUBT, f"“{pronoun[1:].capitalize()}” is taken to refer to the subject before it.")
            )
    return found, doubts


def _bound(binder: str, variables: list[str], body: Formula) -> Formula:
    for variable in reversed(variables):
        body = (binder, variable, body)
    return body


def conditional(condition: Formula, result: Formula, is_condition_first: bool) -> Formula:
    (given, given_notes), (follows, other_notes) = peel(condition), peel(result)
    notes = given_notes + other_notes if is_condition_first else other_notes + given_notes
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


def repeats(formula: Formula) -> list[Formula]:
    return [part for part in parts_of(formula) if part[:2] == ("is", REPEATED)]


def with_action_repeated(formula: Formula, actions: list[Formula]) -> Formula:
    """Puts the last full verb phrase in the place of "so did" and "did not"."""
    full = [action for action in actions if not repeats(action)]
    if not full:
        return formula
    action = full[-1][1] if full[-1][0] == "not" else full[-1]
    return substitute(formula, {part: said_of(action, part[2]) for part in repeats(formula)})
