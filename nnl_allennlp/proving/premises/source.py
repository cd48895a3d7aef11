"""The premises of a question, as numbered sentences."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.language.discourse.references import opens_with_pronoun
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.text.cleaning import clean_sentence
from nnl_allennlp.proving.premises.quotations import are_quoted
from nnl_allennlp.proving.premises.retrieval import Index, words_in
from nnl_allennlp.proving.premises.splitting import split_sentences

MAX_WORDS = 200_000
_MAX_CHARACTERS = 20 * MAX_WORDS
# The operators, by kind and by meaning, that reach from a lead-in over its list.
_GOVERNING = ("negation", "conjunction", "preposition", "verb", "attitude")
_DENYING = ("no", "no person", "no thing")


def check_size(texts: Sequence[str], role: str) -> None:
    if sum(map(len, texts)) > _MAX_CHARACTERS or sum(len(t.split()) for t in texts) > MAX_WORDS:
        raise InputError(
            f"the {role} is over the limit of {MAX_WORDS:,} words or {_MAX_CHARACTERS:,} "
            "characters; divide it, and check each piece"
        )


def sentences_of(claim: str) -> list[str]:
    spans = split_sentences(claim)
    return [claim[start:end] for start, end in spans] if len(spans) > 1 else [claim]


class Source:
    """A text or a list of premises, split and indexed once for any number of claims.

    `sentences` are clean and within the marker's limits. An item of a list that holds several
    sentences is split too, and each of them is cited by that item's index.
    """

    def __init__(self, given: str | Sequence[str], marker: SentenceMarker) -> None:
        texts = [given] if isinstance(given, str) else given
        check_size(texts, "premise")
        pieces = []
        for item, text in enumerate(texts):
            spans = split_sentences(text)
            for span, is_quoted in zip(spans, are_quoted(text, spans), strict=True):
                pieces.append((item, span, is_quoted))
        self.is_one_sentence = isinstance(given, str) and len(pieces) == 1
        self.sentences: list[str] = []
        self.warnings: list[str] = []
        self.quoted: set[int] = set()  # positions of what the source reports, and does not assert
        self._citations: list[dict[str, Any]] = []
        refusal = InputError("the premise has no words; give a sentence")
        for number, (item, (start, end), is_quoted) in enumerate(pieces):
            place = (
                {"index": number, "span": (start, end)} if given is texts[0] else {"index": item}
            )
            text = texts[item][start:end]
            try:
                sentence = clean_sentence(text, "premise")
                marker.check_length(sentence, "premise")
            except InputError as error:
                refusal = error
                self.warnings.append(
                    f"The sentence at index {place['index']} was left out: {error}"
                )
            else:
                if is_quoted and not self.is_one_sentence:
                    self.quoted.add(len(self.sentences))
                self.sentences.append(sentence)
                self._citations.append({**place, "text": text})
        if not self.sentences:
            raise refusal
        self.lead_ins = dict(self._lead_ins(given, marker)) if isinstance(given, str) else {}

    def _lead_ins(self, text: str, marker: SentenceMarker) -> Iterator[tuple[int, int]]:
        """Each item under a line like "Do not:" or "Stop if:", with that line."""
        lead_in = None
        for position, (before, citation) in enumerate(pairwise(self._citations), 1):
            gap = text[before["span"][1] : citation["span"][0]]
            if before["text"].endswith(":") and (lead_in is None or not gap.strip()):
                [marked] = marker.mark([self.sentences[position - 1]])
                is_open = any(
                    m.kind in _GOVERNING or m.meaning in _DENYING for m in marked.mentions
                )
                lead_in = position - 1 if is_open else None
            elif not gap.strip() and gap.count("\n") > 1:
                lead_in = None
            if lead_in is not None:
                yield position, lead_in

    @cached_property
    def index(self) -> Index:
        return Index(self.sentences)

    @cached_property
    def positions(self) -> dict[str, int]:
        """Where each sentence first stands."""
        return {text: position for position, text in reversed([*enumerate(self.sentences)])}

    @cached_property
    def word_pairs(self) -> set[tuple[str, str]]:
        return {pair for sentence in self.sentences for pair in pairwise(words_in(sentence))}

    @cached_property
    def assertions(self) -> list[str]:
        """The sentences, with a blank for each that depends on a lead-in."""
        return ["" if p in self.lead_ins else text for p, text in enumerate(self.sentences)]

    def context(self, position: int) -> int | None:
        """The sentence without which this one would be misread."""
        if position in self.lead_ins:
            return self.lead_ins[position]
        return position - 1 if position and opens_with_pronoun(self.sentences[position]) else None

    def number(self, position: int) -> int:
        """The `index` by which the sentence at this position is cited."""
        return self._citations[position]["index"]

    def cite(self, positions: Iterable[int]) -> list[dict[str, Any]]:
        """The `evidence` for these positions in `sentences`."""
        citations = (self._citations[position] for position in sorted(set(positions)))
        return [{**c, "span": list(c["span"])} if "span" in c else dict(c) for c in citations]
