import json
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from transformers import BertConfig, BertModel, BertTokenizerFast

from nnl_allennlp.models.cross_encoder import join_wordpieces
from nnl_allennlp.predictors.loading import load_predictor


def pieces(rows):
    ids = torch.tensor(rows)
    return {"token_ids": ids, "wordpiece_mask": ids > 0}


def test_joining_closes_the_gap_of_padding():
    joined = join_wordpieces(
        pieces([[1, 5, 2, 0], [1, 6, 7, 2]]), pieces([[1, 8, 9, 2], [1, 8, 2, 0]])
    )
    assert joined["token_ids"].tolist() == [[1, 5, 2, 8, 9, 2], [1, 6, 7, 2, 8, 2]]
    assert joined["type_ids"].tolist() == [[0, 0, 0, 1, 1, 1], [0, 0, 0, 0, 1, 1]]
    assert joined["mask"].all()


def test_the_bert_config_trains_and_predicts_with_a_tiny_bert(tmp_path):
    words = [line.split()[0] for line in Path("fixtures/feng/vectors.txt").read_text().splitlines()]
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "b", "1", "2", *words]
    (tmp_path / "vocab.txt").write_text("\n".join(words))
    bert = str(tmp_path / "bert")
    BertTokenizerFast(str(tmp_path / "vocab.txt")).save_pretrained(bert)
    BertModel(BertConfig(len(words), 8, 1, 1, 8, initializer_range=1.0)).save_pretrained(bert)
    config = json.dumps(Params.from_file("training_configs/bert.jsonnet").as_dict(quiet=True))
    config = json.loads(config.replace("google-bert/bert-base-uncased", bert))
    config["train_data_path"] = "fixtures/feng/pairs.tsv"
    train_model(Params(config), tmp_path / "run")

    predictor = load_predictor(tmp_path / "run")
    short = {"premise": "No cats sleep.", "hypothesis": "No animals sleep."}
    long = {"premise": "A tall man eats an apple in the garden.", "hypothesis": "Dogs"}
    first, second = (row["label_probs"] for row in predictor.predict_batch_json([short, long]))
    assert predictor.predict_json(short)["label_probs"] == pytest.approx(first, abs=1e-4)
    assert first != pytest.approx(second, abs=1e-3)
