"""The pairs that a reader's `generated` key adds."""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Mapping
from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.pairs import Pair
from nnl_allennlp.generators.monotonicity import generate_monotonicity


def generated_pairs(arguments: Mapping[str, Any]) -> Iterator[Pair]:
    signature = inspect.signature(generate_monotonicity)
    try:
        signature.bind(**arguments)
    except TypeError as error:
        keys = ", ".join(signature.parameters)
        raise InputError(f"`generated`: {error}; its keys are {keys}") from None
    return (
        Pair(
            row["premise"],
            row["hypothesis"],
            row["label"],
            monotonicity=row.get("monotonicity"),
            where=f"generated pair {number}",
        )
        for number, row in enumerate(generate_monotonicity(**arguments), 1)
    )
