"""Options that AllenNLP's commands accept, and then ignore or fail on."""

import argparse
import sys
from typing import Any

from allennlp.commands import build_vocab, count_instances, evaluate
from allennlp.common import Params
from allennlp.data import DataLoader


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


def apply() -> None:
    evaluate.DataLoader = _LoaderWithBatchSize  # type: ignore[assignment, misc]
    build_vocab.Params = count_instances.Params = _ParamsWithOverrides  # type: ignore[assignment, misc]
