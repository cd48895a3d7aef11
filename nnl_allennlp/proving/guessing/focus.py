"""Drops the parts of a premise that the hypothesis never mentions, where a rule lets them go.

For "Rennyo fled to Yoshizaki, where he built a temple" and "Rennyo reached Yoshizaki", the proof
first drops the temple, so that a reader sees which part of the premise the judge relied on.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from nnl_allennlp.language.knowledge.judgement import by_rule
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax, syntax_of
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.guessing.kinship import related_tokens, stems_of
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.edits import Edit
from nnl_allennlp.proving.planning.orders import Move
from nnl_allennlp.proving.planning.planner import Planner
from nnl_allennlp.proving.rules.rewrites.draft import Draft

_DROPPED = by_rule(Relation.FORWARD_ENTAILMENT, "unmentioned")
_PHRASES = ("prep", "advcl", "relcl", "acl", "appos", "conj", "npadvmod", "parataxis", "ROOT")
_CLOSERS = {"(": ")", "[": "]", "--": "--", "—": "—", '"': '"'}
_TRIES = 2


def focused(
    direct: Derivation,
    planner: Planner,
    marker: SentenceMarker,
    lexicons: Sequence[TermLexicon],
) -> Derivation | None:
    """The derivation from what is left of the premise. None if nothing can go.

    Phrases of two content words or more are dropped.
    """
    premise, hypothesis = direct.premise, direct.hypothesis
    stems, needed = stems_of(premise.marked), related_tokens(premise.marked, hypothesis.marked)
    syntax = syntax_of(premise.marked.sentence)
    parts = _parts_without(syntax, needed) if needed else ()
    dropped = {
        token
        for part in parts
        if sum(bool(stems[t]) for t in part) > 1 and not _splits_a_word(syntax, part)
        for token in part
    }
    for _ in range(_TRIES):
        if not dropped:
            break
        draft = Draft(_DROPPED, _kept(syntax, dropped))
        [rest] = marker.mark([premise.text_of(draft)])
        moves = planner.plan(premise.marked, rest, lexicons).narrow[0]
        allowed = [move.edit for move in moves if _may_drop(move)]
        sure = [edit for edit in allowed if edit.judgement.is_certain]
        if 2 * len(_tokens(sure)) >= len(_tokens(allowed)):  # the step is then worth keeping sure
            allowed = sure
        if allowed and len(allowed) == len(moves):
            doubts = (doubt for edit in allowed for doubt in edit.judgement.all_doubts)
            draft = draft._replace(judgement=replace(_DROPPED, doubts=tuple(dict.fromkeys(doubts))))
            reading = premise.rewritten(draft, rest)
            return Derivation(reading, hypothesis, planner.plan(rest, hypothesis.marked, lexicons))
        dropped &= _tokens(allowed)
    return None


def _tokens(edits: Sequence[Edit]) -> set[int]:
    return {token for edit in edits for token in range(*edit.premise_span)}


def _splits_a_word(syntax: Syntax, part: set[int]) -> bool:
    ends = min(part) - 1, min(part), max(part), max(part) + 1
    return any(syntax.form(token) in ("-", "/") for token in ends)


def _kept(syntax: Syntax, dropped: set[int]) -> list[int]:
    """The other tokens. Two brackets or dashes stay together if any word between them does."""
    kept = set(range(len(syntax))) - dropped
    opened: list[int] = []
    for token, form in enumerate(syntax.forms):
        if opened and _CLOSERS[syntax.forms[opened[-1]]] == form:
            pair = opened.pop(), token
            has_words = any(t in kept and syntax.is_word(t) for t in range(*pair))
            kept = kept.union(pair) if has_words else kept.difference(range(pair[0], token + 1))
        elif form in _CLOSERS:
            opened.append(token)
    words = [token for token in sorted(kept) if syntax.is_word(token)]
    return sorted(kept - {token for token in words[-1:] if syntax.deps[token] == "cc"})


def _may_drop(move: Move) -> bool:
    is_entailed = move.signature.project(move.edit.judgement.relation).label == "entailment"
    return is_entailed and (move.edit.is_deletion or move.edit.is_trivial)


def _parts_without(syntax: Syntax, needed: set[int]) -> Iterator[set[int]]:
    """The largest optional phrases and clauses that hold none of the needed tokens."""
    waiting = [token for token, head in enumerate(syntax.heads) if head == token]
    for token in waiting:
        part = syntax.subtree(token)
        if part.isdisjoint(needed) and syntax.deps[token] in _PHRASES:
            if syntax.deps[token] == "conj":
                part.update(syntax.dependents(syntax.heads[token], "cc"))
            yield part
            continue
        later = [c for c in syntax.dependents(token, "conj") if syntax.dependents(c, *SUBJECTS)]
        if later and (first := part - syntax.subtree(*later)).isdisjoint(needed):
            yield first
            waiting.extend(later)
        else:
            waiting.extend(syntax.children[token])
