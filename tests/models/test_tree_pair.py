import json
import shutil
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model_from_file
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import Batch, DatasetReader, Vocabulary
from allennlp.interpret.saliency_interpreters import SimpleGradient
from allennlp.models import Model, load_archive
from allennlp.predictors import Predictor

import nnl_allennlp.plugin  # noqa: F401
from nnl_allennlp.dataset_readers.bracketed import BracketedReader
from nnl_allennlp.errors import InputError
from nnl_allennlp.generators.bowman_corpus import write_corpus
from nnl_allennlp.generators.bowman_propositional import generate_propositional

CONFIGS = Path(__file__).parents[2] / "training_configs"
CORPUS = generate_propositional(0, pairs=60, train_size=2, test_size=2)
ROWS = CORPUS["train"]


def model_and_batch(config="bowman_propositional", label=None, **changes):
    reader = BracketedReader(pipeline=None)
    batch = Batch([reader.text_to_instance(x, y, label or r.ascii) for r, x, y in ROWS[:16]])
    vocab = Vocabulary.from_instances(batch)
    batch.index_instances(vocab)
    torch.manual_seed(0)
    params = Params.from_file(CONFIGS / f"{config}.jsonnet")["model"].as_dict(quiet=True)
    return Model.from_params(Params({**params, **changes}), vocab=vocab), batch


@pytest.fixture(scope="module")
def predictor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tree_pair")
    write_corpus(CORPUS, folder)
    train = str(folder / "train.tsv")
    overrides = {"train_data_path": train, "validation_data_path": train}
    overrides |= {"trainer.num_epochs": 12, "data_loader.batch_size": 32}
    train_model_from_file(CONFIGS / "bowman_propositional.jsonnet", folder / "run", overrides)
    shutil.move(folder / "run/model.tar.gz", folder)
    return Predictor.from_archive(load_archive(folder / "model.tar.gz"))


def test_the_archive_has_learnt_its_training_pairs(predictor):
    answers = predictor.predict_batch_json([{"premise": x, "hypothesis": y} for _, x, y in ROWS])
    right = [
        answer["relation"] == row.relation.key for answer, row in zip(answers, ROWS, strict=True)
    ]
    assert sum(right) > 0.95 * len(ROWS)


def test_a_prediction_has_both_trees_and_a_bad_line_an_error(predictor):
    good = {"id": 7, "sentence1": "( a ( and b ) )", "sentence2": "a"}
    bad, answer = predictor.predict_batch_json([{**good, "sentence2": "( not a"}, good])
    assert bad["id"] == 7 and "in the hypothesis, unbalanced" in bad["error"]
    assert (answer["premise_tree"], answer["hypothesis_tree"]) == ([0, [1, 2]], 0)
    probs = answer["relation_probs"]
    entailment = probs["equivalence"] + probs["forward_entailment"]
    assert answer["label_probs"]["entailment"] == pytest.approx(entailment)
    assert json.loads(predictor.dump_line(answer)) == answer


def test_a_word_that_training_never_saw_is_named(predictor):
    assert predictor.predict("( z ( and b ) )", "b")["unknown_tokens"] == ["z"]
    assert predictor.predict("a", "b")["unknown_tokens"] == []


def test_padding_does_not_change_an_answer(predictor):
    requests = [{"premise": x, "hypothesis": y} for _, x, y in ROWS[:8]]
    for request, answer in zip(requests, predictor.predict_batch_json(requests), strict=True):
        alone = predictor.predict_json(request)["relation_probs"]
        assert answer["relation_probs"] == pytest.approx(alone, abs=1e-5)


def test_gradient_interpreters_score_every_token(predictor):
    request = {"premise": "( a ( and b ) )", "hypothesis": "( not a )"}
    scores = SimpleGradient(predictor).saliency_interpret_from_json(request)["instance_1"]
    assert sorted(map(len, scores.values())) == [2, 3]


@pytest.mark.parametrize("variant", ["", "_nn", "_sum"])
def test_sharing_subtrees_changes_no_gradient(variant):
    gradients = []
    for share in (True, False):
        model, batch = model_and_batch(f"bowman_propositional{variant}", share_subtrees=share)
        model(**batch.as_tensor_dict())["loss"].backward()
        gradients.append(torch.cat([each.grad.flatten() for each in model.parameters()]))
    torch.testing.assert_close(*gradients)


@pytest.mark.parametrize(
    "name", ["join", "join_nn", "quantifiers", "quantifiers_nn", "quantifiers_sum"]
)
def test_every_parameter_of_a_config_is_trained(name):
    model, batch = model_and_batch(f"bowman_{name}")
    model(**batch.as_tensor_dict())["loss"].backward()
    assert all(parameter.grad.abs().sum() > 0 for parameter in model.parameters())


def test_auxiliary_pairs_train_their_own_classifier():
    model, batch = model_and_batch(auxiliary_classifier=True)
    tensors = batch.as_tensor_dict()
    for flag, used, spared in [
        (False, "_classifier", "_auxiliary_classifier"),
        (True, "_auxiliary_classifier", "_classifier"),
    ]:
        model.zero_grad()
        model(**{**tensors, "auxiliary": torch.full((16,), flag)})["loss"].backward()
        assert getattr(model, used).weight.grad.any()
        assert not getattr(model, spared).weight.grad.any()


@pytest.mark.parametrize("variant", ["", "_nn", "_sum"])
def test_the_sick_start_sees_no_difference_between_equal_sentences_under_dropout(variant):
    config = Params.from_file(CONFIGS / f"bowman_sick{variant}.jsonnet")
    reader = DatasetReader.from_params(config["dataset_reader"])
    texts = ["An owl hoots", "No big owl is hooting"]
    batch = Batch([reader.text_to_instance(texts[0], text) for text in texts])
    vocab = Vocabulary.from_instances(batch)
    batch.index_instances(vocab)
    model, features = Model.from_params(config["model"], vocab=vocab), []
    model._comparison.layer.linear.register_forward_hook(lambda *call: features.append(call[2]))
    assert model(**batch.as_tensor_dict())["label_probs"].shape == (2, 3)
    same, different = features[0].abs().amax(1)
    assert same < 1e-5 < 0.01 < different


def test_three_classes_train_on_the_label_of_a_relation():
    model, batch = model_and_batch(label="^", classes=3)
    output = model(**batch.as_tensor_dict())
    torch.testing.assert_close(output["loss"], -output["label_probs"][:, 1].log().mean())


def test_seven_classes_refuse_nli_labels():
    model, batch = model_and_batch(label="entailment")
    with pytest.raises(InputError, match="`classes` set to 3"):
        model(**batch.as_tensor_dict())


@pytest.mark.parametrize(
    "changes, cause",
    [
        ({"classes": 5}, "use 7"),
        ({"word_dropout": 0.1}, "share_subtrees"),
        ({"composition": {"type": "nn", "dim": 3}}, "composition"),
    ],
)
def test_bad_settings_are_refused(changes, cause):
    with pytest.raises(ConfigurationError, match=cause):
        model_and_batch(**changes)


@pytest.mark.parametrize("two_way, accuracy", [(False, 0), (True, 1)])
def test_a_contradiction_meets_a_two_way_label_of_not_entailment(two_way, accuracy):
    model, batch = model_and_batch(label="neutral", classes=3)
    with torch.no_grad():
        model._classifier.bias.copy_(torch.tensor([0.0, 100.0, 0.0]))
    model(**{**batch.as_tensor_dict(), "two_way": torch.full((16,), two_way)})
    assert model.get_metrics()["accuracy"] == accuracy
