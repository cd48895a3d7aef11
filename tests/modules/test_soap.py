import copy

import torch

from nnl_allennlp.modules.soap import Soap


def descend(make, steps, start=None, state=None):
    """Regression on correlated inputs: a narrow valley across the axes, where Adam is slow."""
    torch.manual_seed(0)
    mixing = torch.linalg.qr(torch.randn(6, 6))[0] * torch.logspace(-1, 1, 6)
    target = torch.randn(4, 3, 6)
    weights = torch.nn.Parameter(torch.zeros(4, 3, 6) if start is None else start.clone())
    optimizer = make(weights)
    if state:
        optimizer.load_state_dict(copy.deepcopy(state))
    batches = torch.randn(200, 6, 8)
    first = state["state"][0]["step"] if state else 0
    for batch in batches[first : first + steps]:
        optimizer.zero_grad()
        loss = ((weights - target) @ mixing @ batch).square().sum()
        loss.backward()
        optimizer.step()
    return loss.item(), weights.detach(), optimizer.state_dict()


def soap(**settings):
    return lambda weights: Soap([("weights", weights)], lr=0.05, **settings)


def adam(weight_decay):
    return lambda weights: torch.optim.AdamW([weights], 0.05, (0.9, 0.99), 1e-8, weight_decay)


def test_without_bases_it_is_adamw():
    ours = descend(soap(max_axis=0, weight_decay=0.1), 30)[1]
    torch.testing.assert_close(ours, descend(adam(0.1), 30)[1])


def test_it_follows_a_slanted_valley_faster_than_adam():
    assert descend(soap(refresh=5), 200)[0] < descend(adam(0), 200)[0] / 2


def test_a_saved_state_resumes_exactly():
    _, weights, state = descend(soap(), 25)
    torch.testing.assert_close(descend(soap(), 25, weights, state)[1], descend(soap(), 50)[1])
