"""Starting a model from the weights and the vocabulary of an archive."""

import torch
from allennlp.common import Params
from allennlp.data import Vocabulary
from allennlp.models import Model, load_archive

from nnl_allennlp.models.word_embedder import WordVectorsEmbedder
from nnl_allennlp.modules.stored import StoredText


def start_from_archive(archive: str, params: Params, vocab: Vocabulary) -> Model:
    """The model that `params` describe, with the archive's weights.

    `vocab`, which the trainer will save, becomes the archive's followed by its own new words.
    """
    overrides = {f"model.{key}": value for key, value in params.as_dict(quiet=True).items()}
    model = load_archive(archive, overrides=overrides).model
    model.vocab.extend_from_vocab(vocab)
    vocab.__setstate__(model.vocab.__getstate__())
    model.vocab = vocab
    _add_words(model, vocab)
    return model


def _add_words(module: torch.nn.Module, vocab: Vocabulary) -> None:
    """`Model.extend_embedder_vocab` would also grow the aligner, which has its own vocabulary."""
    if isinstance(module, WordVectorsEmbedder):
        module.add_offsets(vocab)
    elif extend_vocab := getattr(module, "extend_vocab", None):
        extend_vocab(vocab)
    elif not isinstance(module, StoredText):
        for child in module.children():
            _add_words(child, vocab)
