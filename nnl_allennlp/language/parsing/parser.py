"""From text to parsed sentences, in batches, each distinct text once."""

from __future__ import annotations

import gc
import hashlib
import json
import re
import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from nnl_allennlp.errors import MissingResourceError
from nnl_allennlp.language.parsing.parse_cache import ParseCache
from nnl_allennlp.language.storage.disk_cache import cache_folder
from nnl_allennlp.language.text.cleaning import normalise
from nnl_allennlp.language.text.sentence import Sentence

if TYPE_CHECKING:
    from spacy.language import Language

    from nnl_allennlp.language.parsing.fast_pipeline import FastPipeline

DEFAULT_PIPELINE = "en_core_web_md"

_REMEMBERED = 20_000
_STORED_AT_ONCE = 2048
_MAX_NEW_STRINGS = 100_000
_SHOUTED = re.compile(
    r"\b(?:\w+N'[Tt]|[A-Z]{2,}n't|(?:DO|DOES|DID|IS|ARE|WAS|WERE|CA|WO)NT|(?:CAN)?NOT|NO|NEVER"
    r"|NONE|NEITHER|NOR|NOBODY|NOTHING|WITHOUT)\b"
)

# spaCy's pipelines and the memories around them are shared by the whole process.
PARSING = threading.RLock()


def load_pipeline(name: str = DEFAULT_PIPELINE) -> Language:
    """The pipeline with this package name, or in this folder, shared by the whole process."""
    return _load_pipeline(name)


def forget_pipelines() -> None:
    """Make the next `load_pipeline` load afresh."""
    _load_pipeline.cache_clear()
    _fast_pipeline.cache_clear()


@lru_cache(maxsize=4)
def _fast_pipeline(name: str) -> FastPipeline:
    from nnl_allennlp.language.parsing.fast_pipeline import FastPipeline

    return FastPipeline(load_pipeline(name))


@lru_cache(maxsize=4)
def _load_pipeline(name: str) -> Language:
    _pipeline_folder(name)

    import spacy

    try:
        return spacy.load(name, exclude=["ner", "senter"])
    except (OSError, ValueError) as error:
        raise MissingResourceError(
            f"The spaCy pipeline {name!r} does not load: {error}\n"
            f"Get the one for this spaCy with: {_setup_command(name)}"
        ) from error


def pipeline_version(name: str = DEFAULT_PIPELINE) -> str:
    """The pipeline's name and release, such as `en_core_web_md-3.8.0`. Does not load it."""
    meta = json.loads((_pipeline_folder(name) / "meta.json").read_text(encoding="utf-8"))
    return f"{meta['lang']}_{meta['name']}-{meta['version']}"


def _pipeline_folder(name: str) -> Path:
    spec = find_spec(name) if name.isidentifier() else None
    folder = Path(spec.origin).parent if spec and spec.origin else Path(name)
    if not (folder / "meta.json").is_file():
        raise MissingResourceError(
            f"The spaCy pipeline {name!r} is not installed. Get it with: {_setup_command(name)}"
        )
    return folder


def _setup_command(name: str) -> str:
    return "nnl setup" if name == DEFAULT_PIPELINE else f"nnl setup --pipeline {name}"


def cache_version(name: str) -> str:
    """Everything but the text that a parse depends on."""
    parts = [pipeline_version(name), f"spacy-{version('spacy')}"]
    folder = _pipeline_folder(name)
    if folder == Path(name):  # a user's own pipeline is often retrained under the same version
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        stamps = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
        parts.append(hashlib.sha256(repr(stamps).encode()).hexdigest())
    return " ".join(parts)


def _quietened(text: str) -> str:
    """spaCy takes words in capitals for names, and leaves "DIDN'T" in one piece."""
    if text.isupper() and text.count(" ") > 1:
        quiet = text.capitalize()
    else:
        quiet = _SHOUTED.sub(lambda word: word[0].lower(), text)
    return quiet if len(quiet) == len(text) else text


def _as_written(sentence: Sentence, text: str) -> Sentence:
    """A parse of the quietened text, with the text's own capitals."""
    if (quiet := _quietened(text)) == text:
        return replace(sentence, text=text)
    words, end = [], 0
    for word in sentence.words:
        end = quiet.index(word, end) + len(word)
        words.append(text[end - len(word) : end])
    return replace(sentence, words=tuple(words), text=text)


class Parser:
    """Parses with a spaCy pipeline, behind a bounded memory and, if asked, the disk cache."""

    def __init__(self, pipeline: str = DEFAULT_PIPELINE) -> None:
        self._pipeline = pipeline
        self._recent: OrderedDict[str, Sentence] = OrderedDict()
        self._caches: dict[Path, ParseCache] = {}
        self._new_strings = 0

    def parse(self, texts: Sequence[str], store: bool = False) -> list[Sentence]:
        """One sentence for each text, in order. `store` is for a dataset: see `cache_folder`."""
        with PARSING:
            return self._parse([normalise(text) for text in texts], store)

    def _parse(self, texts: list[str], store: bool) -> list[Sentence]:
        parses = {text: self._recent[text] for text in texts if text in self._recent}
        unseen = [text for text in dict.fromkeys(texts) if text not in parses]
        if unseen:
            quiet = {text: _quietened(text) for text in unseen}
            found = self._load_or_parse(list(dict.fromkeys(quiet.values())), self._cache(store))
            parses.update({text: _as_written(found[quiet[text]], text) for text in unseen})
        for text, sentence in parses.items():
            self._recent[text] = sentence
            self._recent.move_to_end(text)
        while len(self._recent) > _REMEMBERED:
            self._recent.popitem(last=False)
        return [parses[text] for text in texts]

    def _cache(self, store: bool) -> ParseCache | None:
        if (folder := cache_folder(store)) is None:
            return None
        if folder not in self._caches:
            self._caches[folder] = ParseCache(folder, cache_version(self._pipeline))
        return self._caches[folder]

    def _load_or_parse(self, texts: list[str], cache: ParseCache | None) -> dict[str, Sentence]:
        parses = cache.get(texts) if cache else {}
        missing = [text for text in texts if text not in parses]
        # Stored as it goes, so that an interrupted run keeps its work.
        for start in range(0, len(missing), _STORED_AT_ONCE):
            fresh = self._run_pipeline(missing[start : start + _STORED_AT_ONCE])
            if cache:
                cache.put(fresh)
            parses.update(fresh)
        return parses

    def _run_pipeline(self, texts: list[str]) -> dict[str, Sentence]:
        fast = _fast_pipeline(self._pipeline)
        strings = fast.pipeline.vocab.strings
        known = len(strings)
        parses = dict(zip(texts, fast.parse(texts), strict=True))
        # spaCy keeps every word that it meets, and only a fresh pipeline forgets them.
        self._new_strings += len(strings) - known
        if self._new_strings > _MAX_NEW_STRINGS:
            forget_pipelines()
            del fast, strings
            gc.collect()  # a pipeline is full of cycles, and a full pass may be far off
            self._new_strings = 0
        return parses
