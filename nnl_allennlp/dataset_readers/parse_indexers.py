"""Token indexers that bring polarity and trees to any model, whatever its reader."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

from itertools import pairwise
from typing import Any, Optional

import torch
from allennlp.common.util import pad_sequence_to_length
from allennlp.data import Token, TokenIndexer, Vocabulary

from nnl_allennlp.dataset_readers.foreign_tokens import parse_tokens
from nnl_allennlp.language.marking.sentences import MAX_TOKENS, SentenceMarker
from nnl_allennlp.language.parsing.parser import DEFAULT_PIPELINE
from nnl_allennlp.language.parsing.trees import BinaryTree

_NO_WORD = "none"
_POLARITIES = ("up", "down", "flat", _NO_WORD)
_NO_MERGE = (0, 0, 0, 0, 0)


@TokenIndexer.register("nnl_polarity")
class PolarityIndexer(TokenIndexer):
    """Gives each token the index of `up`, `down` or `flat`, or of `none` for such as [SEP].

    It goes with an `embedding` whose `vocab_namespace` is this `namespace`. `pipeline`,
    `operators` and `same_referent` are as for the `nnl_pairs` reader.
    """

    def __init__(
        self,
        namespace: str = "polarity",
        pipeline: str = DEFAULT_PIPELINE,
        operators: Optional[list[dict[str, Any]]] = None,
        same_referent: bool = True,
        token_min_padding_length: int = 0,
    ) -> None:
        super().__init__(token_min_padding_length)
        self._namespace = namespace
        self._marker = SentenceMarker(pipeline, operators or (), same_referent, MAX_TOKENS)

    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        for polarity in _POLARITIES:  # a token on its own has none yet
            counter[self._namespace][polarity] += 1

    def tokens_to_indices(
        self, tokens: list[Token], vocabulary: Vocabulary
    ) -> dict[str, list[int]]:
        polarities = [_NO_WORD] * len(tokens)
        for start, marked, words in parse_tokens(tokens, self._marker):
            polarities[start : start + len(words)] = [marked.signatures[w].polarity for w in words]
        return {"tokens": [vocabulary.get_token_index(p, self._namespace) for p in polarities]}

    def get_empty_token_list(self) -> dict[str, list[int]]:
        return {"tokens": []}


@TokenIndexer.register("nnl_tree")
class TreeIndexer(TokenIndexer):
    """Gives the binary tree over the tokens as five numbers a token: the `tree` field's rows.

    A `pass_through` embedder then carries them to the `natural_logic` encoder. The pieces of a
    word join first, then the words by their dependency parse, and special tokens last.
    """

    def __init__(self, pipeline: str = DEFAULT_PIPELINE, token_min_padding_length: int = 0) -> None:
        super().__init__(token_min_padding_length)
        self._marker = SentenceMarker(pipeline, (), True, MAX_TOKENS)

    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        pass

    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> dict[str, list]:
        if not tokens:
            return self.get_empty_token_list()
        ranks = [float("inf")] * (len(tokens) - 1)
        for start, marked, words in parse_tokens(tokens, self._marker):
            heights = _gap_heights(BinaryTree.from_sentence(marked.sentence))
            for gap, (left, right) in enumerate(pairwise(words), start):
                ranks[gap] = max(heights[left:right], default=0)
        return {"tokens": [*BinaryTree.from_gaps(ranks).table(), _NO_MERGE]}

    def as_padded_tensor_dict(
        self, tokens: dict[str, list], padding_lengths: dict[str, int]
    ) -> dict[str, torch.Tensor]:
        length = padding_lengths["tokens"]
        rows = pad_sequence_to_length(tokens["tokens"], length, lambda: _NO_MERGE)
        return {"tokens": torch.tensor(rows, dtype=torch.float).view(length, len(_NO_MERGE))}

    def get_empty_token_list(self) -> dict[str, list]:
        return {"tokens": []}


def _gap_heights(tree: BinaryTree) -> list[int]:
    """For the gap after each token but the last, the height of the merge that closes it."""
    ends, heights = list(range(1, tree.leaves + 1)), [0] * (tree.leaves - 1)
    for left, _, height, _, end in tree.table():
        heights[ends[left] - 1] = height
        ends.append(end)
    return heights
