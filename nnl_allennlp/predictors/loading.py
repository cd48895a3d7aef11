"""From an archive to a predictor, in one call."""

from __future__ import annotations

import gzip
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any

from nnl_allennlp.errors import InputError

if TYPE_CHECKING:
    from nnl_allennlp.predictors.pairs import PairPredictor


def load_predictor(
    archive: str | os.PathLike[str], cuda_device: int = -1, overrides: str | dict[str, Any] = ""
) -> PairPredictor:
    """Loads a `model.tar.gz`, its URL or a training folder. An archive can run code: trust it."""
    path = os.path.expanduser(archive)
    if "://" not in path and not os.path.exists(path):
        raise InputError(f"{path}: no such archive; `allennlp train` writes it as model.tar.gz")
    if os.path.isfile(packed := os.path.join(path, "model.tar.gz")):
        path = packed

    import nnl_allennlp.plugin  # noqa: F401, I001 (first, as it checks the installation)
    from allennlp.common.checks import check_for_gpu
    from allennlp.common.plugins import import_plugins
    from allennlp.models.archival import get_weights_path, load_archive

    from nnl_allennlp.predictors.pairs import PairPredictor

    import_plugins()  # the archive may use the user's own components
    check_for_gpu(cuda_device)
    with _unpacked(path) as folder:
        weights = get_weights_path(folder)
        _check_parts(path, folder, weights)
        try:
            loaded = load_archive(folder, cuda_device=cuda_device, overrides=overrides)
        except Exception as error:
            _check_weights_load(path, weights)
            if re.match(r"Error(\(s\) in)? loading state.dict", str(error)):
                raise InputError(
                    f"{path}: its weights do not fit its config ({str(error)[:300]}); "
                    "undo any change to the config, and any override"
                ) from error
            raise
    return PairPredictor(loaded.model, loaded.validation_dataset_reader)


@contextmanager
def _unpacked(path: str) -> Iterator[str]:
    from allennlp.common.file_utils import cached_path
    from allennlp.models.archival import extracted_archive

    local = str(cached_path(path))
    opened = nullcontext(local) if os.path.isdir(local) else extracted_archive(local)
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(opened)
        except (tarfile.TarError, EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise _not_an_archive(path, error) from error
        yield folder


def _check_parts(path: str, folder: str, weights: str) -> None:
    for name, part in (
        ("config.json", os.path.join(folder, "config.json")),
        ("weights.th", weights),
        ("vocabulary", os.path.join(folder, "vocabulary")),
    ):
        if not os.path.exists(part):
            raise _not_an_archive(path, f"it has no {name}")
    # torch ignores the checksums, and would answer with whatever numbers it finds.
    try:
        if zipfile.is_zipfile(weights):
            with zipfile.ZipFile(weights) as parts:
                if parts.testzip():
                    raise _damaged(path, weights)
    except zipfile.BadZipFile as error:
        raise _damaged(path, weights) from error


def _check_weights_load(path: str, weights: str) -> None:
    import torch

    try:
        torch.load(weights, map_location="cpu")
    except Exception as error:  # torch has no one error for this
        raise _damaged(path, weights) from error


def _not_an_archive(path: str, cause: object) -> InputError:
    return InputError(
        f"{path}: not a model archive ({cause}); give the model.tar.gz of a training run"
    )


def _damaged(path: str, weights: str) -> InputError:
    return InputError(
        f"{path}: its {os.path.basename(weights)} is damaged; copy the archive again, or train anew"
    )
