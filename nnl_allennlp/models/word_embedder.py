"""Static word vectors that an archive holds in full, for seen and unseen words alike."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

from typing import Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import is_distributed
from allennlp.data import Vocabulary
from allennlp.modules.token_embedders import TokenEmbedder
from allennlp.modules.token_embedders.embedding import EmbeddingsTextFile

from nnl_allennlp.errors import InputError
from nnl_allennlp.language.parsing.word_vectors import VectorTable
from nnl_allennlp.modules.stored import Stored

_PIPELINE_PREFIX = "spacy:"


@TokenEmbedder.register("nnl_word_vectors")
class WordVectorsEmbedder(Stored, TokenEmbedder):
    """A word's pretrained vector (zero if it has none), plus a learned offset if `trainable`.

    `pretrained_file` is `spacy:PIPELINE` or a file in GloVe's format, of which the first
    `top_words` and the vocabulary's words are kept. AllenNLP removes that key when it loads an
    archive, and the table then comes from the weights. With `sparse`, a step updates only the
    batch's words, if the optimizer takes sparse gradients, as `dense_sparse_adam` does.
    """

    keys: torch.Tensor
    rows: torch.Tensor
    vectors: torch.Tensor

    def __init__(
        self,
        vocab: Vocabulary,
        embedding_dim: int = 300,
        pretrained_file: Optional[str] = None,
        trainable: bool = False,
        sparse: bool = False,
        top_words: int = 100_000,
        vocab_namespace: str = "tokens",
    ) -> None:
        super().__init__()
        self._dim = embedding_dim
        self._namespace = vocab_namespace
        self.register_buffer("keys", torch.zeros(0, dtype=torch.long))
        self.register_buffer("rows", torch.zeros(0, dtype=torch.int32))
        self.register_buffer("vectors", torch.zeros(0, embedding_dim))
        words = vocab.get_token_to_index_vocabulary(vocab_namespace)
        if pretrained_file:
            table = self._read(pretrained_file, top_words, words)
            self.keys, self.rows, self.vectors = map(
                torch.from_numpy, (table.keys, table.rows, table.vectors)
            )
        self._offsets = None
        if trainable:
            sparse = sparse and not is_distributed()  # NCCL cannot reduce sparse gradients
            self._offsets = torch.nn.Embedding(len(words), embedding_dim, sparse=sparse)
            torch.nn.init.zeros_(self._offsets.weight)

    def get_output_dim(self) -> int:
        return self._dim

    def add_offsets(self, vocab: Vocabulary) -> None:
        """Give an offset of zero to each word that the vocabulary has gained."""
        if self._offsets is not None:
            gained = vocab.get_vocab_size(self._namespace) - self._offsets.num_embeddings
            weight = torch.nn.functional.pad(self._offsets.weight.detach(), (0, 0, 0, gained))
            self._offsets = torch.nn.Embedding.from_pretrained(
                weight, freeze=False, sparse=self._offsets.sparse
            )

    def use_dense_gradients(self) -> None:
        if self._offsets is not None:
            self._offsets.sparse = False

    def forward(
        self, tokens: torch.Tensor, keys: torch.Tensor, lower_keys: torch.Tensor
    ) -> torch.Tensor:
        if not len(self.keys):
            raise ConfigurationError(
                "nnl_word_vectors has no vectors. Set its pretrained_file to "
                "spacy:en_core_web_md or to a GloVe file."
            )
        rows = self._find(keys)
        rows = torch.where(rows >= 0, rows, self._find(lower_keys))
        embedded = self.vectors[rows] * (rows >= 0).unsqueeze(-1)
        if self._offsets is None:
            # Gradient interpreters differentiate by the vectors, in evaluation mode.
            return embedded.requires_grad_(torch.is_grad_enabled() and not self.training)
        # Padding, the unknown word and words added by --extend-vocab have no offset.
        seen = (tokens > 1) & (tokens < self._offsets.num_embeddings)
        return embedded + self._offsets(tokens * seen) * seen.unsqueeze(-1)

    def _find(self, keys: torch.Tensor) -> torch.Tensor:
        """Each key's row of `vectors`, or -1."""
        places = torch.searchsorted(self.keys, keys.contiguous()).clamp(max=len(self.keys) - 1)
        return self.rows[places].long().masked_fill(self.keys[places] != keys, -1)

    def _read(self, source: str, top_words: int, words: dict[str, int]) -> VectorTable:
        if not source.startswith(_PIPELINE_PREFIX):
            try:
                file = EmbeddingsTextFile(source)
            except StopIteration:
                raise InputError(f"{source} holds no word vectors; give a GloVe file.") from None
            with file as lines:
                return VectorTable.from_glove(lines, source, self._dim, top_words, words)
        table = VectorTable.from_pipeline(source.removeprefix(_PIPELINE_PREFIX))
        if table.vectors.shape[1] != self._dim:
            raise ConfigurationError(
                f"The vectors of {source} have {table.vectors.shape[1]} dimensions, "
                f"not {self._dim}. Set embedding_dim to match."
            )
        return table
