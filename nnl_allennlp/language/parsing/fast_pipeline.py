"""Runs a spaCy pipeline for the same parses in about half the time."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from spacy.attrs import DEP, HEAD, ORTH, TAG
from spacy.language import Language
from spacy.matcher import Matcher
from spacy.tokens import Doc
from spacy.util import minibatch
from thinc.api import Model, NumpyOps
from threadpoolctl import ThreadpoolController

from nnl_allennlp.language.parsing.embedding import embeds_words_alone, set_tensors
from nnl_allennlp.language.text.sentence import Sentence

_Key = tuple[int, int, int]  # spaCy's hashes of a token's word, tag and dependency
_Row = tuple[str, str, str, str]  # its word, lemma, tag and dependency

_BATCH = 256
_REMEMBERED = 100_000
_NETWORKS = ["tok2vec", "tagger", "parser"]
_RULES = ["attribute_ruler", "lemmatizer"]
_KEYED_ATTRIBUTES = {"ORTH", "TEXT", "LOWER", "IS_SPACE", "TAG", "DEP"}


class FastPipeline:
    """Saves time in three places.

    The networks multiply with NumPy's BLAS, which is up to four times as fast as thinc's BLIS.
    A word is embedded once a batch. And the rules that give lemmas run once for each word, tag and
    dependency, not once a token. A pipeline whose rules may read more than that runs in full.
    """

    def __init__(self, pipeline: Language) -> None:
        self.pipeline = pipeline
        self._threads = ThreadpoolController()
        self._openers = _openers(pipeline)
        self._rows: dict[_Key, _Row | None] = {}  # None where a rule may read on to the next token
        _use_numpys_blas(pipeline)
        if self._openers is not None:
            _hash_lemma_index(pipeline)

    def parse(self, texts: Sequence[str]) -> list[Sentence]:
        # One thread, as BLIS has: loader workers would otherwise each take every core.
        with self._threads.limit(limits=1, user_api="blas"):
            docs = [doc for batch in minibatch(texts, _BATCH) for doc in self._run_networks(batch)]
        if self._openers is None:
            return [Sentence.from_doc(doc) for doc in docs]
        if len(self._rows) > _REMEMBERED:
            self._rows.clear()
        keys = [list(map(tuple, doc.to_array([ORTH, TAG, DEP]).tolist())) for doc in docs]
        self._learn([key for row in keys for key in row if key not in self._rows], self._openers)
        return [self._sentence(doc, row) for doc, row in zip(docs, keys, strict=True)]

    def _run_networks(self, texts: Sequence[str]) -> Iterable[Doc]:
        if self._openers is None:
            return self.pipeline.pipe(texts, batch_size=_BATCH)
        docs, skipped = list(map(self.pipeline.make_doc, texts)), _RULES
        if embeds_words_alone(self.pipeline):
            set_tensors(self.pipeline, docs)
            skipped = ["tok2vec", *_RULES]
        return self.pipeline.pipe(docs, batch_size=_BATCH, disable=skipped)

    def _sentence(self, doc: Doc, keys: list[_Key]) -> Sentence:
        rows = [row for key in keys if (row := self._rows[key])]
        if not rows or len(rows) < len(keys):
            return self._after_rules(doc)
        offsets = doc.to_array(HEAD).astype("int64").tolist()
        words, lemmas, tags, deps = zip(*rows, strict=True)
        return Sentence(words, lemmas, tags, deps, tuple(i + by for i, by in enumerate(offsets)))

    def _learn(self, keys: list[_Key], openers: Matcher) -> None:
        if not (keys := list(dict.fromkeys(keys))):
            return
        for _, start, _ in openers(self._doc(keys), allow_missing=True):
            self._rows[keys[start]] = None
        keys = [key for key in keys if key not in self._rows]
        found = self._after_rules(self._doc(keys))
        rows = zip(found.words, found.lemmas, found.tags, found.deps, strict=True)
        self._rows.update(zip(keys, rows, strict=True))

    def _doc(self, keys: list[_Key]) -> Doc:
        """Unrelated tokens side by side, as the rules take whole documents."""
        vocab = self.pipeline.vocab
        doc = Doc(vocab, words=[vocab.strings[word] for word, _, _ in keys])
        for token, (_, tag, dep) in zip(doc, keys, strict=True):
            token.tag, token.dep = tag, dep
        return doc

    def _after_rules(self, doc: Doc) -> Sentence:
        for name in _RULES:
            doc = self.pipeline.get_pipe(name)(doc)
        return Sentence.from_doc(doc)


def _use_numpys_blas(pipeline: Language) -> None:
    ops = NumpyOps(use_blis=False)
    for _, component in pipeline.pipeline:
        if isinstance(model := getattr(component, "model", None), Model):
            for layer in model.walk():
                if type(layer.ops) is NumpyOps:  # not a GPU's, nor Apple's
                    layer.ops = ops


def _hash_lemma_index(pipeline: Language) -> None:
    """The lemmatizer keeps its known words in lists. A dict can still be saved, unlike a set."""
    lemmatizer: Any = pipeline.get_pipe("lemmatizer")
    index = lemmatizer.lookups.get_table("lemma_index", {})
    for part, words in list(index.items()):
        index[part] = dict.fromkeys(words)


def _openers(pipeline: Language) -> Matcher | None:
    """Finds the tokens that can begin a rule of several tokens. None unless the rules are plain."""
    if pipeline.pipe_names != [*_NETWORKS, *_RULES]:
        return None
    if any(pipeline.get_pipe_meta(name).factory != name for name in pipeline.pipe_names):
        return None
    ruler: Any = pipeline.get_pipe("attribute_ruler")
    patterns: list[list[Mapping[str, Any]]] = [p for r in ruler.patterns for p in r["patterns"]]
    if any(set(token) - _KEYED_ATTRIBUTES for pattern in patterns for token in pattern):
        return None
    openers = Matcher(pipeline.vocab)
    openers.add("opener", [[dict(pattern[0])] for pattern in patterns if len(pattern) > 1])
    return openers
