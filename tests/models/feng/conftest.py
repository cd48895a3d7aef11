import json
from pathlib import Path

import _jsonnet
import pytest
import torch
from allennlp.common import Params
from allennlp.data import Batch, DatasetReader, Vocabulary
from allennlp.models import Model

import nnl_allennlp.plugin  # noqa: F401
from nnl_allennlp.predictors.pairs import PairPredictor

ROOT = Path(__file__).parents[3]


class Tiny:
    """An untrained model with large random weights, its reader and the fixture's pairs."""

    def __init__(self, expression, **model_keys):
        source = f"local tiny = import 'tiny.libsonnet'; {expression}"
        self.config = json.loads(_jsonnet.evaluate_snippet("fixtures/feng/test.jsonnet", source))
        self.config["model"].update(model_keys)
        self.config["dataset_reader"]["trees"] = "dependency"
        self.config["train_data_path"] = "fixtures/feng/pairs.tsv"
        self.config["trainer"].update(cuda_device=-1, patience=None)
        params = self.params()
        self.reader = DatasetReader.from_params(params["dataset_reader"])
        self.instances = list(self.reader.read(params["train_data_path"]))
        torch.manual_seed(0)
        vocab = Vocabulary.from_instances(self.instances)
        self.model = Model.from_params(params["model"], vocab=vocab).eval()
        for parameter in self.model.parameters():
            if parameter.requires_grad:
                torch.nn.init.normal_(parameter)
        self.predictor = PairPredictor(self.model, self.reader)

    def params(self):
        return Params(json.loads(json.dumps(self.config)))

    def tensors(self, instances=None):
        batch = Batch(instances or self.instances)
        batch.index_instances(self.model.vocab)
        return batch.as_tensor_dict()


@pytest.fixture(autouse=True)
def in_the_repository(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture
def tiny():
    return Tiny


@pytest.fixture(
    params=[
        "tiny.nnl(tiny.memory('sequential'))",
        "tiny.nnl(tiny.memory('tree'))",
        "tiny.nnl({type: 'sequential'}, constrained=false)",
        "tiny.esim()",
    ],
    ids=["sequential", "tree", "no_constraints", "esim"],
)
def any_model(request, in_the_repository):
    return Tiny(request.param)
