import itertools
import json

import pytest
import torch
from allennlp.commands.train import train_model_from_file
from allennlp.common.checks import ConfigurationError
from torch.testing import assert_close

from nnl_allennlp.language.parsing.trees import parse_brackets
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


def test_a_tree_is_an_argument_or_the_last_columns():
    torch.manual_seed(0)
    aggregator = MemoryAggregator(4, order=TreeAggregator())
    plain = NaturalLogicEncoder(4, aggregator, equivalence_bias=0)
    wide = NaturalLogicEncoder(9, aggregator, tree_in_input=True)
    wide.load_state_dict(plain.state_dict())
    tokens = 5 * torch.randn(1, 3, 4).expand(2, -1, -1)
    trees = torch.tensor([parse_brackets(text)[1].table() for text in ("(a b) c", "a (b c)")])
    columns = torch.nn.functional.pad(trees, (0, 0, 0, 1)).float()
    scores = plain(tokens, tree=trees)
    assert_close(wide(torch.cat([tokens, columns], dim=-1)), scores)
    assert not torch.allclose(scores[0], scores[1], atol=1e-4)


def test_bad_settings_are_refused():
    with pytest.raises(ConfigurationError, match="no trees"):
        NaturalLogicEncoder(4, TreeAggregator())(torch.ones(1, 2, 4))
    with pytest.raises(ConfigurationError, match="are no tree"):
        NaturalLogicEncoder(9, TreeAggregator(), tree_in_input=True)(torch.ones(1, 2, 9))
    with pytest.raises(ConfigurationError, match="context_dim"):
        NaturalLogicEncoder(4, MemoryAggregator(5))
