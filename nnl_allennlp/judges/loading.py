"""Finds a judge by name or in a folder. It needs transformers, and not AllenNLP."""

from __future__ import annotations

import os
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from nnl_allennlp.errors import MissingResourceError

if TYPE_CHECKING:
    from nnl_allennlp.judges.classifier import NliClassifier

DEFAULT_JUDGE = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
SMALL_JUDGE = "cross-encoder/nli-deberta-v3-xsmall"
# The commits that the scorer's weights were fitted to.
REVISIONS = {
    DEFAULT_JUDGE: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    SMALL_JUDGE: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
}
WITHOUT_JUDGE = "The rules work without one: pass `--judge none`, or `judge=None` in Python."
OLD_STACK = (
    "A pretrained judge needs Python 3.11 or later: the transformers that AllenNLP pins on "
    f"Python 3.10 cannot read safetensors weights. {WITHOUT_JUDGE}"
)

_ALIASES = {"default": DEFAULT_JUDGE, "small": SMALL_JUDGE}


def load_judge(
    name: str | os.PathLike[str] = DEFAULT_JUDGE,
    cuda_device: int = -1,
    *,
    revision: str | None = None,
    precision: str = "auto",
) -> NliClassifier:
    """An NLI classifier from a folder, from Hugging Face's cache, or else from its hub.

    `name` may also be `default` or `small`, whose revisions are pinned. `precision` is `float32`,
    `bfloat16`, or `auto` for bfloat16 where the device has it.
    """
    name = judge_name(name)
    revision = revision or REVISIONS.get(name)
    if is_old_stack() and not Path(name, "pytorch_model.bin").is_file():
        raise MissingResourceError(OLD_STACK)
    from nnl_allennlp.judges.checkpoint import read_checkpoint
    from nnl_allennlp.judges.classifier import NliClassifier

    try:
        try:
            checkpoint = read_checkpoint(name, revision, may_download=False)
        except OSError:
            checkpoint = read_checkpoint(name, revision, may_download=True)
    except OSError as error:
        raise MissingResourceError(
            f"Could not load the judge {name!r}. {_cause_and_remedy(name, error)}\n{WITHOUT_JUDGE}"
        ) from None
    return NliClassifier(name, checkpoint, cuda_device, precision)


def judge_name(name: str | os.PathLike[str]) -> str:
    """The hub's name for an alias such as `small`, or the path with any `~` spelt out."""
    if isinstance(name, str) and name in _ALIASES and not Path(name, "config.json").is_file():
        return _ALIASES[name]
    return os.path.expanduser(name)


def is_old_stack() -> bool:
    major, minor = version("transformers").split(".")[:2]
    return (int(major), int(minor)) < (4, 30)


def _cause_and_remedy(name: str, error: OSError) -> str:
    cause = str(error).partition("\n")[0]
    if Path(name).exists() or os.path.isabs(name) or name.startswith("."):
        cause = cause if Path(name).exists() else "There is no such folder."
        return (
            f"{cause}\nName a folder that `save_pretrained` wrote, "
            "with the model and its tokenizer."
        )
    command = "nnl setup" if name == DEFAULT_JUDGE else f"nnl setup --judge {name}"
    if status := _status_of_a_busy_hub(error):
        return f"The hub answered {status}.\nWait a few minutes, and then run: {command}"
    return f"{cause}\nCheck the name, and get it while online with: {command}"


def _status_of_a_busy_hub(error: BaseException | None) -> str:
    """transformers words these as a lost connection or a missing file, and keeps the response."""
    while error:
        code = getattr(getattr(error, "response", None), "status_code", 0)
        if code in (429, 500, 502, 503, 504):
            return f"{code} ({HTTPStatus(code).phrase})"
        error = error.__cause__ or error.__context__
    return ""
