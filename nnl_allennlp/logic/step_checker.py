"""Replays the steps of one written proof, and looks up their licences."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from nnl_allennlp.logic.answer import LIKELY, PROVED, UNPROVED
from nnl_allennlp.logic.licence_checker import licence_problems
from nnl_allennlp.logic.projectivity import Signature
from nnl_allennlp.logic.proof import GUESSERS, Span, is_punctuation
from nnl_allennlp.logic.relations import Relation, join

_SIDES = ("premise", "hypothesis")


class _Step(NamedTuple):
    spans: tuple[Span, ...]
    relation: Relation
    signature: Signature
    written: Mapping[str, Any]


def form_problem(prediction: Any) -> str:
    """Why this is no proof at all, or nothing."""
    try:
        _read(prediction)
    except ValueError as error:
        return str(error)
    return ""


def step_problems(prediction: Any) -> list[str]:
    """All that is wrong with the steps under `proof`, the label and the status."""
    if problem := form_problem(prediction):
        return [problem]
    sentences, steps = _read(prediction)
    problems = list(_inference(steps, prediction))
    problems += _identities(steps, sentences)
    problems += _status(steps, prediction)
    problems += _licences(steps)
    if not is_token_proof(prediction):
        problems += list(_coverage(steps, sentences)) or _places(steps, sentences)
    if "tree" in prediction and _leaves(prediction["tree"]) != list(range(len(steps))):
        problems.append("the leaves of `tree` are not the steps in order")
    return problems


def is_token_proof(prediction: Mapping[str, Any]) -> bool:
    """Whether an `nnl` model wrote it. Its proof answers for the hypothesis alone, as in Feng et
    al. 2020, so it may pass over words of the premise, and it is never `proved`."""
    sentences, steps = _read(prediction)
    tokens = [(token, token + 1) for token in range(len(sentences[1]))]
    return (
        prediction.get("step_unit") != "edit"
        and prediction.get("status") != PROVED
        and ("attention" in prediction or "tree" in prediction)
        and [step.spans[1] for step in steps] == tokens
        and all(step.spans[0][1] == step.spans[0][0] + 1 for step in steps)
    )


def is_doubted(written: Mapping[str, Any]) -> bool:
    return bool(written.get("doubt") or written.get("doubt_kinds"))


def _read(prediction: Any) -> tuple[list[list[str]], list[_Step]]:
    if not isinstance(prediction, Mapping) or not isinstance(prediction.get("proof"), list):
        raise ValueError("there is no `proof`")
    sentences = [prediction.get(f"{side}_tokens") for side in _SIDES]
    tokens = [s for s in sentences if isinstance(s, list) and all(isinstance(t, str) for t in s)]
    if len(tokens) != len(_SIDES):
        raise ValueError("`premise_tokens` and `hypothesis_tokens` must be lists of words")
    steps = []
    for number, step in enumerate(prediction["proof"], start=1):
        try:
            if not isinstance(step, Mapping):
                raise ValueError("it is not an object")
            spans = tuple(map(_read_span, (step, step), _SIDES, tokens))
            relation = Relation.parse(str(step.get("relation")))
            steps.append(_Step(spans, relation, Signature.parse(str(step.get("signature"))), step))
        except ValueError as error:
            raise ValueError(f"step {number}: {error}") from None
    return tokens, steps


def _read_span(step: Mapping[str, Any], side: str, tokens: Sequence[str]) -> Span:
    span = step.get(f"{side}_span")
    if not (
        isinstance(span, list | tuple)
        and [type(end) for end in span] == [int, int]
        and 0 <= span[0] <= span[1] <= len(tokens)
    ):
        raise ValueError(f"`{side}_span` {span!r} is not a range of the {len(tokens)} tokens")
    return span[0], span[1]


def _inference(steps: list[_Step], prediction: Mapping[str, Any]) -> Iterator[str]:
    state = Relation.EQUIVALENCE
    for number, step in enumerate(steps, start=1):
        projected = step.signature.project(step.relation)
        reasons = (
            ("polarity", step.signature.polarity, f"the polarity of {step.signature.key}"),
            ("projected", projected.key, f"{step.relation.key} under {step.signature.key}"),
            ("state", join(state, projected).key, f"{state.key} joined with {projected.key}"),
        )
        for key, expected, reason in reasons:
            if (given := step.written.get(key)) != expected:
                yield f"step {number}: `{key}` is {given}, but {reason} is {expected}"
        state = join(state, projected)
    if (label := prediction.get("label")) != state.label:
        yield f"the label is {label}, but the proof ends in {state.key}, which is {state.label}"


def _words(tokens: Sequence[str]) -> list[str]:
    return [token.lower() for token in tokens if not is_punctuation(token)]


def _identities(steps: list[_Step], sentences: list[list[str]]) -> Iterator[str]:
    for number, step in enumerate(steps, start=1):
        phrases = [tokens[slice(*span)] for tokens, span in zip(sentences, step.spans, strict=True)]
        if not any(phrases):
            yield f"step {number}: both spans are empty"
        if step.written.get("source") == "identity" and (
            step.relation is not Relation.EQUIVALENCE or _words(phrases[0]) != _words(phrases[1])
        ):
            yield f"step {number}: an identity must be an equivalence of the same words"


def _status(steps: list[_Step], prediction: Mapping[str, Any]) -> Iterator[str]:
    for number, step in enumerate(steps, start=1):
        if step.written.get("sure") and step.written.get("source") in GUESSERS:
            yield f"step {number}: a guess by the {step.written['source']} cannot be sure"
        elif step.written.get("sure") and is_doubted(step.written):
            yield f"step {number}: it is called sure, but it has a doubt"
    if "status" in prediction:
        is_sure = all(step.written.get("sure") is True for step in steps)
        best = UNPROVED if prediction.get("label") == "neutral" else PROVED if is_sure else LIKELY
        if (status := prediction["status"]) != best and (status, best) != (LIKELY, PROVED):
            yield f"the status is {status}, but the label and the steps make it {best}"


def _licences(steps: list[_Step]) -> Iterator[str]:
    """Only the prover's steps, which say whether they are sure, name its rules."""
    for number, step in enumerate(steps, start=1):
        if "sure" in step.written:
            yield from (f"step {number}: {problem}" for problem in licence_problems(step.written))


def _places(steps: list[_Step], sentences: list[list[str]]) -> Iterator[str]:
    """Words move only inside a step that names a change of order."""
    free = {
        number: step
        for number, step in enumerate(steps, start=1)
        if all(start < end for start, end in step.spans)
        and not any(other is not step and _reorders(other, step) for other in steps)
    }
    for number, step in free.items():
        places = []
        for axis, tokens in enumerate(sentences):
            edited = {token for other in steps for token in range(*other.spans[axis])}
            start = step.spans[axis][0]
            kept = _words([tokens[token] for token in range(start) if token not in edited])
            places.append((len(kept), [n for n in free if free[n].spans[axis][0] < start]))
        if places[0] != places[1]:
            yield f"step {number}: its words stand in different places in the two sentences"


def _coverage(steps: list[_Step], sentences: list[list[str]]) -> Iterator[str]:
    rests = []
    for axis, tokens in enumerate(sentences):
        edited = {token for step in steps for token in range(*step.spans[axis])}
        rests.append(_words([word for token, word in enumerate(tokens) if token not in edited]))
    if rests[0] != rests[1]:
        premise, hypothesis = (" ".join(rest) for rest in rests)
        yield f"outside the steps the sentences still differ: {premise!r} and {hypothesis!r}"
    for (one, first), (other, second) in combinations(enumerate(steps, start=1), 2):
        pairs = zip(first.spans, second.spans, strict=True)
        overlap = any(max(a[0], b[0]) < min(a[1], b[1]) for a, b in pairs)
        if overlap and not (_reorders(first, second) or _reorders(second, first)):
            yield f"steps {one} and {other} edit the same tokens"


def _reorders(outer: _Step, inner: _Step) -> bool:
    return (
        outer.written.get("rewrite") is True
        or outer.relation is Relation.EQUIVALENCE
        and bool(outer.written.get("rule"))
    ) and all(
        b[0] == b[1] or a[0] <= b[0] <= b[1] <= a[1]
        for a, b in zip(outer.spans, inner.spans, strict=True)
    )


def _leaves(tree: Any) -> list[Any]:
    leaves, waiting = [], [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting.extend(reversed(node))
        else:
            leaves.append(node)
    return leaves
