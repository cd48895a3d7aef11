"""What a rewrite makes of a sentence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from nnl_allennlp.language.knowledge.judgement import Judgement


class Draft(NamedTuple):
    """`words` are tokens of the sentence, by number, and new words. The judgement relates the
    sentence to them."""

    judgement: Judgement
    words: Sequence[int | str]
