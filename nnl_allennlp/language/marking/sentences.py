"""From texts to marked sentences, within the length limits."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any
from weakref import WeakValueDictionary

from nnl_allennlp.errors import InputError, MissingResourceError
from nnl_allennlp.language.marking.mark_cache import MarkCache, compact
from nnl_allennlp.language.marking.polarity import PolarityMarker
from nnl_allennlp.language.parsing.parser import DEFAULT_PIPELINE, PARSING, Parser, load_pipeline
from nnl_allennlp.language.storage.disk_cache import cache_folder
from nnl_allennlp.language.text.sentence import MarkedSentence, Sentence

MAX_TOKENS = 512
MAX_WORD_LENGTH = 500  # spaCy's tokeniser takes quadratic time on a run of punctuation

_REMEMBERED = 4096


class SentenceMarker:
    """Parses and marks each distinct text once, for as long as anything holds the result."""

    def __init__(
        self,
        pipeline: str = DEFAULT_PIPELINE,
        operators: Sequence[Mapping[str, Any]] = (),
        same_referent: bool = True,
        max_tokens: int = MAX_TOKENS,
    ) -> None:
        if max_tokens < 1:
            raise InputError(f"`max_tokens` is {max_tokens}; use 1 or more")
        self._settings = (pipeline, operators, same_referent, max_tokens)
        self._pipeline = pipeline
        self._max_tokens = max_tokens
        self._parser = Parser(pipeline)
        self._marker = PolarityMarker(operators, same_referent)
        self._in_use: WeakValueDictionary[str, MarkedSentence] = WeakValueDictionary()
        self._recent: deque[MarkedSentence] = deque(maxlen=_REMEMBERED)

    def __reduce__(self) -> tuple[Any, ...]:
        return SentenceMarker, self._settings

    @property
    def pipeline(self) -> str:
        return self._pipeline

    @property
    def marking(self) -> dict[str, Any]:
        """The settings that differ from the defaults, for an answer to record."""
        _, operators, same_referent, _ = self._settings
        own: dict[str, Any] = {"operators": [dict(row) for row in operators]} if operators else {}
        return own if same_referent else {**own, "same_referent": False}

    def check_words(self, text: str, role: str) -> None:
        """Refuses a text such as "...", about which anything could be proved."""
        if not any(map(str.isalnum, text)):
            raise InputError(f"the {role} has no words; give a sentence")

    def check_length(self, text: str, role: str) -> None:
        """Refuses a text that is too long, without the cost of parsing it."""
        if len(text) <= min(self._max_tokens, MAX_WORD_LENGTH):
            return
        words = text.split()
        if max(map(len, words), default=0) > MAX_WORD_LENGTH:
            raise InputError(
                f"the {role} has a word of more than {MAX_WORD_LENGTH} characters; shorten it"
            )
        tokenise = load_pipeline(self._pipeline).tokenizer
        count = 0
        for word in words:
            with PARSING:
                count += len(tokenise(word))
            if count > self._max_tokens:
                raise InputError(
                    f"the {role} has more than the limit of {self._max_tokens} tokens; "
                    "split it into shorter sentences"
                )

    def mark(self, texts: Sequence[str], store: bool = False) -> list[MarkedSentence]:
        """`store` is for a dataset, whose parses and marks go through the disk cache."""
        with PARSING:
            return self._mark(texts, store)

    def _mark(self, texts: Sequence[str], store: bool) -> list[MarkedSentence]:
        marked = {text: found for text in texts if (found := self._in_use.get(text))}
        unseen = [text for text in dict.fromkeys(texts) if text not in marked]
        disk = self._disk if store else None
        stored = disk.get(unseen) if disk else {}
        missing = [text for text in unseen if text not in stored]
        fresh = dict(zip(missing, map(self._marker.mark, self._parse(missing, store)), strict=True))
        if store:  # a whole file's sentences may stay in memory
            fresh = {text: compact(sentence) for text, sentence in fresh.items()}
        if disk and fresh:
            disk.put(fresh)
        for new in (stored, fresh):
            marked.update(new)
            self._in_use.update(new)
            self._recent.extend(new.values())
        return [marked[text] for text in texts]

    def _parse(self, texts: Sequence[str], store: bool) -> list[Sentence]:
        sentences = self._parser.parse(texts, store)
        for sentence in filter(len, sentences):
            if not any(sentence.deps) or not any(sentence.tags):
                raise MissingResourceError(
                    f"The spaCy pipeline {self._pipeline!r} has no "
                    f"{'tagger' if any(sentence.deps) else 'parser'}, and polarity cannot be found "
                    f"without one. Use a full pipeline, such as {DEFAULT_PIPELINE}."
                )
        return sentences

    @cached_property
    def _disk(self) -> MarkCache | None:
        folder = cache_folder(is_dataset=True)
        return MarkCache(folder, self._pipeline, self._settings[1:3]) if folder else None
