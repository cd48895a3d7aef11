"""What the commands that answer a file of rows share: progress, errors, and resuming."""

from __future__ import annotations

import argparse
import hashlib
import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from nnl_allennlp import __version__
from nnl_allennlp.cli.output import Answers, Output
from nnl_allennlp.cli.reasoner_options import read_settings
from nnl_allennlp.cli.workers import Task, open_workers
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.journal import Journal
from nnl_allennlp.files.output import is_stream
from nnl_allennlp.files.row import Row

logger = logging.getLogger(__name__)

ReadRows = Callable[[str], Iterator[Row]]

_ERRORS_SHOWN = 5


def check_source(source: str, remedy: str) -> None:
    """Refuses a missing file before the wait for a model."""
    local = os.path.expanduser(source)
    paths = (local, local.partition("!")[0])  # the second is a zip file with a member named
    if not (source == "-" or "://" in source or any(map(os.path.exists, paths))):
        raise InputError(f"{source}: no such file; {remedy}")


def open_rows(read: ReadRows, source: str, unit: str) -> tuple[Iterator[Row], int | None]:
    """The rows, and their number if the source can be read twice. No rows is an error."""
    rows = read(source)
    if (first := next(rows, None)) is None:
        raise InputError(f"{source}: the file has no {unit}; check the export")
    return chain([first], rows), _count(read, source) if os.path.isfile(source) else None


@contextmanager
def answering(
    args: argparse.Namespace, output: Output, task: Task[Row], rows: Iterable[Row], size: int
) -> Iterator[Answers]:
    """The rows with their answers. Until the block ends well, a file's answers stay on disk."""
    with open_workers(read_settings(args), args.workers) as workers:
        answer = partial(workers.map, task, size=size)
        if output.path is None or is_stream(Path(output.path)):
            yield answer(rows)
            return
        with Journal(output.path, _what_decides(args)) as journal:
            yield journal.resume(rows, answer)


class Progress:
    """Counts answers as they pass, moves a bar, and shows the first errors with their lines."""

    def __init__(self, source: str, total: int | None, verb: str, unit: str) -> None:
        self._source, self._total, self._verb, self._unit = source, total, verb, unit
        self.answered = self.errors = 0

    def watch(self, answers: Answers) -> Answers:
        from tqdm import tqdm

        bar = tqdm(desc=f"{self._verb}ing", total=self._total, unit=f" {self._unit}")
        with bar, _warnings_above_the_bar():
            for row, answer in answers:
                self.answered += "error" not in answer
                self.errors += "error" in answer
                if "error" in answer:
                    answer["line"] = row.line
                    if self.errors <= _ERRORS_SHOWN:
                        bar.write(f"{self._source}, line {row.line}: {answer['error']}", sys.stderr)
                bar.update()
                if sys.stdout.isatty():
                    with bar.external_write_mode():
                        yield row, answer
                else:
                    yield row, answer

    def summary(self) -> str:
        errors = "1 error" if self.errors == 1 else f"{self.errors} errors"
        return f"{self.answered} {self._verb}ed, {errors}"

    @property
    def status(self) -> int:
        """0 if any row was answered: the rows that were not say so themselves."""
        return 0 if self.answered else 1


def with_gold(answers: Answers, gold: Callable[[Row], dict[str, Any]], source: str) -> Answers:
    """Adds each row's own label to its answer. A label that cannot be read costs one warning."""
    has_warned = False
    for row, answer in answers:
        try:
            answer.update({} if "error" in answer else gold(row))
        except InputError as error:
            if not has_warned:
                message = "%s, line %d: %s. Such rows are answered, with no gold label."
                logger.warning(message, source, row.line, error)
            has_warned = True
        yield row, answer


@contextmanager
def _warnings_above_the_bar() -> Iterator[None]:
    from tqdm.contrib import DummyTqdmFile

    ours, handler = (
        logging.getLogger("nnl_allennlp"),
        logging.StreamHandler(DummyTqdmFile(sys.stderr)),
    )
    ours.addHandler(handler)
    try:
        yield
    finally:
        ours.removeHandler(handler)


def _count(read: ReadRows, source: str) -> int:
    logging.disable(logging.WARNING)  # the other reading gives the same warnings
    try:
        return sum(1 for _ in read(source))
    finally:
        logging.disable(logging.NOTSET)


def _what_decides(args: argparse.Namespace) -> list[Any]:
    """All that an answer depends on, besides its row."""
    files = [
        hashlib.sha256(Path(path).read_bytes()).hexdigest() if os.path.isfile(path or "") else path
        for path in (args.lexicon, args.scorer)
    ]
    return [__version__, args._command, args.judge, args.column, args.label, args.encoding, *files]
