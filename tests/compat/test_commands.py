"""Every sub-command of `allennlp`, with its main flags, on each of our models of pairs."""

import json
import shutil
from pathlib import Path

import pytest
from allennlp.commands import Subcommand, diff
from allennlp.data import Vocabulary
from allennlp.models import Model, load_archive
from allennlp.nn.util import read_state_dict
from allennlp.predictors import Predictor

from nnl_allennlp.errors import InputError

NEED_MORE = {"push-to-hf": "an account", "checklist": "a package and a task that we do not have"}


def read_json(path):
    return json.loads(Path(path).read_text())


def answers(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def same_answers(first, second):
    """But for the last digits, which the other pairs of a batch move."""

    def leaves(value):
        if isinstance(value, dict):
            return leaves(sorted(value.items()))
        return [x for v in value for x in leaves(v)] if isinstance(value, list | tuple) else [value]

    return leaves(answers(first)) == pytest.approx(leaves(answers(second)), abs=1e-4)


def test_no_model_or_command_is_left_out(train_tiny):
    classes = {name: Model.resolve_class_name(name)[0] for name in Model.list_available()}
    ours = {name for name, model in classes.items() if model.__module__.startswith("nnl_allennlp.")}
    assert ours == {*train_tiny.models, "nnl_scorer"}  # which reads no pairs: see test_scorer.py
    tested = {name.removeprefix("test_").replace("_", "-") for name in globals()}
    assert set(Subcommand.list_available()) - tested - set(NEED_MORE) == set()


def test_train(trained, allennlp_command):
    train = "train", trained.config, "-s", "run", "--file-friendly-logging"
    allennlp_command(*train, "-o", trained.overrides(), "--dry-run")
    assert Path("run/vocabulary").is_dir() and not Path("run/model.tar.gz").exists()

    more = {"test_data_path": str(trained.data), "evaluate_on_test": True}
    overrides = trained.overrides(**more, **{"data_loader.num_workers": 1})
    allennlp_command(*train, "-o", overrides, "--force", "--include-package", "nnl_allennlp.plugin")
    metrics = read_json("run/metrics.json")
    assert metrics["test_accuracy"] == metrics["best_validation_accuracy"]

    Path("run/model.tar.gz").unlink()
    allennlp_command(*train, "-o", overrides, "--recover")
    assert read_json("run/metrics.json")["test_loss"] == pytest.approx(metrics["test_loss"])
    assert Path("run/model.tar.gz").exists()


def test_evaluate(trained, allennlp_command):
    allennlp_command("predict", trained.archive, trained.data, "--output-file", "predicted")
    allennlp_command(
        *("evaluate", trained.archive, trained.data, "--batch-size", 2, "--extend-vocab"),
        *("--output-file", "metrics", "--predictions-output-file", "evaluated"),
        *("--weights-file", trained.folder / "best.th", "--cuda-device", -1),
    )
    assert same_answers("evaluated", "predicted") and len(answers("evaluated")) == 5
    accuracy = read_json(trained.folder / "metrics.json")["best_validation_accuracy"]
    assert read_json("metrics")["accuracy"] == accuracy

    shutil.copy(trained.data, "a.jsonl"), shutil.copy(trained.data, "b.jsonl")
    allennlp_command(
        *("evaluate", trained.folder, "a.jsonl,b.jsonl", "--auto-names", "ALL"),
        *("--output-file", "", "--predictions-output-file", ""),
        *("-o", '{"validation_data_loader": {"batch_size": 3}}'),
    )
    assert same_answers("b.preds", "predicted") and read_json("a.outputs")["accuracy"] == accuracy


def test_predict(trained, allennlp_command):
    predict = "predict", trained.archive, trained.data
    printed = allennlp_command(*predict, "--output-file", "plain")
    assert printed.count("prediction: ") == 5
    assert [answer["id"] for answer in answers("plain")] == [0, 1, 2, 3, 4]
    assert all("label" in answer for answer in answers("plain"))
    allennlp_command(
        *(*predict, "--use-dataset-reader", "--dataset-reader-choice", "train", "--silent"),
        *("--batch-size", 2, "--output-file", "read", "--predictor", "nnl"),
        *("--weights-file", trained.folder / "best.th"),
    )
    assert same_answers("read", "plain")


def test_diff(trained, allennlp_command, monkeypatch):
    monkeypatch.setattr(diff, "read_state_dict", read_state_dict)  # the command loads no plugin
    same = allennlp_command("diff", trained.archive, trained.folder / "best.th").splitlines()
    assert any("_record" in line for line in same) and all(line[0] == " " for line in same)


def test_diff_reads_early_archives_with_the_plugin(train_tiny, allennlp_command):
    old = Path(__file__).parents[2] / "fixtures/prover/stored.tar.gz"
    assert all(line[0] == " " for line in allennlp_command("diff", old, old).splitlines())
    lines = allennlp_command("diff", old, train_tiny("nnl_prover").archive).splitlines()
    assert any("!_scorer" in line for line in lines)
    assert any(line.startswith(" ") and "tokens.keys" in line for line in lines)


def test_find_lr(trained, allennlp_command):
    allennlp_command(
        *("find-lr", trained.config, "-s", "search"),
        *("-o", trained.overrides(validation_data_path=None)),
        *("--num-batches", 11, "--end-lr", 0.01, "--linear", "--stopping-factor", 100),
    )
    assert Path("search/lr-losses.png").stat().st_size


def test_build_vocab(trained, allennlp_command):
    overrides = trained.overrides(validation_data_path=None)
    allennlp_command("build-vocab", trained.config, "vocab.tar.gz", "-o", overrides)
    built, used = map(Vocabulary.from_files, ("vocab.tar.gz", trained.archive))
    assert built.get_token_to_index_vocabulary() == used.get_token_to_index_vocabulary()


def test_count_instances(trained, allennlp_command):
    printed = allennlp_command("count-instances", trained.config, "-o", trained.overrides())
    assert "contains 4 instances" in printed
    with pytest.raises(InputError, match="set its `train_data_path`"):
        allennlp_command("count-instances", trained.config)


def test_print_results(trained, allennlp_command):
    printed = allennlp_command("print-results", trained.folder, "-k", "training_accuracy")
    assert printed.split()[-1] == str(
        read_json(trained.folder / "metrics.json")["training_accuracy"]
    )


def test_cached_path(trained, allennlp_command):
    printed = allennlp_command("cached-path", trained.archive, "-x", "--cache-dir", "cache")
    assert (Path(printed.splitlines()[-1]) / "weights.th").is_file()


def test_test_install(allennlp_command, caplog):
    with caplog.at_level("INFO"):
        allennlp_command("test-install")
    assert "AllenNLP version 2.10.1" in caplog.text


def test_capturing_internals_leaves_the_model_as_it_was(trained):
    predictor = Predictor.from_archive(load_archive(trained.archive))
    request = {"premise": "A dog sleeps.", "hypothesis": "A tall dog runs."}
    expected = predictor.predict_json(request)
    with predictor.capture_model_internals() as internals:
        assert predictor.predict_json(request) == expected
    assert len(json.loads(json.dumps(internals))) > 3
    with pytest.raises(KeyError), predictor.capture_model_internals() as internals:
        raise KeyError
    assert predictor.predict_json(request) == expected and not internals


def test_the_dataset_reader_answers_a_bad_row_in_its_place(train_tiny, allennlp_command):
    Path("a.tsv").write_text("premise\thypothesis\tlabel\nDogs run\t \t-\nDogs run\tDogs move\t?\n")
    archive = train_tiny("nnl_prover").archive
    allennlp_command("predict", archive, "a.tsv", "--use-dataset-reader", "--output-file", "out")
    bad, good = answers("out")
    assert "hypothesis is empty" in bad["error"] and good["premise_tokens"] == ["Dogs", "run"]


def test_evaluate_does_not_write_over_its_input(train_tiny, allennlp_command, pairs_file):
    data = pairs_file(("Dogs run", "Dogs move", "neutral"))
    archive = train_tiny("nnl_esim").archive
    with pytest.raises(InputError, match="own.jsonl"):
        allennlp_command("evaluate", archive, data, "--predictions-output-file", data)
    assert read_json(data)["premise"] == "Dogs run"
