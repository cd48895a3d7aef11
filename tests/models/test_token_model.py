"""The slips of a model that is written outside the package get plain messages."""

import pytest
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.nn.util import get_text_field_mask

import nnl_allennlp.plugin  # noqa: F401
from nnl_allennlp.dataset_readers.pairs import PairsReader
from nnl_allennlp.errors import NnlError
from nnl_allennlp.models.pair_model import PairModel
from nnl_allennlp.models.token_model import TokenModel
from nnl_allennlp.models.token_proofs import TokenSteps
from nnl_allennlp.modules.aggregators import MemoryAggregator
from nnl_allennlp.predictors.pairs import PairPredictor

PAIR = "No animals sleep", "No cats sleep"
SAME, NARROWER = torch.eye(7)[[0, 2]]


class Fixed(TokenModel):
    def __init__(self, local, aggregator=None):
        super().__init__(Vocabulary(), aggregator)
        self.local = local

    def forward(self, premise, hypothesis, signatures, metadata):
        mask = get_text_field_mask(hypothesis)
        steps = TokenSteps(self.local, signatures, mask, torch.eye(3)[None], torch.zeros(1, 3, 4))
        return self.prove(steps, metadata)


def answer(model):
    return model.forward_on_instance(PairsReader().text_to_instance(*PAIR))["prediction"]


def test_local_relations_are_projected_and_joined():
    found = answer(Fixed(torch.stack([SAME, NARROWER, SAME])[None]))
    assert found["label_probs"] == {"entailment": 1, "contradiction": 0, "neutral": 0}
    assert found["proof"][1]["projected"] == "forward_entailment"


@pytest.mark.parametrize("logit", [-1.0, 2.0])
def test_logits_in_place_of_local_relations(logit):
    with pytest.raises(ConfigurationError, match="local relations.*not logits"):
        answer(Fixed(torch.full((1, 3, 7), logit)))


def test_logits_in_place_of_label_probabilities():
    with pytest.raises(ConfigurationError, match="label_probs.*not logits"):
        PairModel(Vocabulary()).classify(torch.tensor([[2.0, 1.0, 0.5]]), [{}])


def test_a_wrong_context_dim():
    with pytest.raises(ConfigurationError, match="context_dim is 9.*Set context_dim to 4"):
        answer(Fixed(SAME.expand(1, 3, 7), MemoryAggregator(9)))


def test_a_model_with_no_prediction():
    class Bare(Model):
        def forward(self, **fields):
            return {"scores": torch.zeros(1, 3)}

    model = Bare(Vocabulary())
    model.layer = torch.nn.Linear(1, 1)
    with pytest.raises(NnlError, match="Bare gives no 'prediction'.*PairModel"):
        PairPredictor(model, PairsReader()).predict(*PAIR)
