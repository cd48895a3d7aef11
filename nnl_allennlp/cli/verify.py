"""`nnl verify`: check each sentence of a text against its sources."""

from __future__ import annotations

import argparse
import re
import sys
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nnl_allennlp.cli.gate import Gate, add_gate_option
from nnl_allennlp.cli.output import (
    Answers,
    Rendering,
    add_output_options,
    read_output_options,
    show,
)
from nnl_allennlp.cli.pair_options import input_files
from nnl_allennlp.cli.reasoner_options import (
    add_reasoner_options,
    add_workers_option,
    read_settings,
)
from nnl_allennlp.cli.row_files import Progress
from nnl_allennlp.cli.sources import check_names, read_checked_text, read_sources
from nnl_allennlp.cli.workers import open_workers
from nnl_allennlp.documents.document import Document
from nnl_allennlp.explain.cells import COLUMNS, answer_cells
from nnl_allennlp.explain.claims import (
    CLAIM_COLUMNS,
    ClaimPrinter,
    claim_cells,
    render_claims_report,
    summarize_claims,
)
from nnl_allennlp.explain.outcomes import outcome_named
from nnl_allennlp.files.row import Row
from nnl_allennlp.verifying.assessment import verdict_of

if TYPE_CHECKING:
    from nnl_allennlp import Reasoner
    from nnl_allennlp.verifying.claim import Claim

_CLAIMS_AT_ONCE = 8  # few, so that the answers keep coming


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "For example: nnl verify policy.pdf faq/ answer.md -o report.html"
    add = parser.add_argument
    add(
        "sources",
        metavar="SOURCE",
        nargs="+",
        help="what is taken to be true: a folder, or a file of text, Markdown, HTML, PDF, .docx, "
        "JSON, CSV or .xlsx",
    )
    add("text", metavar="TEXT", help="a file of text or Markdown to check; - for standard input")
    add("--question", help="what TEXT answers, so that a bare “No.” or “14 days.” can be checked")
    add_output_options(parser)
    add_gate_option(parser)
    add_reasoner_options(parser)
    add_workers_option(parser)


def run(args: argparse.Namespace) -> int:
    check_names(args.sources, args.text, args.output)
    output = read_output_options(args, input_files(args, *args.sources, args.text))
    text = read_checked_text(args.text, args.encoding)
    source = read_sources(args.sources, args.text, args.encoding)
    is_printed = output is None or output.path is not None
    found: list[dict[str, Any]] = []
    with open_workers(read_settings(args), args.workers) as workers:
        [(_, claims)] = workers.map(partial(_read_claims, args.question), [text], 1)
        checked = workers.map(partial(_verify_claims, source), claims, _CLAIMS_AT_ONCE)
        progress = Progress(args.text, len(claims), "check", "claims")
        answers = _kept(progress.watch(_rows(text, checked)), found, is_printed)
        if output:
            output.write(
                answers, Rendering(COLUMNS, answer_cells, partial(_page, args, source, text))
            )
        else:
            list(answers)
    verdict = verdict_of(found)
    closing = f"{summarize_claims(found)}\nVerdict: {outcome_named(verdict).word}"
    print(closing, file=sys.stdout if is_printed else sys.stderr, flush=True)
    gate = Gate(args.fail_on)
    gate.see({"verdict": verdict, "claims": found})
    return gate.status(progress.status)


def _read_claims(question: str | None, reasoner: Reasoner, texts: list[str]) -> list[list[Claim]]:
    return [list(reasoner.read_claims(text, question)) for text in texts]


def _verify_claims(source: Document, reasoner: Reasoner, claims: list[Claim]) -> list[Any]:
    return list(reasoner.verify_claims(source, claims))


def _rows(text: str, checked: Iterator[tuple[Claim, dict[str, Any]]]) -> Answers:
    """Each claim as a table's row, which knows its line in the file."""
    line_ends = [end.end() for end in re.finditer("\r\n?|\n", text)]
    for claim, answer in checked:
        cells = {name: str(cell) for name, cell in claim_cells(answer).items()}
        line = 1 + bisect_right(line_ends, claim.span[0])
        yield Row(line, cells, None, CLAIM_COLUMNS, tuple(cells.values())), answer


def _kept(answers: Answers, found: list[dict[str, Any]], is_printed: bool) -> Answers:
    printer = ClaimPrinter()
    for row, answer in answers:
        found.append(answer)
        if is_printed:
            show(printer.render, answer, end="\n\n")
        yield row, answer


def _page(args: argparse.Namespace, source: Document, text: str, answers: Answers) -> Iterator[str]:
    found: Sequence[Mapping[str, Any]] = [answer for _, answer in answers]
    title = f"{_name(args.text)}, checked against {', '.join(map(_name, args.sources))}"
    yield render_claims_report(
        source, found, title, text=text, question=args.question, verdict=verdict_of(found)
    )


def _name(path: str) -> str:
    return "standard input" if path == "-" else Path(path).name or path
