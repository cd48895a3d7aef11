"""From text to parsed sentences, in batches, each distinct text once."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from nnl_allennlp.errors import MissingResourceError
from nnl_allennlp.language.parse_cache import ParseCache, default_cache_folder
from nnl_allennlp.language.sentence import Sentence

if TYPE_CHECKING:
    from spacy.language import Language

DEFAULT_PIPELINE = "en_core_web_md"

_REMEMBERED = 20_000
_PLAIN = str.maketrans("‘’‛ʼ“”„", "''''\"\"\"", "\u200b\ufeff\u00ad")


def normalise(text: str) -> str:
    """The text with straight quotes and single, ordinary spaces."""
    return " ".join(text.translate(_PLAIN).split())


@lru_cache(maxsize=4)
def load_pipeline(name: str = DEFAULT_PIPELINE) -> Language:
    import spacy

    try:
        return spacy.load(name, exclude=["ner", "senter"])
    except OSError as error:
        raise MissingResourceError(
            f"The spaCy pipeline {name!r} is not installed. Run: nnl setup"
        ) from error


def pipeline_version(name: str = DEFAULT_PIPELINE) -> str:
    """The pipeline's name and release, such as `en_core_web_md-3.8.0`."""
    meta = load_pipeline(name).meta
    return f"{meta['lang']}_{meta['name']}-{meta['version']}"


class Parser:
    """Parses with a spaCy pipeline, behind a bounded memory and the disk cache."""

    def __init__(self, pipeline: str = DEFAULT_PIPELINE) -> None:
        self._pipeline = pipeline
        self._recent: OrderedDict[str, Sentence] = OrderedDict()

    def parse(self, texts: Sequence[str]) -> list[Sentence]:
        texts = [normalise(text) for text in texts]
        parses = {text: self._recent[text] for text in texts if text in self._recent}
        unseen = [text for text in dict.fromkeys(texts) if text not in parses]
        if unseen:
            parses.update(self._load_or_parse(unseen))
        for text, sentence in parses.items():
            self._recent[text] = sentence
            self._recent.move_to_end(text)
        while len(self._recent) > _REMEMBERED:
            self._recent.popitem(last=False)
        return [parses[text] for text in texts]

    def _load_or_parse(self, texts: list[str]) -> dict[str, Sentence]:
        folder = default_cache_folder()
        cache = ParseCache(folder, pipeline_version(self._pipeline)) if folder else None
        stored = cache.get(texts) if cache else {}
        missing = [text for text in texts if text not in stored]
        docs = load_pipeline(self._pipeline).pipe(missing, batch_size=256)
        fresh = {text: Sentence.from_doc(doc) for text, doc in zip(missing, docs, strict=True)}
        if cache and fresh:
            cache.put(fresh)
        return {**stored, **fresh}
