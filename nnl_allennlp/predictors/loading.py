"""From an archive to a predictor, in one call."""

from __future__ import annotations

import os
import tarfile
import zlib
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
    from allennlp.models.archival import load_archive

    from nnl_allennlp.predictors.pairs import PairPredictor

    import_plugins()  # the archive may use the user's own components
    check_for_gpu(cuda_device)
    try:
        loaded = load_archive(path, cuda_device=cuda_device, overrides=overrides)
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise InputError(
            f"{path}: not a model archive ({error}); give the model.tar.gz of a training run"
        ) from error
    return PairPredictor(loaded.model, loaded.validation_dataset_reader)
