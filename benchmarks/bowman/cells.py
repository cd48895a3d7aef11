"""One cell of the table: train a shipped config, then score it on the experiment's test files."""

from __future__ import annotations

import json
import time
from pathlib import Path
from typing import Any

CONFIGS = Path(__file__).resolve().parents[2] / "training_configs"
LAYERS = {
    "join": ("nn", "ntn"),
    "quantifiers": ("sum", "nn", "ntn"),
    "propositional": ("sum", "nn", "ntn"),
    "sick": ("sum", "nn", "ntn"),
}
CELLS = [f"{experiment}_{layer}" for experiment, layers in LAYERS.items() for layer in layers]


def run_cell(cell: str, files: Path, train: str, work: Path, overrides: str) -> dict[str, Any]:
    """The figures for each file but the training one. It picks up where an earlier call stopped."""
    import nnl_allennlp.plugin  # noqa: F401, I001 (first, as it checks the installation)
    import torch
    from allennlp.commands.train import train_model_from_file
    from allennlp.data.data_loaders import MultiProcessDataLoader
    from allennlp.models.archival import load_archive
    from allennlp.training.util import evaluate

    folder, start = work / cell, time.process_time()
    archive = folder / "model.tar.gz"
    # AllenNLP also archives the best weights of an interrupted run, but writes no final metrics.
    resumed = folder.exists()
    if not (archive.exists() and (folder / "metrics.json").exists()):
        recover = any(folder.glob("training_state_*.th"))
        paths = {"train_data_path": train, "validation_data_path": str(files / "dev.tsv")}
        train_model_from_file(
            CONFIGS / f"bowman_{cell.removesuffix('_ntn')}.jsonnet",
            folder,
            overrides={**paths, **json.loads(overrides)},
            recover=recover,
            force=not recover,
            file_friendly_logging=True,
        )
        resumed = recover
    seconds = None if resumed else round(time.process_time() - start)

    loaded = load_archive(archive)
    scores = {}
    for path in sorted(files.glob("*.tsv")):
        if path.stem != "train" and path.stat().st_size:
            loader = MultiProcessDataLoader(loaded.dataset_reader, str(path), batch_size=512)
            loader.index_with(loaded.model.vocab)
            scores[path.stem] = evaluate(loaded.model, loader)
    return {"scores": scores, "cpu_seconds": seconds, "threads": torch.get_num_threads()}
