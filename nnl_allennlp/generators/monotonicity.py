"""A monotonicity corpus: English pairs labelled by natural logic, each with its gold proof."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from nnl_allennlp.errors import InputError
from nnl_allennlp.generators.fragment.edits import Edit, draw_edit, edit_weight
from nnl_allennlp.generators.fragment.grammar import DeadEnd, Grammar
from nnl_allennlp.generators.fragment.surface import Surface
from nnl_allennlp.generators.fragment.syntax import Site, Slot, Statement, sites
from nnl_allennlp.generators.fragment.usage import is_natural
from nnl_allennlp.generators.fragment.worlds import RefutedError, Worlds, cross_check
from nnl_allennlp.logic.proof import Step
from nnl_allennlp.logic.relations import LABELS, Relation, join
from nnl_allennlp.logic.writing import write_proof

MAX_HOPS = 5
MAX_DEPTH = 2
_LABEL_WEIGHTS = {"entailment": 2, "contradiction": 1, "neutral": 2}
# Where a pair's edits fall; None is anywhere.
_POLARITY_WEIGHTS: dict[str, dict[str | None, int]] = {
    "entailment": {"up": 35, "down": 45, None: 20},
    "contradiction": {None: 1},
    "neutral": {"up": 30, "down": 40, "flat": 10, None: 20},
}
_TRIES_PER_EDIT = 10
_STATES = {label: {r.key for r in Relation if r.label == label} for label in LABELS}


class _Plan(NamedTuple):
    """Drawn once a pair, so that rejected drafts do not skew the shares."""

    label: str
    polarity: str | None
    hops: int


def generate_monotonicity(
    *,
    count: int,
    seed: int = 0,
    hops: int | Sequence[int] = (1, 2),
    depth: int = MAX_DEPTH,
    labels: Sequence[str] = LABELS,
) -> Iterator[dict[str, Any]]:
    """`count` JSON-ready pairs. No sentence occurs twice, so any two slices are disjoint.

    `hops` is the number of edits in a pair, or several numbers to draw from. `depth` limits the
    nesting of relative clauses. With one seed, a shorter corpus is the start of a longer one.
    """
    hops = [hops] if isinstance(hops, int) else list(hops)
    if count < 0:
        raise InputError(f"count is {count}; ask for 0 pairs or more")
    if not hops or not all(1 <= number <= MAX_HOPS for number in hops):
        raise InputError(f"hops is {hops}; use numbers from 1 to {MAX_HOPS}")
    if not 0 <= depth <= MAX_DEPTH:
        raise InputError(f"depth is {depth}; use a number from 0 to {MAX_DEPTH}")
    if not labels or not set(labels) <= set(LABELS):
        raise InputError(f"labels is {list(labels)}; choose among {', '.join(LABELS)}")
    return _pairs(count, seed, hops, depth, list(labels))


def monotonicity_tag(polarities: set[str]) -> str | None:
    """MED's tag for edits made at these polarities; none if they go both up and down."""
    if "flat" in polarities:
        return "non_monotone"
    if len(polarities) != 1:
        return None
    return "upward" if "up" in polarities else "downward"


def _pairs(
    count: int, seed: int, hops: list[int], depth: int, labels: list[str]
) -> Iterator[dict[str, Any]]:
    random = Random(seed)
    seen: set[str] = set()
    for number in range(count):
        label = random.choices(labels, [_LABEL_WEIGHTS[label] for label in labels])[0]
        shares = _POLARITY_WEIGHTS[label]
        plan = _Plan(
            label, random.choices(list(shares), list(shares.values()))[0], random.choice(hops)
        )
        while True:
            try:
                pair = _draw_pair(Grammar(random), plan, random.randint(0, depth))
            except DeadEnd:
                continue
            if seen.isdisjoint(sentences := (pair["premise"], pair["hypothesis"])):
                break
        seen.update(sentences)
        yield {"id": f"{seed}-{number}", **pair}


def _draw_pair(grammar: Grammar, plan: _Plan, depth: int) -> dict[str, Any]:
    label = plan.label
    statement = grammar.statement(depth)
    original = list(sites(statement))
    if not is_natural(original):
        raise DeadEnd
    premise = Surface(statement)
    edits = _apply_edits(statement, original, premise, grammar, plan)
    hypothesis = Surface(statement)
    edits += _agreement(edits, premise, hypothesis)

    # Left to right where that proves the label, else in the order drawn, which does.
    by_position = sorted(edits, key=lambda e: (premise.spans[e.slot], hypothesis.spans[e.slot]))
    steps = _replay(statement, by_position, premise, hypothesis)
    if write_proof(steps)[-1]["state"] in _STATES[label]:
        edits = by_position
    else:
        steps = _replay(statement, edits, premise, hypothesis)
    made = [(e, step) for e, step in zip(edits, steps, strict=True) if e.rule != "agreement"]
    try:
        if not _borne_out(statement, made, Worlds(grammar.words), label):
            raise DeadEnd
    except RefutedError as error:
        raise RefutedError(f"{premise.text!r} to {hypothesis.text!r}: {error}") from None
    return {
        "premise": premise.text,
        "hypothesis": hypothesis.text,
        "label": label,
        "monotonicity": monotonicity_tag({step.signature.polarity for _, step in made}),
        "hops": plan.hops,
        "premise_tokens": premise.tokens,
        "hypothesis_tokens": hypothesis.tokens,
        "proof": write_proof(steps),
    }


def _apply_edits(
    statement: Statement,
    current: list[Site],
    premise: Surface,
    grammar: Grammar,
    plan: _Plan,
) -> list[Edit]:
    """Edit separate parts of the statement: entailing steps up to a turn, then the label's."""
    edits: list[Edit] = []
    state, turn = Relation.EQUIVALENCE, grammar.random.randrange(plan.hops)
    for hop in range(plan.hops):
        free = [site for site in current if _is_free(site.slot, edits, premise)]
        if plan.polarity:
            free = [site for site in free if site.signature.polarity == plan.polarity]
        weights = [edit_weight(site) for site in free]
        if not any(weights):
            raise DeadEnd
        for site in grammar.random.choices(free, weights, k=_TRIES_PER_EDIT):
            words_before = len(grammar.words)
            try:
                edit = draw_edit(site, grammar)
            except DeadEnd:
                del grammar.words[words_before:]
                continue
            reached = join(state, site.signature.project(edit.relation))
            if reached.label == (plan.label if hop >= turn else "entailment"):
                edit.slot.value = edit.new
                if is_natural(edited := list(sites(statement))):
                    break
                edit.slot.value = edit.old
            del grammar.words[words_before:]
        else:
            raise DeadEnd
        state, current = reached, edited
        edits.append(edit)
    return edits


def _is_free(slot: Slot, edits: list[Edit], premise: Surface) -> bool:
    """Whether the slot is from the premise and neither is nor holds an edited one."""
    if slot not in premise.spans:
        return False
    inside = premise.inside.get(slot, ())
    return not any(edit.slot is slot or edit.slot in inside for edit in edits)


def _agreement(edits: list[Edit], premise: Surface, hypothesis: Surface) -> list[Edit]:
    """Steps for the words that only changed their form: dogs to dog, a to an."""
    edited = {edit.slot for edit in edits}
    return [
        Edit(slot, slot.value, slot.value, Relation.EQUIVALENCE, "agreement")
        for slot in premise.spans
        if slot not in premise.inside and slot not in edited and slot in hypothesis.spans
        if premise.words_in(slot) != hypothesis.words_in(slot)
    ]


def _replay(
    statement: Statement, edits: list[Edit], premise: Surface, hypothesis: Surface
) -> list[Step]:
    """The steps that the edits make in this order, each in the sentence as it then stands."""
    for edit in edits:
        edit.slot.value = edit.old
    steps = []
    for edit in edits:
        site = next(site for site in sites(statement) if site.slot is edit.slot)
        operators = tuple(o.name for o in site.context if o.name)
        spans = premise.spans[edit.slot], hypothesis.spans[edit.slot]
        source = "rule" if edit.rule else "lexicon"
        steps.append(
            Step(*spans, edit.relation, site.signature, source, operators=operators, rule=edit.rule)
        )
        edit.slot.value = edit.new
    return steps


def _borne_out(
    statement: Statement, made: list[tuple[Edit, Step]], worlds: Worlds, label: str
) -> bool:
    for edit, _ in made:
        edit.slot.value = edit.old
    chain = [worlds.truth(statement)]
    for edit, _ in made:
        edit.slot.value = edit.new
        chain.append(worlds.truth(statement))
    return cross_check(chain, [step.projected for _, step in made], label)
