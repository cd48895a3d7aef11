"""What all the models share: the archive's format version and its record of the pipeline."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

import json
import logging
from inspect import signature
from typing import Any, Optional

import torch
from allennlp.common import Params
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.nn import InitializerApplicator

from nnl_allennlp import __version__
from nnl_allennlp.errors import InputError, MissingResourceError
from nnl_allennlp.language.parsing.parser import DEFAULT_PIPELINE, pipeline_version
from nnl_allennlp.models.fine_tuning import start_from_archive
from nnl_allennlp.modules.stored import Stored, StoredText, decode_text

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1  # raise it, with a migration, when this release would misread older weights


class BaseModel(Model):
    """A model whose weights say what made them, and which checks that when they are loaded.

    `pipeline` is the spaCy pipeline that the reader parses with, or None if it parses nothing.
    """

    default_predictor = "nnl"

    def __init__(
        self, vocab: Vocabulary, pipeline: Optional[str] = DEFAULT_PIPELINE, **kwargs: Any
    ) -> None:
        super().__init__(vocab, **kwargs)
        self._installed_pipeline = _installed_version(pipeline)
        self._record = StoredText(self._record_of_this_run())

    @classmethod
    def from_params(cls, params: Params, *args: Any, **extras: Any) -> Any:
        """Gives every model two more keys, both of which AllenNLP drops when it loads an archive.

        `pretrained_file` is an archive to start from. `initializer` applies after that, or after
        the constructor unless the constructor takes it.
        """
        if not isinstance(params, Params):
            return super().from_params(params, *args, **extras)
        archive = params.pop("pretrained_file") if "pretrained_file" in params else None
        initializer = None
        if "initializer" in params and (
            archive or "initializer" not in signature(cls.__init__).parameters
        ):
            initializer = InitializerApplicator.from_params(params.pop("initializer"))
        if archive:
            model: Any = start_from_archive(archive, params, extras["vocab"])
            model.serialization_dir = extras.get("serialization_dir")
            model.ddp_accelerator = extras.get("ddp_accelerator")
            model._record.store(model._record_of_this_run())
        else:
            model = super().from_params(params, *args, **extras)
        if initializer:
            initializer(model)
        return model

    def _record_of_this_run(self) -> str:
        pipeline = self._installed_pipeline
        return json.dumps({"format": FORMAT_VERSION, "package": __version__, "pipeline": pipeline})

    @property
    def record(self) -> dict[str, Any]:
        """The `format` version, `package` release and spaCy `pipeline` of the training run."""
        return json.loads(self._record.text)

    @property
    def _ddp_params_and_buffers_to_ignore(self) -> list[str]:
        # torch would otherwise send these constants, word vectors included, before every batch.
        return [
            name
            for prefix, module in self.named_modules()
            if isinstance(module, Stored)
            for name, _ in module.named_buffers(prefix, recurse=False)
        ]

    def state_dict(self, *args: Any, **kwargs: Any) -> Any:
        # `allennlp diff` takes only floats. Loading turns a transformer's positions back again.
        weights = super().state_dict(*args, **kwargs)
        for name, value in weights.items():
            if getattr(value, "dtype", None) in (torch.int64, torch.uint8, torch.bool):
                weights[name] = value.double()
        return weights

    def _load_from_state_dict(
        self, state_dict: dict[str, Any], prefix: str, *args: Any, **kwargs: Any
    ) -> None:
        # First of all, since another format would fail later with a list of mismatched keys.
        record = state_dict.get(f"{prefix}_record.utf8")
        if record is not None:
            self._check(json.loads(decode_text(record)))
        super()._load_from_state_dict(state_dict, prefix, *args, **kwargs)

    def _check(self, record: dict[str, Any]) -> None:
        if record["format"] != FORMAT_VERSION:
            raise InputError(
                f"This archive has format {record['format']}, and nnl_allennlp {__version__} "
                f"reads format {FORMAT_VERSION}. Install nnl_allennlp {record['package']}, "
                "which wrote it, or train again."
            )
        trained, installed = record["pipeline"], self._installed_pipeline
        if trained and installed and trained != installed:
            logger.warning(
                "This archive was trained with the spaCy pipeline %s, and %s is in use. Parses, "
                "and so some answers, may differ. Install %s for the same results.",
                trained,
                installed,
                trained,
            )


def _installed_version(pipeline: str | None) -> str | None:
    try:
        return pipeline_version(pipeline) if pipeline else None
    except MissingResourceError:  # the reader says so, if there is anything to parse
        return None
