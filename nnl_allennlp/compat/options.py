"""Options and inputs that AllenNLP's commands accept, and then ignore or fail on."""

import argparse
import sys
from typing import Any

from allennlp.commands import build_vocab, count_instances, diff, evaluate, find_learning_rate
from allennlp.common import Params
from allennlp.data import DataLoader
from allennlp.nn.util import read_state_dict
from allennlp.training import util as training_util

from nnl_allennlp.modules.stored import as_floats

_data_loaders_from_params = training_util.data_loaders_from_params


class _LoaderWithBatchSize:
    """`evaluate --batch-size` sets the loader's `batch_size`, which a `batch_sampler` excludes."""

    @staticmethod
    def from_params(params: Params, **extras: Any) -> DataLoader:
        if params.get("batch_size", None) and (sampler := params.get("batch_sampler", None)):
            if "batch_size" in sampler:
                sampler["batch_size"] = params.pop("batch_size")
            else:
                del params["batch_sampler"]
        return DataLoader.from_params(params, **extras)


class _ParamsWithOverrides:
    """`build-vocab` and `count-instances` drop `-o`, which gives a shipped config its paths.

    Plugins load after a command's function is bound, so the option is read here a second time.
    """

    @staticmethod
    def from_file(path: str) -> Params:
        if sys.argv[1:2] not in (["build-vocab"], ["count-instances"]):
            return Params.from_file(path)
        parser = argparse.ArgumentParser(add_help=False)
        parser.add_argument("-o", "--overrides", default="")
        return Params.from_file(path, parser.parse_known_args()[0].overrides)


def _read_as_floats(*args: Any, **kwargs: Any) -> dict[str, Any]:
    """`diff` fails on the integers of older weights. Its own command loads no plugin."""
    weights = read_state_dict(*args, **kwargs)
    return {name: w if w.is_floating_point() else as_floats(w) for name, w in weights.items()}


def _loaders_of_given_paths(params: Params, *args: Any, **kwargs: Any) -> dict[str, DataLoader]:
    """A null path means no such data, as it does to `train` on one process."""
    for key in ("validation_data_path", "test_data_path"):
        if params.params.get(key) is None:
            params.params.pop(key, None)
    return _data_loaders_from_params(params, *args, **kwargs)


def apply() -> None:
    training_util.data_loaders_from_params = _loaders_of_given_paths
    find_learning_rate.data_loaders_from_params = _loaders_of_given_paths
    diff.read_state_dict = _read_as_floats
    evaluate.DataLoader = _LoaderWithBatchSize  # type: ignore[assignment, misc]
    build_vocab.Params = count_instances.Params = _ParamsWithOverrides  # type: ignore[assignment, misc]
