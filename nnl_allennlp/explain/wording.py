"""Why one step of a proof holds, as a sentence."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from nnl_allennlp.logic.relations import Relation

if TYPE_CHECKING:
    from nnl_allennlp.explain.steps import StepView

# Each table of phrases is in the order of `Relation`.
_SUBSTITUTION = (
    "{old} and {new} mean the same",
    "{new} is more general than {old}",
    "{new} is more specific than {old}",
    "{new} is the exact opposite of {old}",
    "{old} and {new} exclude each other",
    "{old} and {new} may overlap, but leave no third case",
    "{old} says nothing about {new}",
)
_ADDITION_OR_REMOVAL = (
    "changes nothing",
    "makes the phrase more general",
    "makes the phrase more specific",
    "negates the phrase",
    "gives a phrase that excludes the old one",
    "gives a phrase that holds wherever the old one fails",
    "gives an unrelated phrase",
)
_OUTCOME = (
    "the sentence keeps its meaning",
    "the new sentence follows from the old one",
    "the new sentence says more than the old one",
    "the new sentence is the negation of the old one",
    "the old and new sentences cannot both be true",
    "the old and new sentences may both be true, though not both false",
    "nothing follows about the new sentence",
)
_PLAIN_OUTCOME = (
    "the meaning is the same",
    "this follows",
    "this says more than was given",
    "this says the opposite",
    "the two cannot both be true",
    "both may be true",
    "nothing follows",
)
_DIRECTION = {"up": "upward", "down": "downward", "flat": "non-monotone"}
_GUESSERS = {"network": "The network judges that", "judge": "The judge guesses that"}
_LONG_QUOTE = re.compile(r"“((?:[^\s“”]+ ){4})(?:[^\s“”]+ ){4,}([^\s“”]+ [^\s“”]+)”")


def technical(step: StepView) -> str:
    outcome = _OUTCOME[step.projected]
    if _stays_refuted(step):
        outcome += ", and is ruled out as well"
    return _explained(step, _technical_link(step), outcome)


def plain(step: StepView) -> str:
    outcome = "this is ruled out too" if _stays_refuted(step) else _PLAIN_OUTCOME[step.projected]
    text = _explained(step, _plain_link(step), outcome)
    # No column beside it says what the edit was, and a rule's reason may not either.
    is_named = step.old and step.new and (step.new in step.reason or step.old == step.new)
    if not step.reason or step.is_whole or is_named:
        return text
    if step.old and step.new:
        return shorten_quotes(f"Change “{step.old}” to “{step.new}”. {text}")
    phrase = shorten_quotes(f"“{step.new or step.old}”")
    text = f"It{text.removeprefix(phrase)}" if text.startswith(phrase) else text
    return f"{'Add' if step.new else 'Drop'} {phrase}. {text}"


def caveat(step: StepView) -> str:
    is_silent = step.is_guess and step.source not in _GUESSERS
    return step.doubt or ("This usually holds, but not always." if is_silent else "")


def shorten_quotes(text: str) -> str:
    """A quotation of ten words or more keeps its first four and its last two."""
    return _LONG_QUOTE.sub(r"“\1… \2”", text)


def lowered(text: str) -> str:
    return text[:1].lower() + text[1:]


def _explained(step: StepView, link: str, outcome: str) -> str:
    if step.is_whole and not step.reason:
        if step.is_unknown:
            return f"Nothing is known to link the two sentences, so {outcome}."
        if step.source in _GUESSERS:
            return f"{_GUESSERS[step.source]} {outcome}."
        return f"Taking the sentence as a whole, {outcome}."
    local = step.reason.removesuffix(".") or _local(step)
    if step.relation is Relation.EQUIVALENCE or step.is_whole:
        return shorten_quotes(f"{local}.")
    if step.reason and link == ", so":  # a reason may have a "so" of its own
        link = ". So"
    return shorten_quotes(f"{local}{link} {outcome}.")


def _local(step: StepView) -> str:
    old, new = f"“{step.old}”", f"“{step.new}”"
    if step.is_unchanged:
        return f"{new} is unchanged"
    action = f"Adding {new}" if step.new else f"Dropping {old}"
    if step.old.lower() == step.new.lower():
        local = f"{new} is not used in the same way in both sentences"
    elif step.is_unknown and step.old and step.new:
        return f"Nothing is known to link {old} with {new}"
    elif step.is_unknown:
        return f"{action} may change the meaning"
    elif step.old and step.new:
        local = _SUBSTITUTION[step.relation].format(old=old, new=new)
    else:
        local = f"{action} {_ADDITION_OR_REMOVAL[step.relation]}"
    if step.holds_others and not step.result:
        local = f"Apart from the edits inside them, {local}"
    return f"{_GUESSERS[step.source]} {lowered(local)}" if step.source in _GUESSERS else local


def _stays_refuted(step: StepView) -> bool:
    return step.previous_state.label == step.state.label == "contradiction"


def _technical_link(step: StepView) -> str:
    if step.relation is Relation.INDEPENDENCE or (step.polarity == "up" and not step.operators):
        return ", so" if step.projected is step.relation else ". That weakens in context, so"
    names = " inside ".join(f"“{name}”" for name in step.operators)
    where = f"Under {names}" if names else "Here"
    lost = step.projected is Relation.INDEPENDENCE and step.polarity != "flat"
    effect = "that relation is lost" if lost else f"the position is {_DIRECTION[step.polarity]}"
    return f". {where} {effect}, so"


def _plain_link(step: StepView) -> str:
    if step.projected is step.relation:
        return ", so"
    names = " and ".join(f"“{name}”" for name in step.operators)
    where = f"With {names}" if names else "In this place"
    if step.projected is Relation.INDEPENDENCE:
        return f". {where}, that tells nothing about the whole sentence, so"
    if step.projected is not step.relation.converse:
        return f". {where},"
    if step.keeps_truth:
        return f". {where}, a more specific phrase makes a weaker claim, so"
    return f". {where}, a more general phrase makes a stronger claim, so"
