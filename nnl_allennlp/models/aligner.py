"""A trained ESIM's attention as the hard aligner, kept inside the archive that uses it."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

import json
from collections.abc import Sequence
from typing import Optional

import torch
from allennlp.common import FromParams, Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.params import remove_keys_from_params
from allennlp.data import Batch, Instance, Token, TokenIndexer, Vocabulary
from allennlp.data.fields import TextField
from allennlp.models.archival import load_archive
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn.util import move_to_device

from nnl_allennlp.models.esim import Esim
from nnl_allennlp.modules.alignment import PairEncoder
from nnl_allennlp.modules.stored import StoredText


class StoredAligner(StoredText, FromParams):
    """The frozen embedder and encoder of the `nnl_esim` archive at `pretrained_file`.

    Their config and vocabulary are stored as text beside their weights. AllenNLP removes
    `pretrained_file` when it loads an archive, and they are then rebuilt from that text. The
    aligner indexes words for itself, so it may have been trained on other data or vectors.
    """

    def __init__(self, pretrained_file: Optional[str] = None) -> None:
        super().__init__()
        if pretrained_file is None:
            return
        archive = load_archive(pretrained_file)
        if not isinstance(archive.model, Esim):
            raise ConfigurationError(
                f"{pretrained_file} is not an nnl_esim archive. Train esim.jsonnet and give its "
                "model.tar.gz, or remove `aligner` to align by the model's own attention."
            )
        remove_keys_from_params(archive.config)
        config, vocab = archive.config.as_dict(quiet=True), archive.model.vocab
        parts = {
            "indexers": config["dataset_reader"].get("token_indexers") or {"tokens": "single_id"},
            "embedder": config["model"]["text_field_embedder"],
            "encoder": config["model"]["encoder"],
            "vocabulary": {
                namespace: [*vocab.get_index_to_token_vocabulary(namespace).values()]
                for namespace in sorted(vocab.get_namespaces())
            },
        }
        self.store(json.dumps(parts))
        self.loaded()
        self._encoder.load_state_dict(archive.model.pair_encoder.state_dict())

    def loaded(self) -> None:
        super().loaded()
        parts = json.loads(self.text)
        self._vocab = Vocabulary(tokens_to_add=parts["vocabulary"])
        self._indexers = {
            name: TokenIndexer.from_params(Params(config) if isinstance(config, dict) else config)
            for name, config in parts["indexers"].items()
        }
        self._encoder = PairEncoder(
            TextFieldEmbedder.from_params(Params(parts["embedder"]), vocab=self._vocab),
            Seq2SeqEncoder.from_params(Params(parts["encoder"])),
        )
        self._encoder.requires_grad_(False).to(self.utf8.device)

    @torch.no_grad()
    def forward(
        self, premises: Sequence[Sequence[str]], hypotheses: Sequence[Sequence[str]]
    ) -> torch.Tensor:
        """(batch, hypothesis tokens, premise tokens) attention, from each sentence's words."""
        if not self.text:
            raise ConfigurationError("Set the aligner's pretrained_file to an nnl_esim archive.")
        batch = Batch(
            Instance({"premise": self._field(premise), "hypothesis": self._field(hypothesis)})
            for premise, hypothesis in zip(premises, hypotheses, strict=True)
        )
        batch.index_instances(self._vocab)
        tensors = move_to_device(batch.as_tensor_dict(), self.utf8.device)
        return self._encoder.eval()(**tensors).attention()

    def _field(self, words: Sequence[str]) -> TextField:
        return TextField([Token(word) for word in words], self._indexers)
