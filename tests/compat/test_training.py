"""Every scheduler and optimizer trains a shipped model, and recovers to the same weights."""

import copy

import pytest
import torch
from allennlp.common import Params
from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.models import Model, load_archive
from allennlp.training import Trainer
from allennlp.training.learning_rate_schedulers import LearningRateScheduler
from allennlp.training.momentum_schedulers import MomentumScheduler
from allennlp.training.optimizers import Optimizer

STEPS = {"num_warmup_steps": 1, "num_training_steps": 4}
SCHEDULERS = {
    "combined": {"schedulers": [[1, {"type": "constant"}], [2, {"type": "exponential"}]]},
    "constant_with_warmup": {"num_warmup_steps": 1},
    "cosine": {"t_initial": 4},
    "cosine_hard_restarts_with_warmup": STEPS,
    "cosine_with_warmup": STEPS,
    "linear_with_warmup": {"warmup_steps": 1},
    "multi_step": {"milestones": [1, 2]},
    "noam": {"model_size": 8, "warmup_steps": 2},
    "reduce_on_plateau": {"patience": 0, "threshold": 0.99, "verbose": True},
    "step": {"step_size": 1},
}
SPARSE = {
    "optimizers": {"default": {"type": "adam"}, "words": {"type": "sparse_adam"}},
    "parameter_groups": [[["_offsets"], {"optimizer_name": "words"}]],
}
OPTIMIZERS = {"multi": SPARSE, "sgd": {"lr": 0.1, "momentum": 0.9}}

SETTINGS = {
    **{
        name: {"learning_rate_scheduler": {"type": name, **SCHEDULERS.get(name, {})}}
        for name in LearningRateScheduler.list_available()
    },
    **{
        name: {"optimizer": {"type": name, **OPTIMIZERS.get(name, {})}}
        for name in Optimizer.list_available()
        if name != "sparse_adam"  # which takes no dense gradient, so it is tried within `multi`
    },
    **{
        name: {
            "optimizer": {"type": "sgd", **OPTIMIZERS["sgd"]},
            "momentum_scheduler": {"type": name, "cool_down": 1, "warm_up": 2},
        }
        for name in MomentumScheduler.list_available()
    },
    "moving_average": {"moving_average": {"type": "exponential"}},
}


class Interrupted(Exception):
    pass


@pytest.fixture(scope="module")
def train(train_tiny):
    run = train_tiny("nnl_esim")
    archive = load_archive(run.archive)
    config = archive.config.as_dict(quiet=True)
    loader = SimpleDataLoader(list(archive.dataset_reader.read(run.data)), batch_size=4)
    for instance in loader.instances:
        archive.dataset_reader.apply_token_indexers(instance)
    loader.index_with(archive.model.vocab)

    def train(settings, folder, stop_after=None):
        folder.mkdir(exist_ok=True)
        torch.manual_seed(0)
        model = Model.from_params(Params(copy.deepcopy(config["model"])), vocab=archive.model.vocab)
        for module in model.modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = 0
        trainer = Trainer.from_params(
            Params(copy.deepcopy({**config["trainer"], "num_epochs": 3, **settings})),
            model=model,
            serialization_dir=str(folder),
            data_loader=loader,
            validation_data_loader=loader,
        )
        train_epoch = trainer._train_epoch

        def train_epoch_or_stop(epoch):
            if epoch == stop_after:
                raise Interrupted
            return train_epoch(epoch)

        trainer._train_epoch = train_epoch_or_stop
        trainer.train()
        return torch.load(folder / "model_state_e3_b0.th")

    return train


@pytest.mark.parametrize("name", SETTINGS)
def test_it_trains_and_recovers(train, tmp_path, name):
    expected = train(SETTINGS[name], tmp_path / "whole")
    with pytest.raises(Interrupted):
        train(SETTINGS[name], tmp_path / "cut", stop_after=1)
    before = torch.load(tmp_path / "cut" / "model_state_e1_b0.th")
    assert any(not torch.equal(before[key], expected[key]) for key in expected)
    torch.testing.assert_close(train(SETTINGS[name], tmp_path / "cut"), expected)
