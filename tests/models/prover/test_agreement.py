"""`Reasoner` and an archive are one prover."""

import csv
from pathlib import Path

from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.models import load_archive
from allennlp.training.util import evaluate

from nnl_allennlp import Reasoner
from nnl_allennlp.predictors.loading import load_predictor
from nnl_allennlp.proving.checking import DeepChecker

FIXTURES = Path(__file__).parents[3] / "fixtures"
ARCHIVE = FIXTURES / "prover/stored.tar.gz"


def test_they_agree_wherever_every_step_is_sure():
    with open(FIXTURES / "phenomena.tsv", encoding="utf-8") as file:
        rows = [
            {key: row[key] for key in ("premise", "hypothesis")}
            for row in csv.DictReader(file, delimiter="\t")
        ]
    trained = load_predictor(ARCHIVE).predict_batch_json(rows)
    both = zip(Reasoner(judge=None).prove_all(rows), trained, strict=True)
    sure = [pair for pair in both if any(all(s["sure"] for s in a["proof"]) for a in pair)]
    assert len(sure) > 70
    for untrained, answer in sure:
        for key in ("label", "status", "assumptions"):
            assert answer[key] == untrained[key], answer["premise_text"]
        if answer["status"] == "proved":
            assert answer["proof"] == untrained["proof"]
    checker = DeepChecker()
    assert [problem for answer in trained for problem in checker.check(answer)] == []


def test_evaluation_gives_the_share_and_the_precision_of_proved_answers():
    load_predictor(ARCHIVE)
    archive = load_archive(ARCHIVE)
    instances = [
        archive.validation_dataset_reader.text_to_instance(*row)
        for row in (
            ("No animals sleep.", "No cats sleep.", "entailment"),
            ("Ann left.", "Ann did not leave.", "neutral"),
            ("No cats sleep.", "No animals sleep.", "neutral"),
            ("Three dogs barked.", "Two dogs barked.", "entailment"),
        )
    ]
    metrics = evaluate(archive.model, SimpleDataLoader(instances, 4, vocab=archive.model.vocab))
    assert (metrics["proved_share"], metrics["proved_precision"]) == (0.5, 0.5)
