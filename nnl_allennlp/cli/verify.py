"""`nnl verify`: check each sentence of one text against another."""

from __future__ import annotations

import argparse
import re
import sys
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from nnl_allennlp.cli.output import (
    Answers,
    Rendering,
    add_output_options,
    read_output_options,
    show,
)
from nnl_allennlp.cli.pair_options import input_files
from nnl_allennlp.cli.reasoner_options import add_reasoner_options, read_settings
from nnl_allennlp.cli.row_files import check_source
from nnl_allennlp.documents.limits import check_size
from nnl_allennlp.errors import InputError
from nnl_allennlp.explain.cells import COLUMNS, answer_cells
from nnl_allennlp.explain.claims import (
    claim_cells,
    render_claims,
    render_claims_report,
    summarize_claims,
)
from nnl_allennlp.files.row import Row
from nnl_allennlp.files.text import read_text
from nnl_allennlp.proving.premises.splitting import split_sentences

_NOT_TEXT = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".epub", ".xls", ".xlsx", ".pptx")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "For example: nnl verify policy.txt summary.txt -o report.html"
    add = parser.add_argument
    add("source", metavar="SOURCE", help="a text file that is taken to be true")
    add("claims", metavar="CLAIMS", help="a text file to check; either may be - for standard input")
    add_output_options(parser)
    add_reasoner_options(parser)


def run(args: argparse.Namespace) -> int:
    """Returns 0 if any claim was checked, whatever the verdicts."""
    from tqdm import tqdm

    if args.source == args.claims == "-":
        raise InputError("standard input cannot be both the source and the claims; name a file")
    output = read_output_options(args, input_files(args, args.source, args.claims))
    source = _read(args.source, "source", args.encoding)
    text = _read(args.claims, "text to verify", args.encoding)
    pending = read_settings(args).open().verify_each(source, text)
    answers = list(tqdm(pending, "checking", len(split_sentences(text)), False, unit=" claims"))

    if output is None or output.path:
        show(render_claims, answers)
    else:
        print(summarize_claims(answers), file=sys.stderr)
    if output:
        title = f"{_name(args.claims)}, checked against {_name(args.source)}"
        output.write(
            _rows(text, answers),
            Rendering(
                COLUMNS,
                answer_cells,
                lambda _: [render_claims_report(source, answers, title, text=text)],
            ),
        )
    return 0 if any("error" not in answer for answer in answers) else 1


def _read(path: str, role: str, encoding: str | None) -> str:
    check_source(path, "name a text file, or give the sentences themselves to `nnl prove`")
    if Path(path).suffix.lower() in _NOT_TEXT:
        raise InputError(f"{path}: this is not plain text; save or export it as a .txt file")
    text = read_text(path, encoding)
    if not any(map(str.isalnum, text)):
        raise InputError(f"{path}: the {role} has no words; check the file")
    try:
        check_size([text], role)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return text


def _name(path: str) -> str:
    return "standard input" if path == "-" else Path(path).name


def _rows(text: str, answers: Sequence[Mapping[str, Any]]) -> Answers:
    """Each claim as a table's row, which knows its line in the file."""
    line_ends = [end.end() for end in re.finditer("\r\n?|\n", text)]
    for answer in answers:
        line = 1 + bisect_right(line_ends, answer["claim"]["span"][0])
        yield (
            Row(line, claim_cells(answer)),
            {**answer, "line": line} if "error" in answer else answer,
        )
