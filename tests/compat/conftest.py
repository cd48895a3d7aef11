"""Each of our models, tiny and trained once, and the `allennlp` command within this process."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import _jsonnet
import allennlp.commands
import pytest
from allennlp.commands.train import train_model_from_file
from allennlp.common import file_utils
from transformers import BertConfig, BertModel, BertTokenizerFast

import nnl_allennlp.plugin  # noqa: F401

ROOT = Path(__file__).parents[2]
TINY = "(import 'fixtures/feng/tiny.libsonnet')"
CONFIGS = {
    "nnl": f"{TINY}.nnl({TINY}.memory('tree')) + {{ dataset_reader+: {{ trees: 'dependency' }} }}",
    "nnl_esim": f"{TINY}.esim()",
    "nnl_cross_encoder": "import 'training_configs/bert.jsonnet'",
    "nnl_prover": """(import 'fixtures/prover/tiny.jsonnet') + {
        dataset_reader+: { generated: null },
    }""",
    "nnl_tree_pair": """(import 'training_configs/bowman_propositional.jsonnet') + {
        dim:: 4, comparison_dim:: 4, model+: { classes: 3 },
        dataset_reader+: { pipeline: 'en_core_web_md' },
    }""",
}
# Of unlike lengths, so that batching by length reorders them. The second has no gold label.
ROWS = [
    ("A tall man eats an apple in the garden.", "A man eats a fruit.", "entailment"),
    ("A cat sings.", "A bird sings.", "-"),
    ("No cats sleep.", "No animals sleep.", "neutral"),
    ("All small birds sing in the garden.", "All birds sing.", "neutral"),
    ("A dog sleeps.", "A dog runs.", "contradiction"),
]


class Trained(NamedTuple):
    config: Path  # which, like a shipped one, names no data
    data: Path
    folder: Path

    @property
    def archive(self):
        return self.folder / "model.tar.gz"

    def overrides(self, **more):
        paths = {"train_data_path": str(self.data), "validation_data_path": str(self.data)}
        return json.dumps(paths | more)


def write_pairs(path, rows):
    keys = ("id", "premise", "hypothesis", "label")
    lines = (dict(zip(keys, (index, *row), strict=True)) for index, row in enumerate(rows))
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def tiny_bert(folder):
    words = dict.fromkeys(" ".join(row[0] + " " + row[1] for row in ROWS).lower().split())
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "b", "1", "2", *words]
    (folder / "vocab.txt").write_text("\n".join(words))
    BertTokenizerFast(str(folder / "vocab.txt")).save_pretrained(folder / "bert")
    BertModel(BertConfig(len(words), 8, 1, 1, 8)).save_pretrained(folder / "bert")
    return str(folder / "bert")


@pytest.fixture(scope="package")
def train_tiny(tmp_path_factory):
    runs = {}

    def train(model):
        if model not in runs:
            folder = tmp_path_factory.mktemp(model)
            settings = "{ train_data_path: null, trainer+: { num_epochs: 1, cuda_device: -1 } }"
            text = _jsonnet.evaluate_snippet(str(ROOT / "x"), f"({CONFIGS[model]}) + {settings}")
            text = text.replace('"fixtures/', f'"{ROOT}/fixtures/')
            if model == "nnl_cross_encoder":
                text = text.replace("google-bert/bert-base-uncased", tiny_bert(folder))
            data = write_pairs(folder / "pairs.jsonl", ROWS)
            run = Trained(folder / "config.json", data, folder / "run")
            run.config.write_text(text)
            train_model_from_file(run.config, run.folder, run.overrides())
            runs[model] = run
        return runs[model]

    train.models = set(CONFIGS)
    return train


@pytest.fixture(params=CONFIGS)
def trained(request, train_tiny):
    return train_tiny(request.param)


@pytest.fixture
def pairs_file(tmp_path):
    return lambda *rows: write_pairs(tmp_path / "own.jsonl", rows)


@pytest.fixture
def allennlp_command(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, and returns what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(file_utils, "CACHE_DIRECTORY", str(tmp_path / "cache"))
    monkeypatch.setattr(allennlp.commands, "import_plugins", lambda: None)  # done, and slow

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["allennlp", *map(str, arguments)])
        capsys.readouterr()
        allennlp.commands.main()
        return capsys.readouterr().out

    return run
