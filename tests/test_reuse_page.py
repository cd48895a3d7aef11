"""Runs the examples of docs/reuse.md and docs/training.md as they are written there."""

import importlib
import json
import logging
import re
import shlex
import shutil
import sys
from pathlib import Path

import _jsonnet
import allennlp.commands
import pytest
from allennlp.commands.train import train_model
from allennlp.common import Params

import nnl_allennlp.plugin  # noqa: F401
from nnl_allennlp.cli.config import config_folder
from nnl_allennlp.cli.main import main
from nnl_allennlp.predictors.loading import load_predictor

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
SECTIONS = {
    title: text
    for page in (DOCS / "reuse.md", DOCS / "training.md")
    for title, text in re.findall(r"(?m)^## (.+)\n((?:(?!## ).*\n)*)", page.read_text("utf-8"))
}


def metrics(run):
    return json.loads(Path("runs", run, "metrics.json").read_text())


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs `nnl`, `allennlp` and `cat > FILE` in an empty folder, within this process."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def run(script):
        lines = iter(script.splitlines())
        for program, *arguments in map(shlex.split, lines):
            if program == "cat":
                content = iter(lines.__next__, arguments[2].removeprefix("<<"))
                Path(arguments[1]).write_text("\n".join(content) + "\n")
            elif program == "nnl":
                assert main(arguments) == 0
            else:
                assert program == "allennlp"
                monkeypatch.setattr(sys, "argv", [program, *arguments])
                allennlp.commands.main()

    return run


@pytest.fixture
def run_section(shell, capsys):
    def run(title):
        blocks = re.findall(r"```(\w+)\n(.*?)```", SECTIONS[title], re.DOTALL)
        assert blocks
        for language, text in blocks:
            if named := re.match(r"(?:#|//) (\S+\.\w+)\n", text):
                Path(named[1]).write_text(text)
            elif language == "sh":
                shell(text)
            elif language == "python":
                logging.root.setLevel(logging.WARNING)  # training logs to stdout
                capsys.readouterr()
                exec(text, {})
            else:
                assert capsys.readouterr().out == text

    return run


def test_a_model_of_your_own_trains_evaluates_and_proves(run_section):
    run_section("A model of your own")
    gold, answers = (
        [json.loads(line) for line in Path(name).read_text().splitlines()]
        for name in ("train.jsonl", "answers.jsonl")
    )
    right = sum(row["label"] == answer["label"] for row, answer in zip(gold, answers, strict=True))
    assert json.loads(Path("metrics.json").read_text())["accuracy"] == right / 64 > 0.8
    assert all(len(answer["proof"]) == len(answer["hypothesis_tokens"]) for answer in answers)


def test_a_new_aggregator_trains_and_gives_proofs(run_section):
    run_section("A new aggregator")
    importlib.import_module("step_dropout")
    config = "(import 'tiny.libsonnet').nnl({type: 'step_dropout'})"
    config = _jsonnet.evaluate_snippet(str(ROOT / "fixtures/feng/x"), config)
    params = Params(json.loads(config.replace('"fixtures/', f'"{ROOT}/fixtures/')))
    params["train_data_path"] = str(ROOT / "fixtures/feng/pairs.tsv")
    train_model(params, "run")
    predictor = load_predictor("run")
    assert "StepDropout" in repr(predictor._model)
    assert len(predictor.predict("No animals sleep.", "No cats sleep.")["proof"]) == 4


def test_the_spacy_component(run_section):
    import nnl_allennlp.language.marking.spacy_component  # noqa: F401  (test_installation does without)

    run_section("Polarity in a spaCy pipeline")


@pytest.mark.slow
def test_polarity_carries_a_stock_model_to_unseen_operators(run_section):
    run_section("Polarity in any AllenNLP model")
    params = Params.from_file("polarity.jsonnet", {"model.seq2vec_encoder.input_size": 8})
    del params["dataset_reader"]["token_indexers"]["polarity"]
    del params["model"]["text_field_embedder"]["token_embedders"]["polarity"]
    train_model(params, "runs/words")
    assert metrics("words")["validation_accuracy"] < 0.7
    assert metrics("polarity")["validation_accuracy"] > 0.85


@pytest.mark.slow
def test_the_encoder_learns_negation_in_basic_classifier(run_section):
    run_section("The `natural_logic` encoder")
    assert metrics("tree")["training_accuracy"] == 1


@pytest.mark.slow
def test_the_demos_archive_is_fine_tuned(shell, run_section):
    Path("vectors.txt").write_text("cats" + " 0.5" * 300)  # spaCy's take seconds to archive
    settings = {"train_data_path": "a.jsonl", "validation_data_path": "a.jsonl"}
    settings["model.text_field_embedder.token_embedders.tokens.pretrained_file"] = "vectors.txt"
    shell("nnl generate monotonicity -o a.jsonl --count 32")
    train_model(Params.from_file(config_folder() / "demo.jsonnet", settings), "runs/demo/model")
    run_section("Fine-tuning")
    shutil.rmtree("runs/demo")
    answer = load_predictor("runs/tuned").predict("No animals sleep.", "No cats sleep.")
    assert answer["label"] == "entailment"
