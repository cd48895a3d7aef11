"""Finds a judge by name or in a folder. It needs transformers, and not AllenNLP."""

from __future__ import annotations

import os
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from nnl_allennlp.errors import MissingResourceError

if TYPE_CHECKING:
    from nnl_allennlp.judges.classifier import NliClassifier

DEFAULT_JUDGE = "cross-encoder/nli-deberta-v3-xsmall"
WITHOUT_JUDGE = "The rules work without one: pass `--judge none`, or `judge=None` in Python."
OLD_STACK = (
    "A pretrained judge needs Python 3.11 or later: the transformers that AllenNLP pins on "
    f"Python 3.10 cannot read safetensors weights. {WITHOUT_JUDGE}"
)


def load_judge(
    name: str | os.PathLike[str] = DEFAULT_JUDGE,
    cuda_device: int = -1,
    *,
    revision: str | None = None,
    precision: str = "auto",
) -> NliClassifier:
    """An NLI classifier from a folder, from Hugging Face's cache, or else from its hub.

    `precision` is `float32`, `bfloat16`, or `auto` for bfloat16 where the device has it.
    """
    name = os.fspath(name)
    if is_old_stack() and not Path(name, "pytorch_model.bin").is_file():
        raise MissingResourceError(OLD_STACK)
    from nnl_allennlp.judges.classifier import NliClassifier

    try:
        try:
            return NliClassifier(name, revision, cuda_device, precision, may_download=False)
        except OSError:
            return NliClassifier(name, revision, cuda_device, precision, may_download=True)
    except OSError as error:
        if Path(name).exists():
            remedy = "Name a folder that `save_pretrained` wrote, with the model and its tokenizer."
        else:
            option = "" if name == DEFAULT_JUDGE else f" --judge {name}"
            remedy = f"Check the name, and get it while online with: nnl setup{option}"
        cause = str(error).partition("\n")[0]
        raise MissingResourceError(
            f"Could not load the judge {name!r}. {cause}\n{remedy}\n{WITHOUT_JUDGE}"
        ) from None


def is_old_stack() -> bool:
    major, minor = version("transformers").split(".")[:2]
    return (int(major), int(minor)) < (4, 30)
