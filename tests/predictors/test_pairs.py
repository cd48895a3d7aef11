import copy
import json
from pathlib import Path

import pytest
from allennlp.commands.predict import _PredictManager
from allennlp.interpret.saliency_interpreters import (
    IntegratedGradient,
    SimpleGradient,
    SmoothGradient,
)
from allennlp.predictors import Predictor

from nnl_allennlp.errors import InputError
from nnl_allennlp.language.parsing.parser import Parser
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.predictors.loading import load_predictor
from nnl_allennlp.predictors.pairs import PairPredictor

FIXTURES = Path(__file__).parents[2] / "fixtures" / "pairs"
GOOD = {"premise": "No bakers own boats.", "hypothesis": "No bakers own red canoes."}
BAD_LINES = {
    "{oops": "invalid JSON",
    "[1, 2]": "not an array",
    "null": "not null",
    '{"id": ' + "[" * 5000: "100 deep",
    '{"id": 1, "premise": "a"}': "'hypothesis' is missing",
    '{"id": 2, "sentence2": "a"}': "'sentence1' is missing",
    '{"id": 3, "error": "mine"}': "both sentences are missing",
    json.dumps({**GOOD, "id": 4, "premise": " "}): "premise is empty",
    json.dumps({**GOOD, "id": 5, "hypothesis": ["a"]}): "hypothesis is an array",
    json.dumps({**GOOD, "id": 6, "premise": "\ud800"}): "not valid Unicode",
    json.dumps({**GOOD, "id": 7, "premise": "a " * 513}): "512 tokens",
    json.dumps({**GOOD, "id": 8, "lexicon": "terms.tsv"}): "not a list",
    json.dumps({**GOOD, "id": 9, "lexicon": [["a", "isa", "b"]]}): "not a relation",
}


def allennlp_predict(predictor, source, output, batch_size, use_reader=False):
    _PredictManager(predictor, str(source), output, batch_size, False, use_reader).run()
    return [json.loads(line) for line in output.read_text().splitlines()]


@pytest.mark.parametrize("batch_size", [1, 4, 100])
def test_a_line_out_for_each_line_in(pair_predictor, tmp_path, batch_size):
    lines = [x for bad in BAD_LINES for x in (json.dumps({**GOOD, "id": 0, "label": 9}), bad, " ")]
    source = tmp_path / "in.jsonl"
    source.write_text("\r\n".join(lines), encoding="utf-8-sig")
    answers = allennlp_predict(pair_predictor, source, tmp_path / "out", batch_size)
    alone = pair_predictor.predict(**GOOD)
    for answer in answers[::2]:
        assert answer["id"] == 0 and answer["label_probs"] == pytest.approx(alone["label_probs"])
        assert check_prediction(answer) == []
    for answer, cause in zip(answers[1::2], BAD_LINES.values(), strict=True):
        assert cause in answer["error"] and "label" not in answer
    assert [answer.get("id") for answer in answers[1::2]] == [None] * 4 + list(range(1, 10))


def test_a_batch_is_parsed_at_once_and_answered_in_order(pair_predictor, monkeypatch):
    calls, parse = [], Parser.parse
    monkeypatch.setattr(Parser, "parse", lambda self, x, *a: calls.append(x) or parse(self, x, *a))
    monkeypatch.setattr("nnl_allennlp.predictors.pairs._TOKENS_PER_BATCH", 12)
    sizes = [6, 1, 4, 2, 5]
    requests = [{"sentence1": "Wrens sing", "sentence2": "wrens " * size} for size in sizes]
    answers = pair_predictor.predict_batch_json(requests)
    assert [len(answer["hypothesis_tokens"]) for answer in answers] == sizes
    assert [len(texts) for texts in calls] == [6]


def test_a_pair_that_the_model_refuses_spoils_only_itself(pair_predictor, monkeypatch):
    forward = pair_predictor._model.forward

    def picky(**batch):
        if any(pair["lexicon"] for pair in batch["metadata"]):
            raise InputError("refused")
        return forward(**batch)

    monkeypatch.setattr(pair_predictor._model, "forward", picky)
    good, bad = pair_predictor.predict_batch_json([GOOD, {**GOOD, "lexicon": [["a", "<", "b"]]}])
    assert "proof" in good and bad == {"error": "refused"}


def test_with_the_dataset_reader(pair_predictor, tmp_path):
    answers = allennlp_predict(pair_predictor, FIXTURES / "snli.tsv", tmp_path / "out", 3, True)
    assert [answer["id"] for answer in answers] == ["p1", "p2", "p3", "p4", "p5"]


def test_from_archive_to_proof(pairs_archive, pair_predictor):
    prediction = pair_predictor.predict("No otters sleep", "No pups sleep")
    assert len(prediction["proof"]) == 3 and "pups" in prediction.explain()
    assert isinstance(Predictor.from_path(pairs_archive, import_plugins=False), PairPredictor)
    with pytest.raises(InputError, match="premise is empty"):
        pair_predictor.predict("", "No pups sleep")


@pytest.mark.parametrize("name, message", [("absent", "no such"), ("med.tsv", "not a model")])
def test_a_bad_archive(name, message):
    with pytest.raises(InputError, match=message):
        load_predictor(FIXTURES / name)


@pytest.mark.parametrize("interpreter", [SimpleGradient, IntegratedGradient, SmoothGradient])
def test_gradient_interpreters(pair_predictor, interpreter):
    saliency = interpreter(pair_predictor).saliency_interpret_from_json(GOOD)["instance_1"]
    assert [len(saliency[f"grad_input_{number}"]) for number in (1, 2)] == [6, 5]
    assert [sum(shares) for shares in saliency.values()] == pytest.approx([1, 1], abs=1e-4)


def test_an_answer_that_no_vector_affects_gets_a_warning(pair_predictor):
    instances = pair_predictor.json_to_labeled_instances(GOOD)
    model = copy.deepcopy(pair_predictor._model)
    for name, parameter in model.named_parameters():
        if "weight_ih" in name:  # the encoder no longer sees its input
            parameter.data.zero_()
    with pytest.warns(UserWarning, match="No word vector affects"):
        PairPredictor(model, pair_predictor._dataset_reader).get_gradients(instances)
