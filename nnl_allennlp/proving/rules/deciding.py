"""The one ordered list of rules. The first that applies to an edit decides its relation."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.proving.aligning.units import Side
from nnl_allennlp.proving.rules import exclusions, grammar, unknown_words
from nnl_allennlp.proving.rules.case import Case, Comparison, Piece
from nnl_allennlp.proving.rules.deletions import judge_deletion
from nnl_allennlp.proving.rules.licensing import licensed, with_assumptions
from nnl_allennlp.proving.rules.quantities import judge_quantities


def _stated(case: Case) -> Judgement | None:
    """The user's lexicon wins over all that we know."""
    return case.found if case.found.source == "lexicon" else None


def _deletion(case: Case) -> Judgement | None:
    if case.is_substitution or case.found.rule:
        return None
    judgement = judge_deletion(*case.phrases[0])
    if grammar.takes_over_a_role(case, judgement):
        return grammar.CHANGED_ROLE
    return judgement if case.left else judgement.converse


def _as_found(case: Case) -> Judgement:
    return case.found


_RULES: Sequence[Callable[[Case], Judgement | None]] = (
    unknown_words.unreadable,
    _stated,
    judge_quantities,
    grammar.tense,
    grammar.agent,
    grammar.whole_group,
    _deletion,
    grammar.swapped_roles,
    grammar.number,
    grammar.article,
    grammar.degree,
    grammar.relative_adjective,
    exclusions.opposites,
    unknown_words.names,
    unknown_words.unrelated_nouns,
    _as_found,
)


def decide(
    pieces: Sequence[Piece], premise: Side, hypothesis: Side, same_scene: bool = False
) -> list[Piece]:
    """The pieces, each with its relation and with any doubt that its place casts on that."""
    pair = Comparison(premise, hypothesis, pieces, same_scene)
    decided = [
        piece if piece.judgement.source == "identity" else _decided(Case(*piece, pair))
        for piece in pieces
    ]
    return with_assumptions(decided)


def _decided(case: Case) -> Piece:
    judgement = next(filter(None, (rule(case) for rule in _RULES)))
    judgement = exclusions.without_idle_clash(case, judgement)
    return Piece(case.left, case.right, licensed(case, judgement))
