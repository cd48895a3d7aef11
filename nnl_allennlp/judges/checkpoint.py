"""Reads a classifier's files, and refuses those that would give wrong verdicts."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple

import torch
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer

from nnl_allennlp.errors import InputError
from nnl_allennlp.proving.judge import Verdict

_LABEL_NAMES = {
    "entailment": ("entailment", "entails", "entailed", "supports"),
    "contradiction": ("contradiction", "contradicts", "refutes"),
    "neutral": ("neutral", "not_entailment", "non_entailment", "not_enough_info"),
}
_USUAL_WINDOW = 512
_UNSTATED = 10**6  # a tokenizer with no limit of its own states a huge one


class Checkpoint(NamedTuple):
    model: Any
    tokenizer: Any
    columns: torch.Tensor  # (the model's labels, 3): which of a verdict's fields each label is
    revision: str | None  # the hub's commit, or None for a folder

    @property
    def window(self) -> int:
        """The most tokens that the model reads. XLNet, for one, states -1 for no limit."""
        # RoBERTa counts two positions that hold no token.
        positions = (getattr(self.model.config, "max_position_embeddings", None) or 0) - 2
        limits = (self.tokenizer.model_max_length, positions)
        return min((limit for limit in limits if 0 < limit < _UNSTATED), default=_USUAL_WINDOW)

    @property
    def can_pad(self) -> bool:
        """Whether padding after a row leaves its verdict as it is."""
        padding = self.tokenizer.pad_token_id
        is_shared = padding is not None and padding == self.model.config.pad_token_id
        return is_shared and self.tokenizer.padding_side == "right"


def read_checkpoint(name: str, revision: str | None, may_download: bool) -> Checkpoint:
    """Files that are missing raise `OSError`, and those that are unfit raise `InputError`."""
    source = {
        "revision": revision,
        "local_files_only": not may_download,
        "trust_remote_code": False,
    }
    config = _read_config(name, source)
    columns = _label_columns(name, config.id2label)
    model, tokenizer = _read_model(name, source), _read_tokenizer(name, source)
    return Checkpoint(model, tokenizer, columns, getattr(config, "_commit_hash", None))


def _read_config(name: str, source: Mapping[str, Any]) -> Any:
    try:
        return AutoConfig.from_pretrained(name, **source)
    except ValueError as error:
        raise InputError(
            f"The judge {name!r} is no model that transformers itself defines, and a model's "
            f"own code is never run. Choose another judge. ({_first_line(error)})"
        ) from None


def _read_model(name: str, source: Mapping[str, Any]) -> Any:
    try:
        with warnings.catch_warnings():  # of torch.jit inside transformers: nothing to act on
            warnings.simplefilter("ignore", FutureWarning)
            model, report = AutoModelForSequenceClassification.from_pretrained(
                name, output_loading_info=True, **source
            )
    except OSError as error:
        if str(error).startswith("Unable to load weights"):  # a .bin file that torch cannot read
            raise _damaged(name, "weights", error) from None
        raise
    except Exception as error:  # each format of weights has errors of its own
        raise _damaged(name, "weights", error) from None
    if missing := sorted(report["missing_keys"]):
        raise InputError(
            f"The judge {name!r} has no weights for {', '.join(missing[:3])}, so its verdicts "
            "would be random. Choose a checkpoint that was saved with its trained classifier."
        )
    return model


def _read_tokenizer(name: str, source: Mapping[str, Any]) -> Any:
    try:
        return AutoTokenizer.from_pretrained(name, **source)
    except TypeError:  # how transformers meets a missing vocabulary
        raise OSError("Its tokenizer's files are missing.") from None
    except OSError:
        raise
    except Exception as error:  # the tokenizers library raises plain exceptions
        raise _damaged(name, "tokenizer", error) from None


def _damaged(name: str, part: str, error: Exception) -> InputError:
    return InputError(
        f"The {part} of the judge {name!r} cannot be read: a file is cut short, damaged or made "
        f"for another model ({_first_line(error)}). Save the judge again or, if it was downloaded, "
        "delete its folder in Hugging Face's cache (~/.cache/huggingface/hub) and run `nnl setup`."
    )


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0] or type(error).__name__


def _label_columns(name: str, labels: Mapping[int, str]) -> torch.Tensor:
    keys = [labels[i].lower().replace("-", "_").replace(" ", "_") for i in range(len(labels))]
    columns = torch.tensor([[key in _LABEL_NAMES[f] for f in Verdict._fields] for key in keys])
    if len(keys) < 2 or not columns.any(1).all() or not columns[:, 0].any():
        raise InputError(
            f"The judge {name!r} is no NLI model: its labels are {', '.join(labels.values())}. "
            "Choose a model trained on NLI or, if this is one, set `id2label` in its config.json "
            "to entailment, neutral and contradiction, in the model's order."
        )
    return columns.float()
