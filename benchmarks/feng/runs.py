"""One run: a shipped config trained on one corpus and scored on several, resumably."""

import json
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from benchmarks.feng.baseline import score_baseline
from benchmarks.feng.data import Data
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.output import write_whole

CONFIGS = Path(__file__).parents[2] / "training_configs"

_SCORED_ON = {
    "help": ("help_dev", "help_down"),
    "snli": ("snli_dev", "med", "two_hop", "fragments", "help"),
    "sick": ("med", "two_hop", "fragments", "help", "help_dev", "help_down"),
}
TEST_SETS = sorted({name for names in _SCORED_ON.values() for name in names})
USUAL_SEED = 13
_PAPER_CONFIGS = ("nnl_paper", "nnl_no_memory", "nnl_no_constraints", "nnl_paper_tree")
_SCORING_BATCH = 64


@dataclass(frozen=True)
class Run:
    config: str
    corpus: str
    seed: int = USUAL_SEED

    @property
    def name(self) -> str:
        name = f"{self.config}-{self.corpus}"
        return name if self.seed == USUAL_SEED else f"{name}-seed{self.seed}"

    def at_saved_seeds(self, output: Path) -> list["Run"]:
        """This run, and those in `output` that differ from it only by their seed."""
        folders = output.glob(f"{self.name}-seed*")
        seeds = sorted(int(folder.name.rpartition("seed")[2]) for folder in folders)
        return [self, *(replace(self, seed=seed) for seed in seeds)]

    def result(self, output: Path, part: str) -> dict[str, Any]:
        """What is saved for `training` or for a test set; empty until that is finished."""
        path = self._path(output, part)
        return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}

    def complete(
        self,
        data: Data,
        output: Path,
        overrides: dict[str, Any],
        device: int,
        test_sets: Collection[str],
    ) -> None:
        """Do whatever is not yet saved."""
        paths = {name: data.path(name) for name in _SCORED_ON[self.corpus] if name in test_sets}
        settings = {
            "train_data_path": data.path(f"{self.corpus}_train"),
            "validation_data_path": data.path(f"{self.corpus}_dev"),
            **overrides,
        }
        self._refuse_other_settings(output, settings)
        if not self.result(output, "training"):
            self._save(output, "training", self._train(output, settings, device))
        for corpus, path in paths.items():
            if self.result(output, corpus).get("files") != path:
                scores = self._score(output, corpus, path, device)
                self._save(output, corpus, {**scores, "files": path})

    def archive(self, output: Path) -> Path:
        return output / self.name / "model" / "model.tar.gz"

    def _refuse_other_settings(self, output: Path, settings: dict[str, Any]) -> None:
        folder = self.archive(output).parent
        started = self.result(output, "training") or any(folder.glob("training_state_*.th"))
        if started and (saved := self.result(output, "settings")) != settings:
            keys = sorted(key for key in {*saved, *settings} if saved.get(key) != settings.get(key))
            raise InputError(
                f"{folder.parent} was run with another {', '.join(keys)}; "
                "repeat those settings, delete that folder, or choose another --output"
            )
        self._save(output, "settings", settings)

    def _train(self, output: Path, settings: dict[str, Any], device: int) -> dict[str, Any]:
        import nnl_allennlp.plugin  # noqa: F401, I001
        from allennlp.commands.train import train_model
        from allennlp.common import Params

        seeds = dict.fromkeys(("random_seed", "numpy_seed", "pytorch_seed"), self.seed)
        overrides = json.dumps({**seeds, **settings, "trainer.cuda_device": device})
        params = Params.from_file(CONFIGS / f"{self.config}.jsonnet", overrides)
        seed = params.get("random_seed", None)
        folder = self.archive(output).parent
        recover = any(folder.glob("training_state_*.th"))
        train_model(params, folder, recover=recover, force=not recover, file_friendly_logging=True)
        metrics = json.loads((folder / "metrics.json").read_text(encoding="utf-8"))
        epochs = len(list(folder.glob("metrics_epoch_*.json")))
        last = json.loads((folder / f"metrics_epoch_{epochs - 1}.json").read_text(encoding="utf-8"))
        return {
            "pairs": last["training_pairs"],
            "epochs": epochs,
            "best_epoch": metrics["best_epoch"] + 1,
            "seed": seed,
        }

    def _score(self, output: Path, corpus: str, path: str, device: int) -> dict[str, Any]:
        import nnl_allennlp.plugin  # noqa: F401, I001
        from allennlp.data.data_loaders import SimpleDataLoader
        from allennlp.models.archival import load_archive
        from allennlp.training.util import evaluate

        from nnl_allennlp.logic.relations import LABELS

        # The 2-hop labels were made by joining the edits in the order of the sentence.
        in_order = self.config == "prover" and corpus == "two_hop"
        overrides = {"model.edit_order": "left_to_right"} if in_order else {}
        archive = load_archive(self.archive(output), cuda_device=device, overrides=overrides)
        reader: Any = archive.validation_dataset_reader
        instances = list(reader.read(path))
        if corpus == "fragments":  # as in the paper
            instances = [i for i in instances if LABELS[i["label"].label] != "contradiction"]
        instances.sort(key=lambda pair: (len(pair["premise"]), len(pair["hypothesis"])))
        neutral = sum(LABELS[pair["label"].label] == "neutral" for pair in instances)
        loader = SimpleDataLoader(instances, _SCORING_BATCH, vocab=archive.model.vocab)
        return {**evaluate(archive.model, loader, device), "neutral": neutral / len(instances)}

    def _path(self, output: Path, part: str) -> Path:
        return output / self.name / f"{part}.json"

    def _save(self, output: Path, part: str, result: dict[str, Any]) -> None:
        path = self._path(output, part)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, json.dumps(result, indent=2))


class Baseline(Run):
    """Table 5's baseline, which has a score and no training."""

    def complete(
        self,
        data: Data,
        output: Path,
        overrides: dict[str, Any],
        device: int,
        test_sets: Collection[str],
    ) -> None:
        if "two_hop" in test_sets and self.seed == USUAL_SEED:
            self._save(output, "two_hop", score_baseline(data.path("two_hop")))


# In this order, an ESIM is ready before the models that may align with it.
RUNS = (
    *(Run(config, "snli") for config in ("esim", "nnl_sequential", "nnl_tree")),
    *(Run(config, "snli") for config in (*_PAPER_CONFIGS, "nnl_wordnet")),
    *(Run(config, "help") for config in ("esim", "nnl_sequential", "nnl_tree", "bert")),
    *(Run(config, "help") for config in ("nnl_paper", "nnl_paper_tree")),
    Baseline("baseline", "snli"),
    Run("prover", "sick"),
    Run("bert", "snli"),
)
