"""The sentence as it stands in the middle of a proof."""

from __future__ import annotations

from collections.abc import Collection

from nnl_allennlp.language.discourse.phrases import as_sentence, opening_word
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.language.text.words import join_words
from nnl_allennlp.logic.proof import Span
from nnl_allennlp.proving.planning.edits import Edit


def words_in(sentence: MarkedSentence, span: Span) -> str:
    return join_words(sentence.words[slice(*span)])


def sentence_without(
    premise: MarkedSentence, hypothesis: MarkedSentence, undone: Collection[Edit]
) -> str:
    """The hypothesis, with the premise's words wherever an edit is still to be made."""
    if not undone:
        return str(hypothesis.sentence)
    if any(edit.is_reordering for edit in undone):
        return str(premise.sentence)
    words: list[str] = []
    position = 0
    for edit in sorted(undone, key=lambda edit: (edit.hypothesis_span, edit.premise_span)):
        ours, (start, end) = _with_commas(premise, hypothesis, edit)
        words += _mid_sentence(hypothesis, (position, start))
        words += _mid_sentence(premise, ours)
        position = max(position, end)
    words += _mid_sentence(hypothesis, (position, len(hypothesis.words)))
    return as_sentence(_agreeing_articles(words))


def _with_commas(
    premise: MarkedSentence, hypothesis: MarkedSentence, edit: Edit
) -> tuple[Span, Span]:
    """The edit's spans, each with the commas beside it that the other sentence lacks."""
    ours, theirs = (
        [sentence.words[token : token + 1] == (",",) for token in (start - 1, end)]
        for sentence, (start, end) in zip((premise, hypothesis), edit.spans, strict=True)
    )
    first, second = (
        (start - (own[0] > other[0]), end + (own[1] > other[1])) if start < end else (start, end)
        for (start, end), own, other in zip(edit.spans, (ours, theirs), (theirs, ours), strict=True)
    )
    return first, second


def _mid_sentence(sentence: MarkedSentence, span: Span) -> list[str]:
    words = list(sentence.words[slice(*span)])
    if words and span[0] == 0:
        words[0] = opening_word(sentence)
    return words


def _agreeing_articles(words: list[str]) -> list[str]:
    for index, (word, following) in enumerate(zip(words, words[1:], strict=False)):
        # Spelling does not tell the sound of "hour", "union" or "FBI".
        if word in ("a", "an") and following.islower() and following[0] not in "hu":
            words[index] = "an" if following[0] in "aeio" else "a"
    return words
