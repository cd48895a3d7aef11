"""Score a prover's archive on every development set, and replay all its proofs.

python -m benchmarks.prover DATA model.tar.gz [--only med sick] [--errors FOLDER]
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from typing import Any, NamedTuple

import torch
from allennlp.data import DatasetReader
from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.models import Model, load_archive

import nnl_allennlp.plugin  # noqa: F401
from nnl_allennlp.files.output import write_whole
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.logic.relations import LABELS


class Dataset(NamedTuple):
    path: str
    without_contradictions: bool = False
    left_to_right: bool = False


DATASETS = {
    "med": Dataset("med/dev.tsv"),
    "help": Dataset("help/downward.tsv"),
    "fragments_simple": Dataset("fragments/monotonicity_simple_dev.jsonl", True),
    "fragments_hard": Dataset("fragments/monotonicity_hard_dev.jsonl", True),
    "sick": Dataset("sick/SICK_trial.txt"),
    "snli": Dataset("snli/snli_1.0_dev.jsonl"),
    "fracas": Dataset("fracas/fracas.xml"),
    "two_hop": Dataset("two_hop/dev.tsv", left_to_right=True),
}


@torch.no_grad()
def score(
    model: Model, reader: DatasetReader, data: Path, dataset: Dataset
) -> tuple[dict[str, float], list[dict[str, Any]]]:
    """The model's metrics with the share of proofs that replay, and its wrong predictions."""
    instances: list[Any] = list(reader.read(str(data / dataset.path)))
    if dataset.without_contradictions:
        instances = [row for row in instances if LABELS[row["label"].label] != "contradiction"]
    instances.sort(key=lambda instance: len(instance["premise"]))
    replayed, errors = 0, []
    batch: Any
    for batch in SimpleDataLoader(instances, 128, vocab=model.vocab):
        predictions = model.make_output_human_readable(model(**batch))["prediction"]
        for prediction, gold in zip(predictions, batch["label"].tolist(), strict=True):
            problems = check_prediction(prediction)
            replayed += not problems
            if problems or prediction["label"] != LABELS[gold]:
                errors.append({"gold_label": LABELS[gold], "problems": problems, **prediction})
    return {**model.get_metrics(reset=True), "replayed": replayed / len(instances)}, errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("archive")
    parser.add_argument("--only", nargs="+", choices=DATASETS, default=list(DATASETS))
    parser.add_argument("--errors", type=Path, help="a folder for the wrong predictions")
    args = parser.parse_args()
    archives = {}
    for name in args.only:
        order = "left_to_right" if DATASETS[name].left_to_right else "best"
        if order not in archives:
            archives[order] = load_archive(args.archive, overrides={"model.edit_order": order})
        archive = archives[order]
        reader = archive.validation_dataset_reader
        metrics, errors = score(archive.model.eval(), reader, args.data, DATASETS[name])
        print(
            name, json.dumps({key: round(value, 4) for key, value in metrics.items()}), flush=True
        )
        if args.errors:
            args.errors.mkdir(parents=True, exist_ok=True)
            lines = "".join(json.dumps(error) + "\n" for error in errors)
            write_whole(args.errors / f"{name}.jsonl", lines)


if __name__ == "__main__":
    main()
