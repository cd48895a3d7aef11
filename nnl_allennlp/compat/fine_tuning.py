"""Spells out a `from_archive` model before `train` saves the config, which the archive then holds.

Left as it is, the new archive would name its parent in place of a model.
"""

import json
import tarfile
from os import PathLike
from pathlib import Path
from typing import Any

from allennlp.common import Params
from allennlp.common.file_utils import cached_path
from allennlp.common.params import remove_keys_from_params
from allennlp.models import Model
from allennlp.models.archival import CONFIG_NAME
from allennlp.training import util as training_util

from nnl_allennlp.errors import InputError
from nnl_allennlp.models.base import BaseModel

_create_serialization_dir = training_util.create_serialization_dir


def _spell_out_and_create_dir(
    params: Params, serialization_dir: str | PathLike[str], recover: bool, force: bool
) -> None:
    model = params.params.get("model")
    if isinstance(model, dict) and model.get("type") == "from_archive" and "archive_file" in model:
        changes = {key: model[key] for key in model if key not in ("type", "archive_file")}
        archive = str(model["archive_file"])
        if parent := _our_model_config(archive):
            if force and Path(archive).resolve().is_relative_to(Path(serialization_dir).resolve()):
                raise InputError(
                    f"--force would delete {archive}, the archive to fine-tune; "
                    "give -s another folder"
                )
            params["model"] = {**parent, **changes, "pretrained_file": archive}
    _create_serialization_dir(params, serialization_dir, recover, force)


def _our_model_config(archive: str) -> dict[str, Any] | None:
    """The `model` of the archive's config, less what its weights replace. None if not ours."""
    try:
        path = Path(cached_path(archive))
        if path.is_dir():
            config = json.loads((path / CONFIG_NAME).read_bytes())
        else:
            with tarfile.open(path) as tar:
                config = json.load(tar.extractfile(CONFIG_NAME))  # type: ignore[arg-type]
        model = Params(config)["model"]
    except (OSError, EOFError, KeyError, ValueError, tarfile.TarError) as error:
        raise InputError(
            f"Cannot fine-tune {archive}: {error}; "
            "set `archive_file` to the model.tar.gz of a training run"
        ) from error
    if isinstance(model, str) or not issubclass(
        Model.resolve_class_name(model["type"])[0], BaseModel
    ):
        return None
    remove_keys_from_params(model)
    return model.as_dict(quiet=True)


def apply() -> None:
    training_util.create_serialization_dir = _spell_out_and_create_dir
