"""The gold edits in the 2-hop file of Feng et al. (2020)."""

from __future__ import annotations

import ast
from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.logic.gold_step import GoldStep
from nnl_allennlp.logic.relations import Relation, join

_MAX_CELL_LENGTH = 10_000


def gold_steps(consistent: object, formula: object, start_ends: Any) -> tuple[GoldStep, ...] | None:
    """The edits in the file's order, or None if the row is unusable."""
    flag = str(consistent).strip().lower()
    if flag not in ("true", "false"):
        raise InputError(f"`consistent` is {str(consistent)[:40]!r}; use True or False")
    if flag == "false" or "None" in str(formula):
        return None
    try:
        projected = [Relation.parse(name) for name in _literal(str(formula).split("->")[1])]
        edits = [
            (list(premise), tuple(sorted(map(int, hypothesis))))
            for premise, hypothesis in _literal(str(start_ends))
        ]
        steps, state = [], Relation.EQUIVALENCE
        for relation, (premise, hypothesis) in zip(projected, edits, strict=False):
            if not premise or not hypothesis:
                return None
            state = join(state, relation)
            steps.append(GoldStep(hypothesis, state.key, relation.key))
        if len(projected) != len(edits):
            raise ValueError(f"{len(projected)} relations for {len(edits)} edits")
    except (ValueError, SyntaxError, TypeError, IndexError, AttributeError, MemoryError) as error:
        raise InputError(
            f"cannot read `formula` and `start_ends` ({error}); write them like "
            "['ent_r']->['ent_f'] and [([1], [1, 2])]"
        ) from None
    return tuple(steps) or None


def _literal(text: str) -> Any:
    if len(text) > _MAX_CELL_LENGTH:
        raise ValueError(f"more than {_MAX_CELL_LENGTH:,} characters")
    return ast.literal_eval(text.strip().replace("‘", "'").replace("’", "'"))
