"""Fixes that let AllenNLP 2.10.1, which is archived, run on current libraries and our models."""

import warnings
from typing import Any

from allennlp.common import cached_transformers

from nnl_allennlp.compat import answers, fine_tuning, options, training

_get_tokenizer = cached_transformers.get_tokenizer


def _get_tokenizer_without_special_tokens_flag(model_name: str, **kwargs: Any) -> Any:
    # AllenNLP passes this to `from_pretrained`, where it never had an effect and now raises.
    kwargs.pop("add_special_tokens", None)
    return _get_tokenizer(model_name, **kwargs)


def apply() -> None:
    """Install the fixes. They are harmless on AllenNLP's own pins, and when applied twice."""
    cached_transformers.get_tokenizer = _get_tokenizer_without_special_tokens_flag
    for fixes in (answers, fine_tuning, options, training):
        fixes.apply()
    # Nothing that a user can act on.
    warnings.filterwarnings("ignore", r"`torch\.cuda\.amp\.", FutureWarning, module="allennlp")
