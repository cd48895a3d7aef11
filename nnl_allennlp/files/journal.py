"""Keeps the answers of a long run on disk as they come, so that a killed run can go on."""

from __future__ import annotations

import hashlib
import json
import logging
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from nnl_allennlp.files.row import Row

logger = logging.getLogger(__name__)

Answered = Iterator[tuple[Row, dict[str, Any]]]


class Journal:
    """JSON lines beside an output: each answer, with a digest of its row and of the `settings`.

    An answer is used again only for the same row under the same settings. The file goes when
    the `with` block ends well.
    """

    def __init__(self, output: str, settings: object) -> None:
        self.path = Path(f"{output}.nnl-partial")
        self._settings = settings

    def __enter__(self) -> Journal:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure and self.path.is_file() and self.path.stat().st_size:
            logger.warning("%s keeps the answers so far. Run this again to go on.", self.path)
        else:
            self.path.unlink(missing_ok=True)

    def resume(self, rows: Iterable[Row], answer: Callable[[Iterable[Row]], Answered]) -> Answered:
        """Each row with its answer: from the journal as far as that goes, then from `answer`."""
        rows = iter(rows)
        with open(os.open(self.path, os.O_RDWR | os.O_CREAT, 0o600), "r+b") as file:
            for row in rows:
                if (found := self._next_answer(file, row)) is None:
                    yield from self._record(file, row.line, answer(chain([row], rows)))
                    break
                yield row, found

    def _next_answer(self, file: BinaryIO, row: Row) -> Any:
        """None, with the file where it was, at another row's answer or a line that is cut short."""
        line = file.readline()
        with suppress(ValueError, LookupError, TypeError):
            if line.endswith(b"\n") and (entry := json.loads(line))["row"] == self._digest(row):
                return entry["answer"]
        file.seek(-len(line), os.SEEK_CUR)
        return None

    def _record(self, file: BinaryIO, first_line: int, answers: Answered) -> Answered:
        if file.tell():
            logger.warning("Resuming at line %d, after the answers in %s.", first_line, self.path)
        for row, found in answers:
            file.write(json.dumps({"row": self._digest(row), "answer": found}).encode() + b"\n")
            file.truncate()  # flushes, and drops what was kept for other rows or settings
            yield row, found

    def _digest(self, row: Row) -> str:
        return hashlib.sha256(json.dumps([self._settings, row]).encode()).hexdigest()[:32]
