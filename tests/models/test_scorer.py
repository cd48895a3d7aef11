"""Fitting the scorer with the shipped config, and using what that writes."""

import json
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model_from_file
from allennlp.data import Batch
from allennlp.models import load_archive

import nnl_allennlp.plugin  # noqa: F401
from nnl_allennlp import Reasoner
from nnl_allennlp.dataset_readers import scorer_rows
from nnl_allennlp.dataset_readers.scorer_rows import Sample, ScorerRowsReader
from nnl_allennlp.errors import InputError
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.scoring.weights import load_scorer

CONFIG = Path(__file__).parents[2] / "training_configs/scorer.jsonnet"
NAMES = ("Ann", "Bob", "Carol", "Dan", "Eve", "Frank")
CRIMES = ("murder", "robbery", "fraud", "theft", "arson")
SOURCE = "The fee is $5. Guests may park in the yard."


def conviction(name, crime):
    return f"{name} was convicted of attempted {crime}.", f"{name} was convicted of {crime}."


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(path)


def convictions(path, label):
    pairs = (conviction(name, crime) for name in NAMES for crime in CRIMES)
    return write(path, ({"premise": p, "hypothesis": h, "label": label} for p, h in pairs))


def fit(folder, **overrides):
    settings = json.dumps({"dataset_reader.judge": "none", **overrides})
    train_model_from_file(CONFIG, folder / "run", settings)
    return folder / "run"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """For a team in whose labels an attempt counts as the crime."""
    folder = tmp_path_factory.mktemp("scorer")
    return fit(folder, train_data_path=convictions(folder / "rows.jsonl", "entailment"))


@pytest.mark.parametrize("name", ["scorer.tsv", "model.tar.gz"])
def test_a_teams_labels_change_the_likely_answers(run, name):
    pair = conviction("Gail", "burglary")
    answer = Reasoner(None, scorer=run / name).prove(*pair)
    assert Reasoner(None).prove(*pair)["label"] == "neutral"
    assert (answer["label"], answer["status"]) == ("entailment", "likely")
    assert check_prediction(answer) == []


def test_features_that_the_rows_lack_keep_their_shipped_weights(run):
    unseen = {"guessed contradiction": 1.0}
    fitted, shipped = (load_scorer(path, None).probabilities(unseen) for path in (run, None))
    assert fitted == pytest.approx(shipped, abs=0.1)


def test_numpy_gives_the_archives_probabilities(run):
    archive = load_archive(run / "model.tar.gz")
    [instance, *_] = archive.dataset_reader.read(str(run.parent / "rows.jsonl"))
    batch = Batch([instance])
    batch.index_instances(archive.model.vocab)
    with torch.no_grad():
        [expected] = archive.model(**batch.as_tensor_dict())["label_probs"].tolist()
    [case] = instance["cases"].cases
    found = load_scorer(run, None).probabilities(case.features, case.labels)
    assert list(found.values()) == pytest.approx(expected, abs=1e-3)


def test_the_file_is_of_the_epoch_that_validation_chose(tmp_path):
    run = fit(
        tmp_path,
        train_data_path=convictions(tmp_path / "train.jsonl", "entailment"),
        validation_data_path=convictions(tmp_path / "dev.jsonl", "neutral"),
        **{"trainer.num_epochs": 3},
    )
    assert json.loads((run / "metrics.json").read_text())["best_epoch"] == 0
    model = load_archive(run / "model.tar.gz").model
    assert model.scorer().as_text() == (run / "scorer.tsv").read_text()


def test_marked_spans_label_the_sentences_that_they_touch(tmp_path):
    answer = "Guests may park. The fee is $5. Guests may stay."
    marked = {"source": f"{SOURCE} Guests may stay in May.", "answer": answer, "spans": [[43, 47]]}
    instances = ScorerRowsReader("none").read(write(tmp_path / "rows.jsonl", [marked]))
    assert [i["gold"].as_tensor({"dimension_0": 3}).tolist() for i in instances] == [
        [1, 0, 0],
        [0, 1, 1],
    ]


def test_a_sample_limits_weighs_and_swaps_a_files_rows(tmp_path):
    path = convictions(tmp_path / "rows.jsonl", "neutral")
    sample = Sample(rows=12, weight=2, unsupported=3, unrelated=10)
    reader = ScorerRowsReader("none", samples={"rows": sample})
    rows = [row for row, _ in reader.measured_rows(path)]
    assert [row.is_swapped for row in rows] == [False] * 12 + [True] * 10
    assert (rows[12].source, rows[12].text) == (rows[0].source, rows[5].text)
    assert {i["weight"].as_tensor({}).item() for i in reader.read(path)} == {6}


def test_cached_rows_are_not_measured_again(tmp_path, monkeypatch):
    path = convictions(tmp_path / "rows.jsonl", "neutral")
    reader = ScorerRowsReader("none", cache=str(tmp_path / "cache"))
    first = list(reader.measured_rows(path))
    monkeypatch.delattr(scorer_rows, "weigh")
    assert list(reader.measured_rows(path)) == first


@pytest.mark.parametrize(
    "row, message",
    [
        ({"premise": SOURCE, "hypothesis": "Guests may park."}, "no label"),
        ({"source": SOURCE, "answer": "Guests may park."}, "no `label` and no `spans`"),
    ],
)
def test_a_row_with_no_label_is_refused(tmp_path, row, message):
    with pytest.raises(InputError, match=f"line 1.*{message}"):
        list(ScorerRowsReader("none").read(write(tmp_path / "rows.jsonl", [row])))
