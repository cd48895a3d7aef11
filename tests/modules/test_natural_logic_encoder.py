import itertools
import json

import pytest
import torch
from allennlp.commands.train import train_model_from_file
from allennlp.common.checks import ConfigurationError
from torch.testing import assert_close

from nnl_allennlp.modules.aggregators import MemoryAggregator, TreeAggregator
from nnl_allennlp.modules.natural_logic_encoder import NaturalLogicEncoder

CONFIG = """{
  dataset_reader: { type: 'text_classification_json', tokenizer: 'whitespace' },
  train_data_path: %s,
  model: {
    type: 'basic_classifier',
    text_field_embedder: { token_embedders: { tokens: { type: 'embedding', embedding_dim: 16 } } },
    seq2vec_encoder: { type: 'natural_logic', input_dim: 16, aggregator: %s },
  },
  data_loader: { batch_size: 64 },
  trainer: {
    optimizer: { type: 'adam', lr: 0.1 }, num_epochs: 20, cuda_device: -1, checkpointer: null,
  },
}"""


@pytest.mark.parametrize(
    "aggregator", ["{ type: 'sequential' }", "{ type: 'memory', context_dim: 16 }"]
)
def test_it_learns_inside_the_stock_classifier(tmp_path, aggregator):
    rows = [
        {"text": " ".join(words), "label": str("not" in words)}
        for length in (1, 2, 3)
        for words in itertools.product(["not", "very", "good"], repeat=length)
    ]
    data, config = tmp_path / "data.jsonl", tmp_path / "config.jsonnet"
    data.write_text("".join(json.dumps(row) + "\n" for row in rows))
    config.write_text(CONFIG % (json.dumps(str(data)), aggregator))
    train_model_from_file(config, tmp_path / "run")
    assert json.loads((tmp_path / "run/metrics.json").read_text())["training_accuracy"] == 1


def test_padding_and_a_missing_mask_change_nothing():
    torch.manual_seed(0)
    encoder, tokens = NaturalLogicEncoder(4, MemoryAggregator(4)), torch.randn(1, 5, 4)
    assert (encoder.get_input_dim(), encoder.get_output_dim()) == (4, 7)
    assert_close(encoder(tokens, torch.arange(5)[None] < 3), encoder(tokens[:, :3]))


def test_bad_settings_are_refused():
    with pytest.raises(ConfigurationError, match="no trees"):
        NaturalLogicEncoder(4, TreeAggregator())
    with pytest.raises(ConfigurationError, match="context_dim"):
        NaturalLogicEncoder(4, MemoryAggregator(5))
