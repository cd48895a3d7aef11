"""The token indexer that goes with the `nnl_word_vectors` embedder."""

import numpy
import torch
from allennlp.common.util import pad_sequence_to_length
from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers import SingleIdTokenIndexer

from nnl_allennlp.language.parsing.word_vectors import word_key


@TokenIndexer.register("nnl_word_vectors")
class WordVectorsIndexer(SingleIdTokenIndexer):
    """Gives a word's lower-case vocabulary index, and hashes that find its pretrained vector.

    The hashes, of the word as written and in lower case, do not depend on the vocabulary, so
    they serve for words that training never saw. With `lowercase`, both are of the lower case.
    """

    def __init__(
        self, namespace: str = "tokens", token_min_padding_length: int = 0, lowercase: bool = False
    ) -> None:
        super().__init__(
            namespace, lowercase_tokens=True, token_min_padding_length=token_min_padding_length
        )
        self._lowercase = lowercase

    def tokens_to_indices(
        self, tokens: list[Token], vocabulary: Vocabulary
    ) -> dict[str, list[int]]:
        words = [token.ensure_text() for token in tokens]
        lower_keys = [word_key(word.lower()) for word in words]
        return {
            **super().tokens_to_indices(tokens, vocabulary),
            "keys": list(lower_keys) if self._lowercase else [word_key(word) for word in words],
            "lower_keys": lower_keys,
        }

    def as_padded_tensor_dict(
        self, tokens: dict[str, list[int]], padding_lengths: dict[str, int]
    ) -> dict[str, torch.Tensor]:
        # NumPy reads a list several times as fast as torch does.
        padded = {key: pad_sequence_to_length(tokens[key], padding_lengths[key]) for key in tokens}
        return {key: torch.from_numpy(numpy.array(row, numpy.int64)) for key, row in padded.items()}

    def get_empty_token_list(self) -> dict[str, list[int]]:
        return {"tokens": [], "keys": [], "lower_keys": []}
