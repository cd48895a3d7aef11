"""Puts an edit's two phrases into a short upward sentence, for a judge to compare.

A judge reads every context as upward. For "No [puppies → dogs] bark" it is shown "This is about
the puppies" and "This is about the dogs", and the proof then projects its answer through "no".
"""

from __future__ import annotations

from nnl_allennlp.language.discourse.phrases import as_sentence, opening_word
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax, syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.edits import Edit

_AROUND_A_NOUN = ("this", "is", "about")
_DETERMINERS = ("det", "predet", "nummod", "poss")


def frame(derivation: Derivation, edit: Edit) -> tuple[str, str]:
    """The frame with the premise's words in it, and with the hypothesis's."""
    sides = derivation.premise.marked, derivation.hypothesis.marked
    home = int(edit.is_insertion)
    marked, (start, end) = sides[home], edit.spans[home]
    syntax = syntax_of(marked.sentence)
    head = _head_around(syntax, start, end)
    tokens = syntax.subtree(head) & _upward_around(marked, start, end)
    opening: tuple[str, ...] = ()
    if syntax.tags[head].startswith("NN"):
        tokens -= syntax.subtree(*syntax.dependents(head, *_DETERMINERS))
        firsts = (
            s.sentence.tags[at : at + 1] for s, (at, _) in zip(sides, edit.spans, strict=True)
        )
        is_determined = any(tag in ("DT", "PRP$", "PRP", "CD") for tags in firsts for tag in tags)
        opening = (*_AROUND_A_NOUN, *([] if is_determined else ["the"]))
    else:
        subjects = syntax.dependents(head, "expl", *SUBJECTS)
        tokens -= {
            *syntax.dependents(head, "mark"),
            *(t for t in subjects if "W" in syntax.tags[t]),
        }
        if not any(token in tokens or start <= token < end for token in subjects):
            opening = ("someone",)
    words = _words(marked)
    before = [words[token] for token in sorted(tokens) if token < start]
    after = [words[token] for token in sorted(tokens) if token >= end]
    old, new = (
        as_sentence([*opening, *before, *_words(side)[slice(*span)], *after]).rstrip(".!?") + "."
        for side, span in zip(sides, edit.spans, strict=True)
    )
    return old, new


def _words(marked: MarkedSentence) -> list[str]:
    return [opening_word(marked), *marked.words[1:]]


def _head_around(syntax: Syntax, start: int, end: int) -> int:
    """The nearest noun or verb whose phrase holds the span."""
    tops = [top for top in syntax.tops(start, end) if syntax.is_word(top)] or [start]
    head = tops[-1]
    while syntax.heads[head] != head and not (
        syntax.tags[head][:2] in ("NN", "VB")
        and syntax.deps[head] not in ("compound", "amod", "aux", "auxpass")
        and syntax.subtree(head).issuperset(tops)
    ):
        head = syntax.heads[head]
    return head


def _upward_around(marked: MarkedSentence, start: int, end: int) -> set[int]:
    """The tokens around a span that lie within every downward operator above it."""
    tokens = set(range(len(marked.words)))
    for scope in marked.scopes:
        is_inside = any(start <= token < end for token in scope.trigger)
        is_above = not is_inside and not scope.tokens.isdisjoint(range(start, end))
        if is_above and scope.signature.polarity != "up":
            tokens &= scope.tokens - set(scope.trigger)
    return tokens
