import shutil
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import Batch, DatasetReader, Vocabulary
from allennlp.models import Model

import nnl_allennlp.plugin  # noqa: F401
from nnl_allennlp.errors import InputError
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.predictors.loading import load_predictor
from nnl_allennlp.predictors.pairs import PairPredictor

ROOT = Path(__file__).parents[3]
CONFIG = "fixtures/prover/tiny.jsonnet"
DRUGS = "Ann takes no drugs.", "Ann takes no zorvastatin."
VECTORS = "model.text_field_embedder.token_embedders.tokens.pretrained_file"
GATED = {"type": "memory", "context_dim": 4, "hidden_dim": 3}


@pytest.fixture(autouse=True)
def in_the_repository(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """Trained with a lexicon whose file is gone afterwards."""
    folder = tmp_path_factory.mktemp("prover")
    lexicon = shutil.copy(ROOT / "fixtures/prover/lexicon.tsv", folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        train_model(Params.from_file(CONFIG, {"model.lexicon": lexicon}), folder / "run")
    Path(lexicon).unlink()
    return str(folder / "run/model.tar.gz")


@pytest.fixture(scope="module")
def trained(archive):
    return load_predictor(archive)


def scrambled(**keys):
    """A prover with large random weights, its reader and some instances."""
    params = Params.from_file(CONFIG)
    params["model"].update(keys)
    reader = DatasetReader.from_params(params["dataset_reader"])
    instances = list(reader.read(params["train_data_path"]))
    model = Model.from_params(params["model"], vocab=Vocabulary.from_instances(instances)).eval()
    torch.manual_seed(0)
    for parameter in model.parameters():
        torch.nn.init.normal_(parameter)
    return model, reader, instances


def tensors(model, instances):
    batch = Batch(instances)
    batch.index_instances(model.vocab)
    return batch.as_tensor_dict()


def test_the_network_learns_what_knowledge_lacks_and_the_logic_turns_it_round(trained):
    answer = trained.predict("Ann saw a wug.", "Ann saw a blicket.")
    assert (answer["label"], answer["proof"][0]["source"]) == ("entailment", "network")
    answer = trained.predict("Ann never saw a wug.", "Ann never saw a blicket.")
    assert answer["proof"][0]["polarity"] == "down"
    assert check_prediction(answer) == []


def test_training_on_a_wrong_label_does_not_overwrite_sure_knowledge(trained):
    answer = trained.predict("Every cat sleeps.", "Every animal sleeps.")
    assert answer["label_probs"] == {"entailment": 0, "contradiction": 0, "neutral": 1}
    assert [step["source"] for step in answer["proof"]] == ["wordnet"]


def test_the_archive_keeps_its_lexicon(trained):
    answer = trained.predict(*DRUGS)
    assert (answer["label"], answer["proof"][0]["source"]) == ("entailment", "lexicon")


def test_a_lexicon_given_at_prediction_wins_for_that_request_alone(trained):
    request = dict(zip(("premise", "hypothesis"), DRUGS, strict=True))
    apart = {**request, "lexicon": [["zorvastatin", "independence", "drug"]]}
    answers = trained.predict_batch_json([apart, request])
    assert [answer["label"] for answer in answers] == ["neutral", "entailment"]


def test_an_override_replaces_the_stored_lexicon(archive, tmp_path):
    (tmp_path / "new.tsv").write_text("zorvastatin\t>\tdrug\n")
    predictor = load_predictor(archive, overrides={"model.lexicon": str(tmp_path / "new.tsv")})
    assert predictor.predict(*DRUGS)["proof"][0]["relation"] == "forward_entailment"


def test_a_missing_lexicon_stops_training():
    model, _, instances = scrambled(lexicon="no/such.tsv")
    with pytest.raises(InputError, match="no/such.tsv"):
        model(**tensors(model, instances))


def test_an_archive_of_format_1_still_proves():
    answer = load_predictor("fixtures/prover/stored.tar.gz").predict(
        "I saw a wug.", "I saw a blicket."
    )
    assert (answer["label"], answer["proof"][0]["source"]) == ("entailment", "network")


@pytest.mark.parametrize(
    "keys", [{}, {"same_scene": True}, {"edit_order": "left_to_right"}, {"aggregator": GATED}]
)
def test_any_weights_give_proofs_that_replay_whatever_the_batch(keys):
    model, _, instances = scrambled(**keys)
    together = [output["prediction"] for output in model.forward_on_instances(instances)]
    assert len({answer["label"] for answer in together}) == 3
    for instance, answer in zip(instances, together, strict=True):
        alone = model.forward_on_instance(instance)["prediction"]
        assert check_prediction(answer) == []
        assert sum(answer["label_probs"].values()) == pytest.approx(1)
        assert alone["label_probs"] == pytest.approx(answer["label_probs"], abs=1e-5)
        assert [s["state"] for s in alone["proof"]] == [s["state"] for s in answer["proof"]]


def test_skipping_the_encoder_for_sure_pairs_changes_nothing():
    model, _, instances = scrambled()
    batch = tensors(model, instances)
    with torch.no_grad():
        skipped = model(**batch)["label_probs"]
    assert torch.allclose(skipped, model(**batch)["label_probs"], atol=1e-6)


@pytest.mark.parametrize("rows", [slice(None), slice(2, 3), slice(7, 8)])
def test_every_weight_gets_a_finite_gradient_even_with_nothing_to_learn(rows):
    model, _, instances = scrambled()
    model.train()(**tensors(model, instances[rows]))["loss"].backward()
    assert all(parameter.grad.isfinite().all() for parameter in model.parameters())


def test_the_edit_order_decides_what_can_be_proved():
    for order, label in (("best", "entailment"), ("left_to_right", "neutral")):
        model, reader, _ = scrambled(edit_order=order)
        answer = PairPredictor(model, reader).predict("Every dog barked.", "Some poodle barked.")
        assert answer["label"] == label


@pytest.mark.parametrize("keys", [{"edit_order": "random"}, {"aggregator": {"type": "tree"}}])
def test_bad_settings_are_refused(keys):
    with pytest.raises(ConfigurationError, match="left_to_right|no tree"):
        scrambled(**keys)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_gives_the_same_answers():
    model, _, instances = scrambled(same_scene=True)
    on_cpu, on_gpu = (
        model.to(device).forward_on_instances(instances) for device in ("cpu", "cuda")
    )
    for first, second in zip(on_cpu, on_gpu, strict=True):
        assert first["label_probs"] == pytest.approx(second["label_probs"], abs=1e-4)


@pytest.mark.parametrize(
    "name",
    ["demo", "prover", "prover_snli", pytest.param("prover_transformer", marks=pytest.mark.slow)],
)
def test_each_shipped_config_trains_given_only_its_paths(name, tmp_path):
    pairs = "fixtures/prover/pairs.tsv"
    overrides = {"train_data_path": pairs, "validation_data_path": pairs}
    overrides.update({"trainer.num_epochs": 1, "trainer.cuda_device": -1})
    overrides.update({"dataset_reader.max_instances": 16})
    if name != "prover_transformer":  # archiving spaCy's whole table takes seconds
        (tmp_path / "vectors.txt").write_text("cats" + " 0.5" * 300)
        overrides[VECTORS] = str(tmp_path / "vectors.txt")
    params = Params.from_file(f"training_configs/{name}.jsonnet", overrides)
    reader = DatasetReader.from_params(params.duplicate()["dataset_reader"])
    model = train_model(params, tmp_path / "run", return_model=True)
    answer = PairPredictor(model.eval(), reader).predict("No animals sleep.", "No cats sleep.")
    assert answer["label"] == "entailment"
