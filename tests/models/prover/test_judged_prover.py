import json
import sys
import tarfile
from collections import Counter
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params

import nnl_allennlp.plugin  # noqa: F401
from nnl_allennlp.judges import registry
from nnl_allennlp.judges.registry import CrossEncoderJudge, Judge
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.predictors.loading import load_predictor
from nnl_allennlp.proving.judge import Verdict

ROOT = Path(__file__).parents[3]
PAIR = "The cook baked the {} at dawn.", "There is no doubt that someone sold the {}."
ASKED = Counter()


@Judge.register("contrary", exist_ok=True)
class Contrary(Judge):
    """Calls everything a contradiction."""

    def judge(self, pairs):
        ASKED.update(pairs)
        return [Verdict(0.01, 0.98, 0.01)] * len(pairs)


def train(folder, judge, label, **overrides):
    rows = [
        {"premise": PAIR[0].format(food), "hypothesis": PAIR[1].format(food), "label": label}
        for food in ("bread", "cake", "pie", "tart")
    ]
    (folder / "pairs.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    shipped = Params.from_file(ROOT / "training_configs/prover_judge.jsonnet")["model"]["judge"]
    overrides = {"train_data_path": str(folder / "pairs.jsonl"), **overrides}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        params = Params.from_file("fixtures/prover/tiny.jsonnet", overrides)
        params["model"]["judge"] = {**shipped.as_dict(), **judge} if "type" not in judge else judge
        params["model"]["feature_slots"] = 64
        del params["dataset_reader"]["generated"]
        train_model(params, folder / "run")
    return folder / "run/model.tar.gz"


@pytest.mark.parametrize("label", ["contradiction", "neutral"])
def test_the_labels_teach_how_far_to_trust_the_judge_which_is_asked_once(tmp_path, label):
    ASKED.clear()
    lazily = {"data_loader.max_instances_in_memory": 64, "trainer.num_epochs": 6}
    archive = train(tmp_path, {"type": "contrary"}, label, **lazily)
    assert set(ASKED.values()) == {1}
    answer = load_predictor(str(archive)).predict(*(text.format("bun") for text in PAIR))
    assert (answer["label"], check_prediction(answer)) == (label, [])
    if label == "contradiction":
        [step] = [step for step in answer["proof"] if step["source"] == "judge"]
        assert answer["status"] == "likely" and tuple(step["asked"]) in ASKED


def test_an_archive_names_its_judge_and_holds_none_of_its_weights(tmp_path, tiny_judge):
    folder = str(tiny_judge())
    archive = train(tmp_path, {"model_name": folder}, "entailment", **{"trainer.num_epochs": 1})
    record = {"name": folder, "revision": None}
    with tarfile.open(archive) as files:
        weights = torch.load(files.extractfile("weights.th"))
    assert [name for name in weights if "judge" in name or "bert" in name] == ["_judge.utf8"]
    assert json.loads(bytes(weights["_judge.utf8"].byte().tolist())) == record
    answer = load_predictor(str(archive)).predict("No animals sleep.", "No cats sleep.")
    assert (answer["label"], answer["status"]) == ("entailment", "proved")


@pytest.mark.parametrize(
    "keys, revision", [({}, "a1"), ({"revision": "b2"}, "b2"), ({"model_name": "other"}, None)]
)
def test_the_recorded_revision_is_loaded_unless_the_config_differs(monkeypatch, keys, revision):
    class Loaded:
        def __init__(self, name, cuda_device, revision, precision):
            self.revision = revision

    monkeypatch.setattr(registry, "load_judge", Loaded)
    judge = CrossEncoderJudge(**{"model_name": "mine", **keys})
    judge.restore({"name": "mine", "revision": "a1"})
    assert judge.record()["revision"] == revision


@pytest.mark.slow
@pytest.mark.skipif(sys.version_info < (3, 11), reason="the judge needs current libraries")
def test_the_stored_archive_answers_as_when_it_was_made():
    expected = json.loads((ROOT / "fixtures/prover/stored_judge_answers.json").read_text())
    expected[-1]["sources"] = ["judge", "lexicon"]  # like the scorer, it asks about a doubtful rule
    requests = [{side: row[side] for side in ("premise", "hypothesis")} for row in expected]
    predictor = load_predictor(ROOT / "fixtures/prover/stored_judge.tar.gz")
    for row, answer in zip(expected, predictor.predict_batch_json(requests), strict=True):
        assert (answer["label"], answer["status"]) == (row["label"], row["status"])
        assert answer["label_probs"] == pytest.approx(row["label_probs"], abs=0.05)
        assert [step["source"] for step in answer["proof"]] == row["sources"]
        assert check_prediction(answer) == []
