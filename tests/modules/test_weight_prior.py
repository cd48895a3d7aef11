from types import SimpleNamespace

import torch
from torch.testing import assert_close

from nnl_allennlp.modules.weight_prior import WeightPrior


def test_the_penalty_falls_with_the_pairs_of_the_first_epoch():
    model = torch.nn.Linear(2, 2)
    trainer, counted = SimpleNamespace(model=model), WeightPrior("", {})
    for epoch, training in [(0, True), (0, True), (0, False), (1, True)]:
        counted.on_batch(trainer, [{"label": torch.zeros(5000)}], [], {}, epoch, 1, training)
    recovered = WeightPrior("", {"weight": 3000})
    recovered.load_state_dict(counted.state_dict())
    recovered.on_start(trainer)
    model(torch.zeros(2)).sum().backward()
    assert_close(model.weight.grad, 2 * 3 / 10 * model.weight.detach())
    assert model.bias.grad.tolist() == [1, 1]
