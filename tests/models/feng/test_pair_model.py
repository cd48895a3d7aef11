"""Laws that `nnl` and `nnl_esim` both obey."""

import json

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.interpret.saliency_interpreters import (
    IntegratedGradient,
    SimpleGradient,
    SmoothGradient,
)
from allennlp.nn.util import move_to_device
from torch.testing import assert_close

from nnl_allennlp.predictors.loading import load_predictor

PAIR = {"premise": "Some small otters swim.", "hypothesis": "Some animals sing"}
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


def steps(prediction):
    return [{**step, "probability": None} for step in prediction.get("proof", ())]


def assert_same(first, second):
    assert first["label_probs"] == pytest.approx(second["label_probs"], abs=1e-3)
    assert steps(first) == steps(second)


def test_padding_and_batch_size_change_nothing(any_model):
    together = any_model.predictor.predict_batch_instance(any_model.instances)
    assert together == any_model.predictor.predict_batch_instance(any_model.instances)
    for instance, prediction in zip(any_model.instances, together, strict=True):
        assert_same(any_model.predictor.predict_instance(instance), prediction)


def test_every_parameter_gets_a_finite_gradient(any_model):
    any_model.model.train()(**any_model.tensors())["loss"].backward()
    for name, parameter in any_model.model.named_parameters():
        gradient = parameter.grad.to_dense()
        assert gradient.isfinite().all() and gradient.any(), name


def test_it_learns_and_its_archive_answers_alike(any_model, tmp_path):
    any_model.config["trainer"].update(num_epochs=15, checkpointer=None)
    trained = train_model(any_model.params(), tmp_path).eval()
    first, last = (json.loads((tmp_path / f"metrics_epoch_{n}.json").read_text()) for n in (0, 14))
    assert last["training_loss"] < first["training_loss"] - 0.05
    in_memory = type(any_model.predictor)(trained, any_model.reader)
    assert load_predictor(tmp_path).predict_json(PAIR) == in_memory.predict_json(PAIR)


@pytest.mark.parametrize("interpreter", [SimpleGradient, IntegratedGradient, SmoothGradient])
@pytest.mark.parametrize("trainable", [True, False])
def test_gradient_interpreters(tiny, interpreter, trainable):
    embedder = f"{{token_embedders+: {{tokens+: {{trainable: {json.dumps(trainable)}}}}}}}"
    model = f"{{model+: {{text_field_embedder+: {embedder}}}}}"
    predictor = tiny(f"tiny.nnl(tiny.memory('sequential')) + {model}").predictor
    saliency = interpreter(predictor).saliency_interpret_from_json(PAIR)["instance_1"]
    assert sorted(map(len, saliency.values())) == [3, 5]
    assert [sum(scores) for scores in saliency.values()] == pytest.approx([1, 1], abs=1e-4)


@needs_gpu
def test_a_gpu_gives_the_cpus_loss_and_proofs(any_model):
    tensors, predict = any_model.tensors(), any_model.predictor.predict_batch_instance
    loss, predictions = any_model.model(**tensors)["loss"], predict(any_model.instances)
    any_model.model.cuda(0)
    on_gpu = any_model.model(**move_to_device(tensors, 0))["loss"]
    assert_close(on_gpu.cpu(), loss, atol=1e-2, rtol=0)
    assert [*map(steps, predict(any_model.instances))] == [*map(steps, predictions)]


@needs_gpu
def test_an_archive_trained_on_a_gpu_loads_on_either_device(any_model, tmp_path):
    any_model.config["trainer"]["cuda_device"] = 0
    train_model(any_model.params(), tmp_path)
    assert_same(*(load_predictor(tmp_path, device).predict_json(PAIR) for device in (0, -1)))
