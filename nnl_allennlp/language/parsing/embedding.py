"""Runs spaCy's `tok2vec` with each distinct word of a batch embedded once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.attrs import NORM, ORTH, SPACY
from spacy.language import Language
from spacy.tokens import Doc

# What these three attributes of a token determine.
_KEY = [ORTH, NORM, SPACY]
_KNOWN_BY_KEY = {"ORTH", "NORM", "SPACY", "LOWER", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE"}


def embeds_words_alone(pipeline: Language) -> bool:
    """Whether a word's first vector is the same in any sentence."""
    model = pipeline.get_pipe_config("tok2vec")["model"]
    if model["@architectures"] != "spacy.Tok2Vec.v2":
        return False
    is_hashed = model["embed"]["@architectures"] == "spacy.MultiHashEmbed.v2"
    return is_hashed and _KNOWN_BY_KEY.issuperset(model["embed"]["attrs"])


def set_tensors(pipeline: Language, docs: Sequence[Doc]) -> None:
    tok2vec: Any = pipeline.get_pipe("tok2vec")
    if not (docs := [doc for doc in docs if len(doc)]):
        return
    keys = np.concatenate([doc.to_array(_KEY) for doc in docs])
    distinct, places = np.unique(keys, axis=0, return_inverse=True)
    words = [pipeline.vocab.strings[word] for word in distinct[:, 0].tolist()]
    together = Doc(pipeline.vocab, words=words, spaces=distinct[:, 2].astype(bool).tolist())
    norms: Any = np.ascontiguousarray(distinct[:, 1:2])
    together.from_array([NORM], norms)
    embed, encode = tok2vec.model.layers
    vectors = embed.predict([together])[0][places.ravel()]
    ends = np.cumsum([len(doc) for doc in docs])
    tok2vec.set_annotations(docs, encode.predict(np.split(vectors, ends[:-1])))
