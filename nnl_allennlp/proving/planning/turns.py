"""The step at which each edit shows in the sentence, so that every sentence of a proof is English.

"Did not sign" loses its "did" and gains its ending at the very step at which it loses "not".
"""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.parsing.syntax import SUBJECTS, syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.licences import Flag
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.rules.constituents import stranded_by

Sentences = tuple[MarkedSentence, MarkedSentence]

_CLAUSE_WORDS = frozenset({"be", "who", "which", "that"})
_AGREEING = frozenset({*SUBJECTS, "det", "nummod", "aux", "auxpass", "neg"})


def turns_of(edits: Sequence[Edit], sentences: Sentences) -> list[int]:
    """For each edit of an order, the position of the step that shows it.

    After an edit that cuts across phrases there is no English short of the hypothesis, so all
    that remains shows at once.
    """
    if len(edits) < 2:
        return [0] * len(edits)
    followers = [_follows_another(edit, sentences) for edit in edits]
    turns = [
        _turn_of_its_host(position, edits, followers, sentences) if follows else position
        for position, follows in enumerate(followers)
    ]
    if edits[0].is_reordering:
        turns = [0 if edit.is_trivial else turn for edit, turn in zip(edits, turns, strict=True)]
    ragged = (p for p, edit in enumerate(edits) if not followers[p] and _is_ragged(edit, sentences))
    if (last := next(ragged, None)) is None:
        return turns
    waiting = (_builds_a_clause(edit, sentences) for edit in edits)
    return [last if waits else min(turn, last) for turn, waits in zip(turns, waiting, strict=True)]


def _lone_words(edit: Edit, sentences: Sentences) -> tuple[str, ...]:
    """The lemmas that an edit takes away or adds. A substitution has none."""
    if not (edit.is_deletion or edit.is_insertion):
        return ()
    return sentences[edit.is_insertion].sentence.lemmas[slice(*edit.spans[edit.is_insertion])]


def _builds_a_clause(edit: Edit, sentences: Sentences) -> bool:
    return edit.judgement.has(Flag.GRAMMAR) and not _CLAUSE_WORDS.isdisjoint(
        _lone_words(edit, sentences)
    )


def _follows_another(edit: Edit, sentences: Sentences) -> bool:
    """Whether it changes only grammar, or takes away or adds a word that its neighbour needs."""
    start, end = edit.spans[edit.is_insertion]
    tags = sentences[edit.is_insertion].sentence.tags[start:end]
    is_needed = bool(_lone_words(edit, sentences)) and tags in (("DT",), ("CC",))
    return is_needed or edit.judgement.has(Flag.GRAMMAR)


def _turn_of_its_host(
    position: int, edits: Sequence[Edit], followers: Sequence[bool], sentences: Sentences
) -> int:
    """That of the nearest edit of content that it is bound to, or else of its group's first."""
    group = [position]
    for member in group:
        for other, edit in enumerate(edits):
            if other in group or edit.is_reordering:
                continue
            if _are_bound(edits[member], edit, sentences):
                if not followers[other]:
                    return other
                group.append(other)
    return min(group)


def _are_bound(first: Edit, second: Edit, sentences: Sentences) -> bool:
    """Whether their words stand side by side, or agree with each other."""
    for one, other in ((first, second), (second, first)):
        spans = list(zip(one.spans, other.spans, sentences, strict=True))
        if all(ours[1] == theirs[0] for ours, theirs, _ in spans):
            return True
        for ours, theirs, marked in spans:
            syntax = syntax_of(marked.sentence)
            if any(
                syntax.deps[token] in _AGREEING and theirs[0] <= syntax.heads[token] < theirs[1]
                for token in range(*ours)
            ):
                return True
    return False


def _is_ragged(edit: Edit, sentences: Sentences) -> bool:
    """Whether it leaves words without their head, or puts in a word of another class."""
    if edit.judgement.licence or edit.is_reordering:
        return False
    syntaxes = [syntax_of(marked.sentence) for marked in sentences]
    if edit.is_deletion or edit.is_insertion:
        tokens = set(range(*edit.spans[edit.is_insertion]))
        return edit.judgement.has(Flag.LOOSE) or bool(
            stranded_by(syntaxes[edit.is_insertion], tokens)
        )
    ours, theirs = (s.tags[anchor][:2] for s, anchor in zip(syntaxes, edit.anchors, strict=True))
    return edit.judgement.source == "network" and ours != theirs
