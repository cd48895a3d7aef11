"""The format version, the pipeline's record and the stored aligner."""

import json
import shutil
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from torch.testing import assert_close

from nnl_allennlp.errors import InputError
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.models import base
from nnl_allennlp.models.aligner import StoredAligner
from nnl_allennlp.predictors.loading import load_predictor

STORED = "fixtures/feng/stored.tar.gz"


@pytest.mark.parametrize(
    "device",
    [-1, pytest.param(0, marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU"))],
)
def test_the_stored_archive_answers_as_when_it_was_made(tmp_path, monkeypatch, device):
    answers = json.loads(Path("fixtures/feng/stored_answers.json").read_text())
    shutil.copy(STORED, tmp_path / "moved.tar.gz")
    monkeypatch.chdir(tmp_path)  # far from the vectors and the ESIM that its config names
    predictor = load_predictor("moved.tar.gz", device)
    for answer in answers:
        prediction = predictor.predict(answer["premise"], answer["hypothesis"])
        assert prediction["label_probs"] == pytest.approx(answer["label_probs"], abs=1e-3)
        assert [step["relation"] for step in prediction["proof"]] == answer["relations"]
        assert check_prediction(prediction) == []


def test_another_format_is_refused_with_the_release_to_use(monkeypatch):
    monkeypatch.setattr(base, "FORMAT_VERSION", 0)
    with pytest.raises(InputError, match=r"has format 1.*Install nnl_allennlp 0\.1\.0"):
        load_predictor(STORED)


@pytest.mark.parametrize("installed", ["en_x-1.0", "en_x-2.0"])
def test_only_another_pipeline_is_reported(monkeypatch, caplog, installed):
    monkeypatch.setattr(base, "pipeline_version", lambda name: name)
    model = base.BaseModel(Vocabulary(), pipeline=installed)
    model.load_state_dict(base.BaseModel(Vocabulary(), pipeline="en_x-1.0").state_dict())
    assert model.record["pipeline"] == "en_x-1.0"
    assert ("pipeline en_x-1.0, and en_x-2.0" in caplog.text) == (installed == "en_x-2.0")


def test_the_aligner_is_the_esims_attention_and_outlives_its_archive(tiny, tmp_path):
    esim = tiny("tiny.esim()")
    esim.model = train_model(esim.params(), tmp_path / "esim").eval()
    tensors = esim.tensors()
    expected = esim.model.pair_encoder(tensors["premise"], tensors["hypothesis"]).attention()

    aligner = {"pretrained_file": str(tmp_path / "esim" / "model.tar.gz")}
    x = tiny("tiny.nnl(tiny.memory('sequential'))", aligner=aligner)
    x.config["dataset_reader"]["max_instances"] = 3  # another vocabulary than the ESIM's
    train_model(x.params(), tmp_path / "nnl")
    shutil.rmtree(tmp_path / "esim")

    predictor = load_predictor(tmp_path / "nnl")
    words = [[row[side].words for row in tensors["metadata"]] for side in ("premise", "hypothesis")]
    assert_close(predictor._model._aligner.train()(*words), expected)
    proof = predictor.predict_instance(tiny("tiny.esim()").instances[9])["proof"]
    assert [step["premise_span"][0] for step in proof] == expected[9].argmax(-1).tolist()


def test_only_an_esim_can_align():
    with pytest.raises(ConfigurationError, match="not an nnl_esim archive"):
        StoredAligner(STORED)
