"""Train and score the four experiments of Bowman, Potts and Manning (2015).

    python -m benchmarks.bowman DATA --work runs/bowman

DATA holds bowman/{join,propositional,quantifiers}/, sick/ and snli/. Without it, the three
artificial languages are generated and SICK is left out. Run it again to resume.
"""

from __future__ import annotations

import argparse
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from benchmarks.bowman import report
from benchmarks.bowman.cells import CELLS, run_cell
from benchmarks.bowman.corpora import prepare
from benchmarks.bowman.labellers import check_labellers
from nnl_allennlp.errors import InputError, NnlError
from nnl_allennlp.files.output import write_whole

SNLI_FILES = ("train_113k.jsonl", "snli_1.0_train.jsonl")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("data", type=Path, nargs="?", metavar="DATA")
    add("--work", type=Path, default=Path("runs/bowman"), help="(default: %(default)s)")
    cells = [*CELLS, "labellers"]
    add("--cells", nargs="*", choices=cells, metavar="CELL", help=f"only these: {' '.join(cells)}")
    add("--fold", type=int, default=1, help="of the join and quantifier files (default: 1)")
    add("-o", "--overrides", default="{}", help="JSON to apply to every config")
    args = parser.parse_args()
    if args.cells is None:
        args.cells = [cell for cell in cells if args.data or not _needs_data(cell)]
    try:
        _check_settings(args)
        for cell in args.cells:
            if not (path := args.work / f"{cell}.json").exists():
                with redirect_stdout(sys.stderr):  # AllenNLP logs to standard output
                    write_whole(path, json.dumps(_run(cell, args)))
    except (NnlError, OSError) as error:
        parser.exit(2, f"error: {error}\n")
    _report(args.work)


def _needs_data(cell: str) -> bool:
    return cell.startswith(("sick", "labellers"))


def _check_settings(args: argparse.Namespace) -> None:
    if args.data and not args.data.is_dir():
        raise InputError(f"{args.data} is not a folder; give the one that holds bowman/")
    if not args.data and any(map(_needs_data, args.cells)):
        raise InputError("the sick and labellers cells need the public files; give DATA")
    settings = {"public": bool(args.data), "fold": args.fold, "overrides": args.overrides}
    path = args.work / "settings.json"
    if path.exists() and json.loads(path.read_text()) != settings:
        raise InputError(f"{args.work} holds runs made with {path.read_text()}; use another --work")
    args.work.mkdir(parents=True, exist_ok=True)
    write_whole(path, json.dumps(settings))


def _run(cell: str, args: argparse.Namespace) -> dict[str, Any]:
    if cell == "labellers":
        return check_labellers(args.data, args.fold)
    experiment = cell.partition("_")[0]
    files = args.work.resolve() / "data" / experiment
    if not files.exists():
        prepare(experiment, args.data, args.fold, files.with_suffix(".part"))
        files.with_suffix(".part").rename(files)
    train = str(files / "train.tsv")
    if experiment == "sick":
        found = [path for name in SNLI_FILES if (path := args.data / "snli" / name).exists()]
        if not found:
            raise InputError(f"{args.data / 'snli'} lacks {' or '.join(SNLI_FILES)}; add one")
        train += f",{found[0].resolve()}"
    return run_cell(cell, files, train, args.work, args.overrides)


def _report(work: Path) -> None:
    results = {path.stem: json.loads(path.read_text()) for path in work.glob("*.json")}
    print(report.summary_table(results), report.size_table(results), sep="\n\n")
    if "labellers" in results:
        print("", report.counts_table(results["labellers"]), sep="\n")
    if any(cell.startswith("propositional") for cell in results):
        report.plot_sizes(results, work / "propositional.png")
        print(f"\nThe plot is {work / 'propositional.png'}")


if __name__ == "__main__":
    main()
