"""The fewest words of a claim that the source does not bear out, each stretch with a reason."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from nnl_allennlp.language.text.words import join_words
from nnl_allennlp.logic.conclusion import Conclusion, Fault
from nnl_allennlp.logic.doubts import describe
from nnl_allennlp.logic.proof import Span
from nnl_allennlp.proving.rules.quantity_matching import Outcome
from nnl_allennlp.scoring.features.comparison import Comparison

_GAP = 4  # content words that may lie between two faulty ones in one stretch
_SHORT = 4  # words, of a phrase that is quoted as what the source says instead
_LARGELY_NEW = 0.35  # of its content words, with which a claim is at fault as a whole
_NOT_STATED = "The source does not say this."
_OTHERWISE = "The source says otherwise."


class _Stretch(NamedTuple):
    tokens: Span
    reason: str


def faults_in(claim: str, words: Comparison, conclusion: Conclusion) -> tuple[Fault, ...]:
    """Never empty. Against "The fee is 15%", the fault of "The fee is 25%" is "25%".

    A wrong figure is looked for first, then a word in another's place, then words that are new.
    """
    is_denied = conclusion.label == "contradiction"
    stretches = (
        list(_wrong_figures(words) if is_denied or not words.unexplained[_SHORT:] else ())
        or list(_replacements(words) if is_denied or not words.new[_SHORT:] else ())
        or list(_additions(words) if not is_denied else ())
    )
    offsets = _offsets(claim, words.claim.syntax.words)
    faults = [Fault((offsets[a][0], offsets[b - 1][1]), reason) for (a, b), reason in stretches]
    whole = Fault((0, len(claim)), _OTHERWISE if is_denied else _why_not(conclusion))
    return tuple(fault for fault in faults if fault.span[0] < fault.span[1]) or (whole,)


def _why_not(conclusion: Conclusion) -> str:
    failing = [step for step in conclusion.proof.steps if step.projected.label != "entailment"]
    doubts = [doubt for step in failing for doubt in step.doubts]
    known = (step.reason for step in failing if step.is_sure)
    return describe(doubts) or next(known, "") or _NOT_STATED


def _wrong_figures(words: Comparison) -> Iterator[_Stretch]:
    for match in words.quantities:
        if match.outcome is Outcome.CONFLICTING:
            yield _Stretch((match.claimed.quantity.start, match.claimed.quantity.end), match.reason)


def _replacements(words: Comparison) -> Iterator[_Stretch]:
    """Short phrases in the place of a phrase of the passage, opposites, and an added "not"."""
    passage, claim = words.passage, words.claim
    opcodes = SequenceMatcher(None, passage.keys, claim.keys, autojunk=False).get_opcodes()
    if 2 * sum(d - c for tag, _, _, c, d in opcodes if tag == "equal") < len(claim.keys):
        opcodes = []
    marked: set[int] = set()
    for tag, a, b, c, d in opcodes:
        old, new = passage.tokens[a:b], claim.tokens[c:d]
        is_denial = any(claim.syntax.deps[token] == "neg" for token in new)
        if max(len(old), len(new)) > _SHORT or tag == "equal":
            continue
        if old and not set(words.new).isdisjoint(new):
            marked.update(new)
            yield _Stretch((new[0], new[-1] + 1), _says(passage.syntax.words[old[0] : old[-1] + 1]))
        elif is_denial:
            yield _Stretch((new[0], new[-1] + 1), "The source does not deny this.")
    for new_word, old_word in words.opposites.items():
        if new_word not in marked:
            yield _Stretch((new_word, new_word + 1), _says([passage.syntax.words[old_word]]))


def _additions(words: Comparison) -> Iterator[_Stretch]:
    claim = words.claim
    faulty = words.missing or words.new
    if len(faulty) > _SHORT and len(faulty) >= _LARGELY_NEW * len(claim.content):
        yield _Stretch((claim.tokens[0], claim.tokens[-1] + 1), _NOT_STATED)
        return
    runs: list[list[int]] = []
    for token in faulty:
        if runs and claim.content.index(token) - claim.content.index(runs[-1][-1]) <= _GAP + 1:
            runs[-1].append(token)
        else:
            runs.append([token])
    for run in runs:
        start, end = run[0], run[-1] + 1
        phrase = join_words(claim.syntax.words[start:end])
        verb = "does not mention" if words.missing else "does not connect this with"
        yield _Stretch(
            (start, end), _NOT_STATED if run[_SHORT:] else f"The source {verb} “{phrase}”."
        )


def _says(words: Sequence[str]) -> str:
    return f"The source says “{join_words(words)}”."


def _offsets(text: str, words: Sequence[str]) -> list[Span]:
    """Where each token stands. One that the parser respelt, such as a curly quote, has no width."""
    spans, position = [], 0
    for word in words:
        start = text.find(word, position)
        if start < 0 or any(map(str.isalnum, text[position:start][len(word) :])):
            spans.append((position, position))
        else:
            position = start + len(word)
            spans.append((start, position))
    return spans
