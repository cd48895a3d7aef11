import json
import math

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError

from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.logic.gold_step import GoldStep
from nnl_allennlp.logic.relations import LABELS, Relation
from nnl_allennlp.models.token_proofs import running_states
from nnl_allennlp.models.wordnet_pairs import wordnet_pairs

SEQUENTIAL = "tiny.nnl(tiny.memory('sequential'))"
PLAIN = "tiny.nnl({type: 'sequential'})"


@pytest.mark.parametrize("grouping", ["max", "sum"])
@pytest.mark.parametrize("order", ["sequential", "tree"])
def test_every_proof_replays_whatever_the_weights(tiny, order, grouping):
    x = tiny(f"tiny.nnl(tiny.memory('{order}'), constrained=false)", grouping=grouping)
    labels = set()
    for _ in range(16):
        for parameter in x.model.parameters():
            torch.nn.init.normal_(parameter, std=2)
        for prediction in x.predictor.predict_batch_instance(x.instances):
            assert check_prediction(json.loads(json.dumps(prediction))) == []
            assert ("tree" in prediction) == (order == "tree")
            labels.add(prediction["label"])
    assert labels == set(LABELS)


def test_a_reverse_entailment_under_no_proves_entailment(tiny):
    x = tiny(PLAIN, constraints={"symmetric": False}, same_word_bonus=100)
    x.model._local_relations._bias.data[Relation.REVERSE_ENTAILMENT] = 1000
    down = x.predictor.predict("No animals sleep", "No cats sleep")
    assert (down["label"], down["hypothesis_polarity"][1]) == ("entailment", "down")
    assert [(s["relation"], s["source"], s["state"]) for s in down["proof"]] == [
        ("equivalence", "identity", "equivalence"),
        ("reverse_entailment", "network", "forward_entailment"),
        ("equivalence", "identity", "forward_entailment"),
    ]
    assert down["proof"][1]["operators"] == ["no"]
    assert down["label_probs"]["entailment"] == pytest.approx(math.e / (math.e + 2))
    for step, attention in zip(down["proof"], down["attention"], strict=True):
        assert step["premise_span"][0] == attention.index(max(attention))
    assert x.predictor.predict("Some animals sleep", "Some cats sleep")["label"] == "neutral"


@pytest.mark.parametrize("on", [True, False])
def test_the_equivalence_constraint_tells_unknown_words_apart(tiny, on):
    predictor = tiny(PLAIN, constraints={"equivalence": on}, same_word_bonus=100).predictor
    proof = predictor.predict("Zorbles glimmer", "zorbles florp")["proof"]
    assert [step["source"] for step in proof] == ["identity" if on else "network", "network"]


@pytest.mark.parametrize("on", [True, False])
def test_the_punctuation_constraint_holds_an_unmatched_mark(tiny, on):
    predictor = tiny(PLAIN, constraints={"punctuation": on}, same_word_bonus=100).predictor
    short, long = predictor.predict_batch_json(
        [
            {"premise": "Cats sleep", "hypothesis": "Cats sleep!"},
            {"premise": "Cats sleep.", "hypothesis": "Well, big cats sleep."},
        ]
    )
    assert check_prediction(short) == check_prediction(long) == []
    assert (short["local_relations"][2][Relation.EQUIVALENCE] == 1) == on
    assert short["proof"][2].get("rule") == ("punctuation" if on else None)
    sources = ["network", "rule" if on else "network", "network", *["identity"] * 3]
    assert [step["source"] for step in long["proof"]] == sources


def test_a_new_word_attends_to_the_word_that_it_replaced(tiny):
    predictor = tiny(PLAIN, same_word_bonus=100, new_word_bonus=100).predictor
    predictions = predictor.predict_batch_json(
        [
            {"premise": "Some dogs sleep in boxes", "hypothesis": "Some dogs sleep in hats"},
            {"premise": "Every cat eats", "hypothesis": "Every dog eats"},
        ]
    )
    for prediction in predictions:
        attention = torch.tensor(prediction["attention"])
        torch.testing.assert_close(attention, torch.eye(len(attention)))


@pytest.mark.parametrize("grouping", ["max", "sum"])
def test_an_unreachable_label_is_counted_and_its_loss_is_finite(tiny, grouping):
    x = tiny(SEQUENTIAL, grouping=grouping, same_word_bonus=100)
    rows = [x.reader.text_to_instance("A cat sleeps.", "A cat sleeps.", label) for label in LABELS]
    loss = x.model(**x.tensors(rows))["loss"]
    loss.backward()
    assert loss.isfinite()
    assert all(parameter.grad.to_dense().isfinite().all() for parameter in x.model.parameters())
    assert x.model.get_metrics(reset=True)["unreachable_labels"] == 2
    assert x.model.get_metrics()["unreachable_labels"] == 0


def test_gold_steps_give_aggregation_metrics(tiny):
    x = tiny(PLAIN, constraints={"symmetric": False}, same_word_bonus=100)
    x.model._local_relations._bias.data[Relation.FORWARD_ENTAILMENT] = 1000
    row = x.reader.text_to_instance("Some cats sleep", "Some animals sleep", "entailment")
    edits = enumerate(("forward_entailment", "independence"), start=1)
    row["metadata"].metadata["gold_steps"] = [GoldStep((token,), key, key) for token, key in edits]
    x.model(**x.tensors([row]))
    metrics = x.model.get_metrics(reset=True)
    assert (metrics["aggregation_precision"], metrics["aggregation_recall"]) == (1, 0.5)


def test_a_running_state_sums_over_paths(tiny):
    x = tiny(PLAIN, constraints={"symmetric": False})
    local = x.model._local_relations
    local._matrices.data.zero_()
    local._bias.data = torch.tensor([0.3, 0.4, 0.3, 0, 0]).log()  # =, <, >, |, #
    row = x.reader.text_to_instance("Dogs bark", "Cats eat fish")
    [states] = running_states(x.model._aggregator, x.model(**x.tensors([row]))["steps"])
    # After three steps, < has 0.7^3 - 0.3^3 = 0.316, and the paths that mix < with > have 0.468.
    assert [step["state"] for step in states] == [*["forward_entailment"] * 2, "independence"]


def test_wordnet_pairs_teach_local_relations_that_labels_do_not(tiny):
    x = tiny(PLAIN, wordnet_weight=1.0, dropout=0.0)
    row = x.reader.text_to_instance("Some dogs sleep.", "Some animals sleep.", "neutral")
    sentences = (row["metadata"][side].sentence for side in ("premise", "hypothesis"))
    assert wordnet_pairs(*sentences) == [(1, 1, Relation.FORWARD_ENTAILMENT)]
    tensors, optimizer = x.tensors([row]), torch.optim.Adagrad(x.model.parameters(), lr=0.3)
    for _ in range(15):
        optimizer.zero_grad()
        (x.model.train()(**tensors)["loss"] - x.model.eval()(**tensors)["loss"]).backward()
        optimizer.step()
    pair = x.model._pair_encoder(tensors["premise"], tensors["hypothesis"])
    logits = x.model._local_relations.logits(pair.premise[0, 1], pair.hypothesis[0, 1])
    assert logits.softmax(-1)[Relation.FORWARD_ENTAILMENT] > 0.9


def test_bad_settings_are_refused(tiny):
    with pytest.raises(ConfigurationError, match="use max or sum"):
        tiny(PLAIN, grouping="mean")
    with pytest.raises(ConfigurationError, match="context_dim"):
        tiny(PLAIN, aggregator={"type": "memory", "context_dim": 3})


def test_the_ablations_differ_from_the_full_model_only_as_in_table_5():
    full, no_memory, neither = (
        Params.from_file(f"training_configs/nnl_{name}.jsonnet").as_dict(quiet=True)
        for name in ("paper", "no_memory", "no_constraints")
    )
    full["model"]["aggregator"] = {"type": "sequential"}
    assert no_memory == full
    full["model"]["constraints"] = dict.fromkeys(full["model"]["constraints"], False)
    assert neither == full


@pytest.mark.parametrize("order", ["sequential", "tree"])
def test_as_published_only_aligned_words_are_equivalent_and_case_is_ignored(tiny, order):
    x = tiny(f"tiny.paper(tiny.paper_memory('{order}'))")
    long = "Some " + "old " * 40 + "cats sleep"  # its gated state all but vanishes
    for premise, hypothesis in [("Some dogs sleep", "Some cats sleep"), ("Some dogs sleep", long)]:
        prediction = x.predictor.predict(premise, hypothesis)
        assert check_prediction(prediction) == []
        equivalent = [row[Relation.EQUIVALENCE] for row in prediction["local_relations"]]
        assert equivalent == [word in premise.split() for word in hypothesis.split()]
    fields = x.tensors([x.reader.text_to_instance("Some Cats", "some cats")])
    assert torch.equal(*(fields[side]["tokens"]["keys"] for side in ("premise", "hypothesis")))


def test_the_papers_model_trains_with_no_bias(tiny, tmp_path):
    model = train_model(tiny("tiny.paper(tiny.paper_memory('sequential'))").params(), tmp_path)
    first, second = (json.loads((tmp_path / f"metrics_epoch_{n}.json").read_text()) for n in (0, 1))
    assert second["training_loss"] < first["training_loss"]
    assert not model._local_relations._bias.any()
