"""Predictions for a whole file, in any form that the readers take."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.lexicon import load_lexicon
from nnl_allennlp.files.pairs import Pair, PairFormat
from nnl_allennlp.files.row import Row
from nnl_allennlp.files.text import PathLike

if TYPE_CHECKING:
    from nnl_allennlp.predictors.pairs import PairPredictor
    from nnl_allennlp.verifying.reasoner import Reasoner

logger = logging.getLogger(__name__)

BATCH_SIZE = 256


def predict_file(
    predictor: PairPredictor | Reasoner,
    path: PathLike,
    batch_size: int = BATCH_SIZE,
    lexicon: Any = None,
) -> Iterator[tuple[Row, dict[str, Any]]]:
    """Each row with its answer, in order. Only one batch is in memory at a time.

    An answer has the row's `gold_label` if that is known, and `two_way` if its `neutral` means "not
    entailment". A bad row's answer has `error` and `line`. A bad label only costs a warning.
    """
    if batch_size < 1:
        raise InputError(f"the batch size is {batch_size}; use 1 or more")
    lexicon = load_lexicon(lexicon) if lexicon else None
    rows = predictor.format.rows(path)
    any_rows = warned = False
    while batch := list(islice(rows, batch_size)):
        any_rows = True
        for row, answer in zip(batch, predictor.predict_rows(batch, lexicon), strict=True):
            if "error" in answer:
                answer["line"] = row.line
            else:
                try:
                    answer.update(_gold(predictor.format, row))
                except InputError as error:
                    if not warned:
                        message = "%s, line %d: %s. Such rows are predicted, with no gold label."
                        logger.warning(message, path, row.line, error)
                    warned = True
            yield row, answer
    if not any_rows:
        raise InputError(f"{path}: the file has no pairs; check the export")


def _gold(pair_format: PairFormat, row: Row) -> dict[str, Any]:
    pair = pair_format.labelled_pair(row)
    if not isinstance(pair, Pair) or pair.label is None:
        return {}
    return {"gold_label": pair.label, **({"two_way": True} if pair.two_way else {})}
