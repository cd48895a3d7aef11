"""The words in which a claim differs from its evidence: named, and marked in the text."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any, NamedTuple

from nnl_allennlp.explain.steps import StepView, read_steps, words_at
from nnl_allennlp.explain.wording import shorten_quotes
from nnl_allennlp.logic.proof import Span
from nnl_allennlp.logic.relations import Relation

_WORD = re.compile(r"\w+(?=n['’]t\b)|n['’]t\b|\w+|[^\w\s]", re.IGNORECASE)
_WIDEST_EDIT = 3  # in tokens; a wider substitution is compared word by word
_MOST_NAMED = 4


class Piece(NamedTuple):
    text: str
    is_marked: bool = False


class Difference(NamedTuple):
    premise_span: Span
    hypothesis_span: Span


def deciding_part(answer: Mapping[str, Any]) -> Mapping[str, Any]:
    """The part that refutes a claim or lacks support; otherwise the answer itself."""
    index = next((step["part"] for step in answer.get("proof") or () if "part" in step), None)
    return answer if index is None else deciding_part(answer["parts"][index])


def decisive_steps(steps: Sequence[StepView]) -> list[StepView]:
    """The steps that keep the hypothesis from following; if it follows, those that change it."""
    blocking = [step for step in steps if not step.keeps_truth]
    if steps and steps[-1].state.label == "contradiction":
        return [step for step in blocking if step.projected.label == "contradiction"] or blocking
    edits = (step for step in steps if step.is_guess or not step.is_whole)
    return blocking or [step for step in edits if step.relation is not Relation.EQUIVALENCE]


def find_differences(answer: Mapping[str, Any]) -> list[Difference]:
    # A chain of logic ends in the claim or its denial, whose words are not those of the evidence.
    if answer.get("parts") or answer.get("readings") or answer.get("evidence") == []:
        return []
    found = (d for step in decisive_steps(read_steps(answer)) for d in _within(answer, step))
    merged: list[Difference] = []
    for difference in sorted(set(found), key=lambda difference: difference[::-1]):
        if merged and all(a[1] == b[0] for a, b in zip(merged[-1], difference, strict=True)):
            spans = ((a[0], b[1]) for a, b in zip(merged.pop(), difference, strict=True))
            difference = Difference(*spans)
        merged.append(difference)
    return merged


def name_differences(answer: Mapping[str, Any]) -> str:
    """Such as: says “90” in place of “30”; adds “free”."""
    answer = deciding_part(answer)
    found = find_differences(answer)
    shown = found if len(found) <= _MOST_NAMED else found[: _MOST_NAMED - 1]
    runs = groupby((_named(answer, difference) for difference in shown), lambda named: named[0])
    phrases = [f"{verb} {' and '.join(words for _, words in run)}" for verb, run in runs]
    if len(shown) < len(found):
        phrases.append(f"and differs in {len(found) - len(shown)} more places")
    return shorten_quotes("; ".join(phrases))


def mark_differences(text: str, answer: Mapping[str, Any], side: str) -> list[Piece]:
    """`text` holds the tokens of that side, or some of them, and perhaps spells them otherwise.

    Words that a sound proof only leaves out are not marked: they are not the evidence.
    """
    answer = deciding_part(answer)
    spans = [
        getattr(difference, f"{side}_span")
        for difference in find_differences(answer)
        if answer["label"] != "entailment" or _length(difference.hypothesis_span)
    ]
    words = [
        (word, any(start <= index < end for start, end in spans))
        for index, token in enumerate(answer.get(f"{side}_tokens") or ())
        for word in _words(token)
    ]
    matches = _matches([word for word, _ in words], _words(text)) if spans else {}
    return _pieces(text, {shown for shown, token in matches.items() if words[token][1]})


def mark_new_words(text: str, before: str) -> list[Piece]:
    words = _words(text)
    return _pieces(text, set(range(len(words))) - _matches(_words(before), words).keys())


def _within(answer: Mapping[str, Any], step: StepView) -> Iterator[Difference]:
    spans = step.premise_span, step.hypothesis_span
    lengths = [_length(span) for span in spans]
    if not step.is_whole and (max(lengths) <= _WIDEST_EDIT or not min(lengths)):
        yield Difference(*spans)
        return
    ours, theirs = (
        [token.lower() for token in answer[f"{side}_tokens"][slice(*span)]]
        for side, span in zip(("premise", "hypothesis"), spans, strict=True)
    )
    matcher = SequenceMatcher(None, ours, theirs, False)
    is_close = sum(block.size for block in matcher.get_matching_blocks()) * 2 >= len(theirs)
    for _, start, end, first, last in matcher.get_opcodes():
        old, new = _unshared(ours, start, end, theirs), _unshared(theirs, first, last, ours)
        # In a loose paraphrase or a long stretch, nothing tells which words the new ones replace.
        is_paired = is_close and max(_length(old), _length(new)) <= _WIDEST_EDIT
        if not is_paired or (step.keeps_truth and not _length(new)):
            old = (start, start)
        if _length(old) or _length(new):
            yield Difference(_shifted(old, spans[0][0]), _shifted(new, spans[1][0]))


def _unshared(words: Sequence[str], start: int, end: int, others: Sequence[str]) -> Span:
    """The span, less the punctuation and the words that have only moved at either end of it."""
    own = [n for n in range(start, end) if words[n] not in others and _has_letters(words[n])]
    return (own[0], own[-1] + 1) if own else (start, start)


def _shifted(span: Span, offset: int) -> Span:
    return span[0] + offset, span[1] + offset


def _named(answer: Mapping[str, Any], difference: Difference) -> tuple[str, str]:
    old = _whole_words(answer, "premise", difference.premise_span)
    new = _whole_words(answer, "hypothesis", difference.hypothesis_span)
    if old.lower() == new.lower():
        return "uses", f"“{new}” in another way"
    if old and new:
        return "says", f"“{new}” in place of “{old}”"
    return ("adds", f"“{new}”") if new else ("leaves out", f"“{old}”")


def _whole_words(answer: Mapping[str, Any], side: str, span: Span) -> str:
    """The words of a span, which is widened if it starts inside one such as "don't"."""
    words = words_at(answer, side, span)
    is_cut = span[0] > 0 and words.lower().startswith(("n't", "'s"))
    return words_at(answer, side, (span[0] - 1, span[1])) if is_cut else words


def _length(span: Span) -> int:
    return span[1] - span[0]


def _has_letters(text: str) -> bool:
    return any(map(str.isalnum, text))


def _words(text: str) -> list[str]:
    return [word.lower().replace("’", "'") for word in _WORD.findall(text)]


def _matches(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """For each word of `new` that `old` has too, its place there."""
    blocks = SequenceMatcher(None, old, new, False).get_matching_blocks()
    return {block.b + n: block.a + n for block in blocks for n in range(block.size)}


def _pieces(text: str, marked: Collection[int]) -> list[Piece]:
    """The whole text, cut where a run of marked words starts or ends."""
    pieces = []
    position = 0
    for is_marked, run in groupby(enumerate(_WORD.finditer(text)), lambda word: word[0] in marked):
        words = [word for _, word in run]
        start, end = words[0].start(), words[-1].end()
        if is_marked and _has_letters(text[start:end]):
            pieces += [Piece(text[position:start]), Piece(text[start:end], True)]
            position = end
    return [*pieces, Piece(text[position:])]
