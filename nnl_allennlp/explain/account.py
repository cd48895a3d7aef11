"""An answer in plain words, for a reader who has never heard of natural logic."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from nnl_allennlp.explain.citations import MOST_QUOTED, one_line
from nnl_allennlp.explain.differences import Piece, decisive_steps, mark_new_words
from nnl_allennlp.explain.steps import StepView, read_steps, text_of
from nnl_allennlp.logic.relations import Relation

_GRAMMAR = ("function word", "inflection", "contraction", "article")  # ids of rules


# What the premise makes of the sentence so far.
_STANDING = {"entailment": "follows", "contradiction": "is ruled out", "neutral": "is not settled"}


class Link(NamedTuple):
    """One step of a chain. Models that go token by token give no sentence."""

    step: StepView
    sentence: list[Piece]
    standing: str


def claim_text(answer: Mapping[str, Any]) -> str:
    return one_line(answer["claim"]["text"]) if "claim" in answer else text_of(answer, "hypothesis")


def reading(answer: Mapping[str, Any]) -> str:
    """What a claim was taken to mean, unless that only leaves out its markup."""
    text, meaning = answer["claim"]["text"], answer["claim"].get("meaning", "")
    typed, meant = (list(filter(str.isalnum, each)) for each in (text, meaning))
    return "" if typed == meant else meaning


def grounds(lemma: Mapping[str, Any]) -> str:
    """What a lemma follows from, such as `[3] and step 1`. Evidence is cited in brackets."""
    names = [
        f"[{link['premise'] + 1}]" if "premise" in link else f"step {link['lemma'] + 1}"
        for link in sorted(lemma["from"], key=lambda link: ("lemma" in link, *link.values()))
    ]
    if names[MOST_QUOTED + 1 :]:
        names[MOST_QUOTED:] = [f"{len(names) - MOST_QUOTED:,} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def describe_lemmas(answer: Mapping[str, Any]) -> Iterator[str]:
    for number, lemma in enumerate(answer.get("lemmas") or (), 1):
        origin = grounds(lemma) and f"From {grounds(lemma)}."
        why = filter(None, (origin, lemma.get("reason"), lemma.get("doubt")))
        yield f"Step {number}: {lemma['statement']} ({' '.join(why)})"


def doubts(answer: Mapping[str, Any]) -> list[str]:
    """The doubts that belong to no step: about the claim's reading, or the evidence's setting.

    One that is already given as the reason for a flag is left out.
    """
    items = answer.get("evidence", ()) if answer["label"] != "neutral" else ()
    texts = dict.fromkeys(each["doubt"] for each in (answer, *items) if "doubt" in each)
    reasons = {span["reason"] for span in answer.get("spans", ())}
    return [text for text in texts if text not in reasons]


def warnings(answer: Mapping[str, Any]) -> list[str]:
    texts = (*answer.get("warnings", ()), answer.get("search_bound"))
    return list(dict.fromkeys(filter(None, texts)))


def beyond_parts(answer: Mapping[str, Any]) -> dict[str, Any]:
    """The answer without the notes that its parts have already made."""
    parts = answer["parts"]
    own = {
        key: [note for note in answer[key] if not any(note in part.get(key, ()) for part in parts)]
        for key in ("assumptions", "warnings", "conflict")
        if key in answer
    }
    return {**answer, **own}


def chain(answer: Mapping[str, Any]) -> list[Link]:
    """The steps worth reading. Where nothing follows, those are the ones that stand in the way."""
    if answer.get("parts") or answer.get("evidence") == []:
        return []
    steps = read_steps(answer)
    if answer["label"] == "neutral":
        # That no rule links the two sentences adds nothing to the reason for a flag.
        idle = [step for step in steps if step.is_whole and step.is_unknown and answer.get("spans")]
        return [Link(step, [], "") for step in decisive_steps(steps) if step not in idle]
    return list(_links(steps, text_of(answer, "premise")))


def _links(steps: Sequence[StepView], before: str) -> Iterator[Link]:
    for step, result in _without_grammar([step for step in steps if not step.is_unchanged]):
        is_guessed = any(earlier.is_guess for earlier in steps[: step.number])
        standing = _STANDING[step.state.label] + (", probably" if is_guessed else "")
        pieces = [Piece(result)] if step.is_whole else mark_new_words(result, before)
        yield Link(step, pieces if result else [], standing)
        before = result


def _without_grammar(steps: Sequence[StepView]) -> list[tuple[StepView, str]]:
    """Each step with its sentence, which takes in the small words and endings that go with it.

    On its own, dropping "does" from "does not lend" would leave a sentence that is not English.
    """
    kept: list[tuple[StepView, str]] = []
    for index, step in enumerate(steps):
        if not _is_grammar(step):
            kept.append((step, step.result))
        elif kept and not any(_touches(step, later) for later in steps[index + 1 :]):
            kept[-1] = (kept[-1][0], step.result)
    return kept or [(step, step.result) for step in steps]


def _is_grammar(step: StepView) -> bool:
    is_idle = step.relation is Relation.EQUIVALENCE and not step.is_guess
    return is_idle and bool(step.result) and step.rule in _GRAMMAR


def _touches(step: StepView, other: StepView) -> bool:
    ours, theirs = step.hypothesis_span, other.hypothesis_span
    return not _is_grammar(other) and ours[0] <= theirs[1] and theirs[0] <= ours[1]
