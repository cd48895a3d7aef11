import json
from pathlib import Path

import pytest
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.data.data_loaders import MultiProcessDataLoader
from allennlp.training.util import evaluate

import nnl_allennlp.plugin  # noqa: F401
from nnl_allennlp import Reasoner
from nnl_allennlp.errors import InputError
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.predictors.loading import load_predictor

FIXTURES = Path(__file__).parents[3] / "fixtures"
FILLER = " ".join(f"Shelf {number} holds paper." for number in range(150))
PASSAGE = "The bridge is not safe. A poodle barked. Ann sings."
ROWS = [
    {"premise": PASSAGE, "hypothesis": "A dog barked.", "label": "entailment"},
    {"premise": "A poodle barked.", "hypothesis": "A dog barked.", "label": "entailment"},
    {"premise": PASSAGE, "hypothesis": "Ann sings and a dog barked.", "label": "entailment"},
    {
        "premises": ["Ann sings.", "The bridge is not safe."],
        "hypothesis": "The bridge is safe.",
        "label": "contradiction",
    },
]
LONG = {"premise": f"{FILLER} {PASSAGE}", "hypothesis": "Ann sings.", "label": "entailment"}


@pytest.fixture(scope="module")
def predictor():
    return load_predictor(FIXTURES / "prover/stored.tar.gz")


def written(folder, rows):
    path = folder / "rows.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(path)


def scores(predictor, path):
    loader = MultiProcessDataLoader(predictor._dataset_reader, str(path), batch_size=3)
    loader.index_with(predictor._model.vocab)
    return evaluate(predictor._model, loader)


def train(monkeypatch, folder, rows):
    monkeypatch.chdir(FIXTURES.parent)
    path = written(folder, rows)
    overrides = {"train_data_path": path, "validation_data_path": path, "trainer.num_epochs": 1}
    train_model(Params.from_file("fixtures/prover/tiny.jsonnet", overrides), folder / "run")
    return json.loads((folder / "run/metrics.json").read_text())


def test_an_archive_proves_from_passages_as_the_reasoner_does(predictor):
    rows = [*ROWS, LONG]
    expected = Reasoner(judge=None).prove_all(rows)
    for row, ours, theirs in zip(rows, predictor.predict_batch_json(rows), expected, strict=True):
        assert (ours["label"], ours["status"]) == (row["label"], "proved")
        assert ours.get("evidence") == theirs.get("evidence")
        assert check_prediction(ours) == []


def test_what_rules_leave_open_goes_to_the_network_with_the_nearest_sentence(predictor):
    sentence, claim = "A poodle barked.", "A poodle glorped."
    answer, alone = predictor.predict(PASSAGE, claim), predictor.predict(sentence, claim)
    assert answer["label_probs"] == pytest.approx(alone["label_probs"])
    assert [item["text"] for item in answer["evidence"]] == [sentence]


def test_a_row_s_lexicon_reaches_its_passage(predictor):
    entry = ["wug", "forward_entailment", "bird"]
    answer = predictor.predict("Ann sings. A wug flew.", "A bird flew.", lexicon=[entry])
    assert (answer["label"], answer["status"]) == ("entailment", "proved")


def test_evaluation_scores_the_same_answers(predictor, tmp_path):
    metrics = scores(predictor, written(tmp_path, [*ROWS, LONG]))
    assert (metrics["pairs"], metrics["accuracy"], metrics["proved_share"]) == (5, 1, 1)
    assert (metrics["several_premises_problems"], metrics["several_premises_accuracy"]) == (1, 1)


def test_fracas_scores_its_problems_with_several_premises_apart(predictor):
    metrics = scores(predictor, FIXTURES / "pairs/fracas.xml")
    assert (metrics["pairs"], metrics["several_premises_problems"]) == (3, 1)
    assert "several_premises_section_1_quantifiers_accuracy" in metrics


def test_training_takes_passages_that_the_network_can_read(monkeypatch, tmp_path):
    metrics = train(monkeypatch, tmp_path, ROWS)
    assert metrics["training_several_premises_problems"] == 1
    assert metrics["validation_accuracy"] == 1


def test_training_says_why_it_cannot_take_a_longer_one(monkeypatch, tmp_path):
    with pytest.raises(InputError, match="rows.jsonl, line 2: .*512 tokens.*cannot be trained"):
        train(monkeypatch, tmp_path, [ROWS[1], LONG])


def test_other_models_refuse_a_passage_that_they_cannot_read_whole():
    other = load_predictor(FIXTURES / "feng/stored.tar.gz")
    refused, answered = other.predict_batch_json([LONG, ROWS[0]])
    assert "only `nnl_prover`" in refused["error"] and "label" in answered
