"""Wider edits, for pairs that are paraphrases rather than the same sentence with changes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from nnl_allennlp.language.knowledge.judgement import OPEN_RELATIONS, Judgement
from nnl_allennlp.language.knowledge.rule_book import stays_apart
from nnl_allennlp.logic.licences import Flag
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Contexts

_FEW = 3


def widen(edits: Sequence[Edit], contexts: Contexts) -> list[Edit] | None:
    """Merge each run of edits in one polarity into one substitution. None if nothing merges."""
    changes = [edit for edit in edits if not edit.is_trivial]

    def place(edit: Edit) -> object:
        if stays_apart(edit.judgement) or edit in contexts.reversals:
            return edit
        return [contexts.move(edit, done).signature.polarity for done in (set(), set(changes))]

    runs = [list(run) for _, run in groupby(changes, key=place)]
    if not any(map(_merges, runs)):
        return None
    if edits[0].is_reordering:  # it spans all changes, whose own spans may cross
        return [_merge(edits[:1], changes)] if len(runs) == 1 else None
    widened: list[Edit] = []
    position = 0
    for run in runs:
        first, last = edits.index(run[0]), edits.index(run[-1])
        widened += edits[position:first]
        widened.append(_merge(edits[first : last + 1], run) if _merges(run) else run[0])
        position = last + 1
    return [*widened, *edits[position:]]


def _merges(run: Sequence[Edit]) -> bool:
    return len(run) > 1 or run[0].judgement.needs_same_referent


def _merge(edits: Sequence[Edit], changes: Sequence[Edit]) -> Edit:
    ours, theirs = (
        (min(edit.spans[axis][0] for edit in edits), max(edit.spans[axis][1] for edit in edits))
        for axis in (0, 1)
    )
    # The phrase may not entail what a sure substitution inside it rules out. Among many edits,
    # though, two opposites are as often paired by chance.
    blocked = len(changes) <= _FEW and any(
        edit.judgement.is_fixed
        and edit.judgement.relation.label == "contradiction"
        and not (edit.is_deletion or edit.is_insertion)
        and (not edit.judgement.has(Flag.SISTERS) or len(changes) == 1)
        for edit in changes
    )
    alternatives = (Relation.ALTERNATION,) if blocked else OPEN_RELATIONS
    judgement = Judgement(Relation.INDEPENDENCE, "network", "phrase", alternatives)
    anchors = next((edit.anchors for edit in changes if min(edit.anchors) >= 0), changes[0].anchors)
    return Edit(ours, theirs, judgement, anchors, parts=tuple(changes))
