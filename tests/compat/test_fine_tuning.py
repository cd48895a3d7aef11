import json
import shutil
from pathlib import Path

import pytest
import torch
from allennlp.models import load_archive
from allennlp.predictors import Predictor

from nnl_allennlp.errors import InputError

KNOWN = {"premise": "No cats sleep.", "hypothesis": "No animals sleep."}


def probabilities(archive):
    return Predictor.from_archive(load_archive(archive)).predict_json(KNOWN)["label_probs"]


@pytest.fixture
def fine_tune(allennlp_command, pairs_file):
    """Trains from an archive on a pair with new words."""
    data = str(pairs_file(("Some otters swim.", "Some wombats swim.", "neutral")))

    def run(trained, parent, folder, *flags, lr=0.0, **model):
        overrides = trained.overrides(
            model={"type": "from_archive", "archive_file": str(parent), **model},
            train_data_path=data,
            validation_data_path=data,
            trainer={"optimizer": {"type": "sgd", "lr": lr}, "num_epochs": 1, "cuda_device": -1},
        )
        allennlp_command("train", trained.config, "-s", folder, "-o", overrides, *flags)
        return Path(folder, "model.tar.gz")

    return run


def test_the_new_archive_starts_as_its_parent_and_outlives_it(trained, fine_tune):
    shutil.copy(trained.archive, "parent.tar.gz")
    child = fine_tune(trained, "parent.tar.gz", "child")
    Path("parent.tar.gz").unlink()
    assert probabilities(child) == pytest.approx(probabilities(trained.archive))


def test_an_early_archive_with_an_aligner_can_be_the_parent(train_tiny, fine_tune):
    stored = Path(__file__).parents[2] / "fixtures/feng/stored.tar.gz"
    child = fine_tune(train_tiny("nnl"), stored, "child")
    assert probabilities(child) == pytest.approx(probabilities(stored))


def test_new_words_are_learnt_and_a_run_recovers(train_tiny, fine_tune):
    trained = train_tiny("nnl_esim")
    child = fine_tune(trained, trained.folder, "child")
    fine_tune(trained, child, "grandchild", lr=0.5)
    model = load_archive(fine_tune(trained, child, "grandchild", "--recover", lr=0.5)).model
    [offsets] = (weight for name, weight in model.named_parameters() if "_offsets" in name)
    assert offsets[model.vocab.get_token_to_index_vocabulary()["wombats"]].any()


def test_further_keys_change_the_parents_and_are_kept(train_tiny, fine_tune):
    Path("terms.tsv").write_text("otter\tforward_entailment\twombat\n")
    trained = train_tiny("nnl_prover")
    child = fine_tune(trained, trained.archive, "child", lexicon="terms.tsv")
    Path("terms.tsv").unlink()
    predictor = Predictor.from_archive(load_archive(child))
    assert predictor.predict("An otter swims.", "A wombat swims.")["label"] == "entailment"


def test_an_initializer_starts_some_weights_afresh(train_tiny, fine_tune):
    trained = train_tiny("nnl_esim")
    initializer = {"regexes": [["_classifier", {"type": "zero"}]]}
    child = fine_tune(trained, trained.archive, "child", initializer=initializer)
    assert list(probabilities(child).values()) == pytest.approx([1 / 3] * 3)


def test_an_initializer_copies_the_weights_of_an_archive(trained, allennlp_command):
    pretrained = {"type": "pretrained", "weights_file_path": str(trained.archive)}
    changes = {
        "model.initializer": {"regexes": [[".*", pretrained]]},
        "vocabulary": {"type": "from_files", "directory": str(trained.archive)},
        "pytorch_seed": 1,
        "trainer": {"type": "no_op"},
    }
    allennlp_command("train", trained.config, "-s", "copy", "-o", trained.overrides(**changes))
    copy, original = (torch.load(Path(run, "best.th")) for run in ("copy", trained.folder))
    assert all(torch.equal(copy[name], weight) for name, weight in original.items())


def test_force_spares_the_parent(train_tiny, fine_tune):
    trained = train_tiny("nnl_esim")
    shutil.copytree(trained.folder, "run")
    with pytest.raises(InputError, match="--force would delete run/model.tar.gz"):
        fine_tune(trained, "run/model.tar.gz", "run", "--force")
    assert json.loads(Path("run/metrics.json").read_text())


@pytest.mark.parametrize("parent", ["missing.tar.gz", "own.jsonl"])
def test_a_parent_that_is_no_archive_is_named(train_tiny, fine_tune, parent):
    with pytest.raises(InputError, match=f"Cannot fine-tune {parent}"):
        fine_tune(train_tiny("nnl_esim"), parent, "child")
