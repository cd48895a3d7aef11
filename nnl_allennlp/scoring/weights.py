"""The scorer: a small network from named features to the probability of each label.

It has two scores: the log odds that the claim is entailed, and those that it is contradicted if it
is not. Rows that are labelled only "unsupported" thus teach it nothing false about contradiction.

Its file is a table with a row for each feature. The first two numbers are added to the scores, and
the others feed hidden units, whose own weights stand in the rows `unit 1`, `unit 2`...
"""

from __future__ import annotations

import os
import tarfile
import warnings
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from nnl_allennlp.errors import InputError
from nnl_allennlp.logic.relations import LABELS

FILE_NAME = "scorer.tsv"  # in a training run's folder, and in its archive
NO_JUDGE = "none"
SCORES = ("entailment", "contradiction")

_FITTED = Path(__file__).with_name("fitted")
_FOR_ANY_JUDGE = "small"  # it leans least on the judge's word
_HEADING = "judge: "
_UNIT = "unit {}"
_MOST_BYTES = 10_000_000
_REMEDY = f"give the {FILE_NAME} or the model.tar.gz that training with scorer.jsonnet wrote"


@dataclass(frozen=True, eq=False)
class Scorer:
    judge: str  # the name of the judge that it was fitted with
    features: tuple[str, ...]
    weights: np.ndarray  # (features, scores + units)
    unit_weights: np.ndarray  # (units, scores)

    def probabilities(
        self, features: Mapping[str, float], labels: Collection[str] = LABELS
    ) -> dict[str, float]:
        """A label that is not among the open `labels` leaves its share to neutral.

        A feature that has no weights counts for nothing.
        """
        known = [name for name in features if name in self._rows]
        values = np.array([features[name] for name in known])
        sums = values @ self.weights[[self._rows[name] for name in known]]
        scores = sums[: len(SCORES)] + np.tanh(sums[len(SCORES) :]) @ self.unit_weights
        entailed, denied = ((1 + np.tanh(scores / 2)) / 2).tolist()  # the logistic function
        shares = {"entailment": entailed, "contradiction": (1 - entailed) * denied}
        shares = {label: share if label in labels else 0.0 for label, share in shares.items()}
        return {**shares, "neutral": max(1 - sum(shares.values()), 0.0)}

    def as_text(self) -> str:
        units = _unit_names(len(self.unit_weights))
        rows = zip((*self.features, *units), (*self.weights, *self.unit_weights), strict=True)
        lines = ["\t".join((_HEADING + self.judge, *SCORES, *units))]
        lines += ["\t".join((name, *_cells(numbers))) for name, numbers in rows]
        return "\n".join(lines) + "\n"

    @classmethod
    def from_text(cls, text: str, name: str) -> Scorer:
        header, *rows = (line.split("\t") for line in text.splitlines() or [""])
        units = _unit_names(len(header) - 1 - len(SCORES))
        if not header[0].startswith(_HEADING) or header[1:] != [*SCORES, *units]:
            raise InputError(f"{name}, line 1: this is not the header of a scorer; {_REMEDY}")
        table = {
            row[0]: _numbers(row[1:], len(header) - 1, f"{name}, line {line}")
            for line, row in enumerate(rows, start=2)
            if any(row)
        }
        if not table or not table.keys() >= set(units):
            raise InputError(f"{name} is cut short; {_REMEDY}")
        outputs = np.array([table.pop(unit)[: len(SCORES)] for unit in units])
        return cls(
            header[0].removeprefix(_HEADING),
            tuple(table),
            np.array([*table.values()]),
            outputs.reshape(len(units), len(SCORES)),
        )

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.features)}


def load_scorer(path: str | os.PathLike[str] | None, judge_name: str | None) -> Scorer:
    """The scorer in a weight file, a training run's folder or its archive; else the shipped one.

    `judge_name` is None where there is no judge.
    """
    judge = NO_JUDGE if judge_name is None else judge_name
    if path is None:
        shipped = _shipped()
        fitting = (scorer for scorer in shipped.values() if scorer.judge == judge)
        return next(fitting, shipped[_FOR_ANY_JUDGE])
    scorer = Scorer.from_text(_text_in(Path(path)), os.fspath(path))
    if scorer.judge != judge:
        mismatch = (
            f"{os.fspath(path)} was fitted with the judge {scorer.judge}, and not with {judge}; "
            "use that judge, or fit it again"
        )
        if NO_JUDGE in (scorer.judge, judge):
            raise InputError(mismatch)
        warnings.warn(mismatch, stacklevel=2)
    return scorer


@cache
def _shipped() -> dict[str, Scorer]:
    return {p.stem: Scorer.from_text(_text_in(p), p.name) for p in sorted(_FITTED.glob("*.tsv"))}


def _text_in(path: Path) -> str:
    path = path / FILE_NAME if path.is_dir() else path
    try:
        if not tarfile.is_tarfile(path):
            with path.open("rb") as file:
                return file.read(_MOST_BYTES).decode("utf-8-sig")
        with tarfile.open(path) as archive:
            member = archive.extractfile(FILE_NAME)
            return member.read(_MOST_BYTES).decode("utf-8") if member else ""
    except KeyError:
        raise InputError(f"the archive {path} holds no scorer; {_REMEDY}") from None
    except (OSError, EOFError, UnicodeDecodeError, tarfile.TarError) as error:
        raise InputError(f"cannot read the scorer {path}: {error}; {_REMEDY}") from None


def _unit_names(count: int) -> list[str]:
    return [_UNIT.format(number) for number in range(1, count + 1)]


def _cells(numbers: np.ndarray) -> list[str]:
    """Four decimals each, without the zeros at the end of a row that feeds no hidden unit."""
    used = numbers if numbers[len(SCORES) :].any() else numbers[: len(SCORES)]
    return [f"{number:.4f}" for number in used]


def _numbers(cells: Sequence[str], width: int, place: str) -> np.ndarray:
    try:
        numbers = np.array([float(cell) for cell in cells if cell])
    except ValueError:
        numbers = np.array([])
    if len(numbers) not in (len(SCORES), width) or not np.isfinite(numbers).all():
        raise InputError(f"{place}: expected {len(SCORES)} or {width} numbers; {_REMEDY}")
    return np.pad(numbers, (0, width - len(numbers)))
