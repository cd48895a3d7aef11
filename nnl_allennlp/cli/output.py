"""Where a command's answers go: the terminal, JSON lines, a table or a page."""

from __future__ import annotations

import argparse
import io
import json
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from nnl_allennlp.errors import InputError
from nnl_allennlp.explain.text import fit_encoding
from nnl_allennlp.files.output import check_output, open_whole
from nnl_allennlp.files.row import Row
from nnl_allennlp.files.tables import write_table

DELIMITERS = {"csv": ",", "tsv": "\t"}
_FORMS = ("jsonl", *DELIMITERS, "html")
_WIDEST_TEXT = 100

Answers = Iterable[tuple[Row, dict[str, Any]]]


class Rendering(NamedTuple):
    """How one kind of answer makes the added `columns` of a table, and the pieces of a page."""

    columns: Sequence[str]
    cells: Callable[[Mapping[str, Any]], Sequence[Any]]
    page: Callable[[Answers], Iterable[str]]


class Output(NamedTuple):
    path: str | None  # None for standard output
    form: str

    def write(self, answers: Answers, rendering: Rendering) -> None:
        """Writes a file whole or not at all. Standard output gets the answers as they come."""
        with self._open() as file:
            if self.form == "html":
                file.writelines(rendering.page(answers))
            elif self.form in DELIMITERS:
                records = ((row, rendering.cells(answer)) for row, answer in answers)
                write_table(records, rendering.columns, file, DELIMITERS[self.form])
            else:
                for _, answer in answers:
                    print(json.dumps(answer), file=file, flush=True)
        if self.path:
            print(f"Wrote {self.path}", file=sys.stderr)

    @contextmanager
    def _open(self) -> Iterator[TextIO]:
        if self.path:
            # Excel reads UTF-8 only after a byte-order mark.
            with open_whole(self.path, "utf-8-sig" if self.form in DELIMITERS else "utf-8") as file:
                yield file
            return
        if self.form != "jsonl" and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
        yield sys.stdout


def add_output_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", metavar="OUT", help="a .jsonl, .csv, .tsv or .html file to write")
    add("--format", choices=_FORMS, help="default: by OUT's ending. Without OUT, it is printed")


def read_output_options(args: argparse.Namespace, inputs: Iterable[str]) -> Output | None:
    """What the options ask for, if anything. A mistake is refused before the work starts."""
    if args.output in (None, "-"):
        return Output(None, args.format or "jsonl") if args.output or args.format else None
    check_output(args.output, inputs)
    ending = Path(args.output).suffix.lower().lstrip(".")
    form = args.format or {"htm": "html"}.get(ending, ending)
    if form not in _FORMS:
        raise InputError(
            f"{args.output}: cannot write this format; end the name in .jsonl, .csv, .tsv or .html"
        )
    return Output(args.output, form)


def show(render: Callable[[Any, int], str], answer: Any, end: str = "\n") -> None:
    """Prints an answer as wide as the terminal, in signs that it has."""
    width = min(shutil.get_terminal_size((_WIDEST_TEXT, 0)).columns, _WIDEST_TEXT)
    print(fit_encoding(render(answer, width), sys.stdout.encoding or "utf-8"), end=end, flush=True)
