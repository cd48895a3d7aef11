"""Runs the examples of docs/reuse.md and docs/allennlp.md as they are written there."""

import json
import logging
import re
import shlex
import sys
from pathlib import Path

import allennlp.commands
import pytest

from nnl_allennlp.cli.config import config_folder
from nnl_allennlp.cli.main import main
from nnl_allennlp.predictors.loading import load_predictor

DOCS = Path(__file__).parents[1] / "docs"
PAGE = "".join((DOCS / name).read_text(encoding="utf-8") for name in ("reuse.md", "allennlp.md"))
SECTIONS = dict(re.findall(r"^## (.+)\n((?:(?!## ).*\n)*)", PAGE, re.MULTILINE))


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
        assert len(blocks) >= 2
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


def test_from_an_archive_to_a_proof_and_to_a_fine_tuned_one(shell, run_section):
    settings = {"train_data_path": "a.jsonl", "validation_data_path": "a.jsonl"}
    arguments = [str(config_folder() / "demo.jsonnet"), "-o", json.dumps(settings)]
    shell("nnl generate monotonicity -o a.jsonl --count 32")
    shell(
        f"allennlp train {shlex.join(arguments)} -s runs/demo/model --include-package nnl_allennlp"
    )
    run_section("From an archive to a proof")
    run_section("Fine-tuning")


def test_the_spacy_component(run_section):
    import nnl_allennlp.language.marking.spacy_component  # noqa: F401  (test_installation does without)

    run_section("Polarity in a spaCy pipeline")


@pytest.mark.slow
def test_the_encoder_learns_negation_in_basic_classifier(run_section):
    run_section("The `natural_logic` encoder in another model")
    run_section("The tree aggregator in another model")
    assert metrics("classifier")["training_accuracy"] == metrics("tree")["training_accuracy"] == 1


@pytest.mark.slow
def test_polarity_carries_a_stock_model_to_unseen_operators(run_section):
    run_section("Polarity in any AllenNLP model")
    assert metrics("words")["validation_accuracy"] < 0.7
    assert metrics("polarity")["validation_accuracy"] > 0.85


@pytest.mark.slow
def test_a_new_aggregator_trains_and_gives_proofs(run_section):
    run_section("A new aggregator")
    predictor = load_predictor("runs/step_dropout")
    assert "StepDropout" in repr(predictor._model)
    assert predictor.predict("No animals sleep.", "No cats sleep.")["proof"]
