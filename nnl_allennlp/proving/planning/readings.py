"""A sentence after some rewrites, and the way back from its tokens to those that were written."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise

from nnl_allennlp.language.discourse.phrases import as_sentence, opening_word
from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.proof import Span, is_punctuation
from nnl_allennlp.proving.rules.rewrites.draft import Draft


@dataclass(frozen=True, eq=False)
class Reading:
    """`judgement` relates the `parent` reading to this one. A sentence as written has neither."""

    marked: MarkedSentence
    origins: Sequence[int]  # for each token, the written token that it stands for, or -1
    parent: Reading | None = None
    judgement: Judgement | None = None

    @classmethod
    def of(cls, marked: MarkedSentence) -> Reading:
        return cls(marked, range(len(marked.words)))

    @property
    def history(self) -> list[Reading]:
        """The readings from the sentence as written to this one."""
        return [*self.parent.history, self] if self.parent else [self]

    @property
    def written(self) -> MarkedSentence:
        return self.history[0].marked

    def words_of(self, draft: Draft) -> list[str]:
        words = [opening_word(self.marked), *self.marked.words[1:]]
        return [words[word] if isinstance(word, int) else word for word in draft.words]

    def text_of(self, draft: Draft) -> str:
        ending = self.marked.words[-1]
        return as_sentence([*self.words_of(draft), *["."] * (ending in ".!?")])

    def rewritten(self, draft: Draft, marked: MarkedSentence) -> Reading:
        """`marked` is the draft's text, parsed afresh."""
        sources = [word if isinstance(word, int) else -1 for word in draft.words]
        drafted, parsed = ([w.lower() for w in ws] for ws in (self.words_of(draft), marked.words))
        tokens = [-1] * len(parsed)
        for i, j, size in SequenceMatcher(None, drafted, parsed, False).get_matching_blocks():
            tokens[j : j + size] = sources[i : i + size]
        # A word that the draft inflected anew stands for the one that it replaced.
        unused = {
            lemma: t for t, lemma in enumerate(self.marked.sentence.lemmas) if t not in tokens
        }
        origins, seen = [], {-1}
        for token, lemma in zip(tokens, marked.sentence.lemmas, strict=True):
            token = unused.get(lemma, -1) if token < 0 else token
            origins.append(-1 if token in seen else self.origins[token])
            seen.add(token)
        return Reading(marked, origins, self, draft.judgement)

    def as_written(self, span: Span) -> Span:
        """The longest stretch of the written sentence that a span of this reading comes from."""
        if self.parent is None:
            return span
        words = self.written.words
        tokens = sorted(origin for origin in self.origins[slice(*span)] if origin >= 0)
        if not tokens:
            after = [origin + 1 for origin in self.origins[: span[0]] if origin >= 0]
            place = after[-1] if after else min((o for o in self.origins if o >= 0), default=0)
            return place, place
        runs = [(tokens[0], tokens[0] + 1)]
        for before, token in pairwise(tokens):
            between = range(before + 1, token)
            joins = all(is_punctuation(words[t]) and t not in self.origins for t in between)
            runs.append((runs.pop()[0] if joins else token, token + 1))
        return max(runs, key=lambda run: run[1] - run[0])

    def dropped_edge(self) -> Span | None:
        """The opening or the ending that this reading's rewrite cut off, if it did nothing else."""
        assert self.parent is not None
        before, after = (
            [
                (origin, word.lower())
                for origin, word in zip(reading.origins, reading.marked.words, strict=True)
                if not is_punctuation(word)
            ]
            for reading in (self.parent, self)
        )
        if len(after) >= len(before) or (self.parent.parent and not self.parent.dropped_edge()):
            return None
        if before[: len(after)] == after:
            return before[len(after)][0], before[-1][0] + 1
        if before[-len(after) :] == after:
            return before[0][0], before[-len(after) - 1][0] + 1
        return None
