import json
import shutil
from pathlib import Path

import pytest

from benchmarks.feng import runs
from benchmarks.feng.__main__ import main
from benchmarks.feng.baseline import counted_states, score_baseline
from benchmarks.feng.data import Data
from nnl_allennlp.files.pairs import read_pairs
from nnl_allennlp.logic.relations import Relation

ROOT = Path(__file__).parents[2]


@pytest.fixture
def data(tmp_path):
    """A folder with the official file names."""
    folder = tmp_path / "data"
    for name, source in {
        "snli/snli_1.0_train.jsonl": "snli.jsonl",
        "snli/snli_1.0_dev.jsonl": "snli.jsonl",
        "fragments/simple/challenge_test.jsonl": "snli.jsonl",
        "med/MED.tsv": "med.tsv",
        "two_hop/all.tsv": "two_hop.tsv",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / "fixtures" / "pairs" / source, folder / name)
    rows = ["monotonicity\tgold_label\tori_sentence\tnew_sentence"]
    for verb in "sleep run eat sing swim jump hide play walk wait".split():  # noqa: SIM905
        for kind, word in (
            ("upward_monotone", "Some"),
            ("downward_monotone", "No"),
            ("other", "Ten"),
        ):
            pair = [f"{word} cats {verb} .", f"{word} animals {verb} ."]
            pair = pair[::-1] if word == "No" else pair
            rows += [
                "\t".join([kind, "entailment", *pair]),
                "\t".join([kind, "neutral", *pair[::-1]]),
            ]
    (folder / "help").mkdir()
    (folder / "help" / "pmb_train_v1.0.tsv").write_text("\n".join(rows))
    return folder


def test_the_official_help_file_is_split_with_no_pair_on_both_sides(data, tmp_path):
    train, dev, down = (
        [*read_pairs(Data(data, tmp_path).path(f"help_{part}"))]
        for part in ("train", "dev", "down")
    )
    assert (len(train + dev), len(down)) == (20, 20)
    assert all(pair.two_way and pair.monotonicity == "upward" for pair in train + dev)
    assert dev and not {pair.premise for pair in train} & {pair.premise for pair in dev}


def test_a_run_resumes_and_its_figures_reach_the_tables(data, tmp_path, monkeypatch, capsys):
    from nnl_allennlp.models.pair_model import PairModel

    (tmp_path / "nnl_sequential.jsonnet").write_text(
        f"(import '{ROOT}/fixtures/feng/tiny.libsonnet').nnl({{type: 'sequential'}})"
    )
    monkeypatch.setattr(runs, "CONFIGS", tmp_path)
    monkeypatch.chdir(ROOT)
    output = tmp_path / "out"
    command = [str(data), "--output", str(output), "--runs", "nnl_sequential-snli", "--epochs", "3"]
    command[1:1] = ["--test-sets", "two_hop", "fragments", "--seeds", "14"]
    batches, original = [], PairModel.classify

    def interrupted_once(self, *args):
        batches.extend([1] * self.training)
        if self.training and len(batches) == 2:
            raise MemoryError
        return original(self, *args)

    monkeypatch.setattr(PairModel, "classify", interrupted_once)
    with pytest.raises(MemoryError):
        main(command)
    assert main(command) == 0
    assert len(batches) == 4  # three epochs of one batch, and the one that was lost
    saved = json.loads((output / "nnl_sequential-snli-seed14" / "two_hop.json").read_text())

    shutil.rmtree(
        output / "nnl_sequential-snli-seed14" / "model"
    )  # finished work is not done again
    capsys.readouterr()
    assert main(command) == 0
    report = capsys.readouterr().out
    per_pair, pooled = saved["aggregation_f1_per_pair"], saved["aggregation_f1"]
    assert f"| {per_pair:.2f} | {pooled:.2f} | {100 * saved['accuracy']:.2f}" in report
    assert "| `nnl_sequential-snli-seed14` | 4 | 3 |" in report and report.endswith("| 14 |\n")
    assert "| `esim` | not measured (66.18) |" in report
    assert main([*command[:-1], "4"]) == 2
    assert "another trainer.num_epochs" in capsys.readouterr().err


def test_a_missing_file_is_named_before_any_training(tmp_path, capsys):
    assert main([str(tmp_path), "--output", str(tmp_path), "--runs", "esim-help"]) == 2
    assert "has no file like upward_dev.tsv" in capsys.readouterr().err


def test_other_vectors_reach_only_the_runs_that_have_such_vectors(tmp_path, monkeypatch):
    seen = {}
    monkeypatch.setattr(runs.Run, "complete", lambda run, *args: seen.update({run.name: args[2]}))
    options = ["--runs", "nnl_tree-help", "bert-help", "--vectors", "en_core_web_lg"]
    assert main([str(tmp_path), "--output", str(tmp_path), *options]) == 0
    assert [*seen["nnl_tree-help"].values()] == ["spacy:en_core_web_lg"]
    assert seen["bert-help"] == {}


def test_the_baseline_counts_new_words():
    states = counted_states(["No", "cat", "naps"], ["no", "big", "old", "dog", "naps"])
    assert states == [*map(Relation.parse, "=>###")]
    scores = score_baseline(str(ROOT / "fixtures/pairs/two_hop.tsv"))
    # Of four gold states it reaches one: independence at the second pair's second edit.
    assert scores["aggregation_recall_per_pair"] == 0.25
