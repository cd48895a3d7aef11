"""Drops the parts of a premise that the hypothesis never mentions, where a rule shows they may go.

For "Rennyo fled to Yoshizaki, where he built a temple" and "Rennyo reached Yoshizaki", the proof
first drops the temple, so that a reader sees which part of the premise the judge relied on.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from nnl_allennlp.language.knowledge.judgement import UNKNOWN
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax, syntax_of
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.asking.dialogue import Dialogue, parse
from nnl_allennlp.proving.asking.topic import stems_of
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.orders import Move
from nnl_allennlp.proving.planning.planner import Planner
from nnl_allennlp.proving.rules.rewrites.draft import Draft

_OPTIONAL = ("prep", "advcl", "relcl", "acl", "appos", "conj", "npadvmod", "parataxis")
_FEWEST_WORDS = 2  # content words in a part that is worth dropping
_TRIES = 2
_NARROWS = Relation.FORWARD_ENTAILMENT


def focused(
    direct: Derivation, planner: Planner, lexicons: Sequence[TermLexicon]
) -> Dialogue[Derivation | None]:
    """The derivation from what is left of the premise. None if nothing can surely go."""
    premise, hypothesis = direct.premise, direct.hypothesis
    stems, wanted = stems_of(premise.marked), set(stems_of(hypothesis.marked)) - {""}
    needed = {token for token, stem in enumerate(stems) if stem in wanted}
    dropped = {
        token
        for part in (_parts_without(syntax_of(premise.marked.sentence), needed) if needed else ())
        if sum(bool(stems[token]) for token in part) >= _FEWEST_WORDS
        for token in part
    }
    for _ in range(_TRIES):
        if not dropped:
            break
        kept = [token for token in range(len(stems)) if token not in dropped]
        rest = yield from parse(premise.text_of(Draft(UNKNOWN, kept)))
        moves = planner.plan(premise.marked, rest, lexicons).narrow[0]
        sure = [move.edit for move in moves if _surely_drops(move)]
        if sure and len(sure) == len(moves):
            longest = max(sure, key=lambda edit: len(range(*edit.premise_span))).judgement
            reading = premise.rewritten(Draft(replace(longest, relation=_NARROWS), kept), rest)
            return Derivation(reading, hypothesis, planner.plan(rest, hypothesis.marked, lexicons))
        dropped &= {token for edit in sure for token in range(*edit.premise_span)}
    return None


def _surely_drops(move: Move) -> bool:
    judgement = move.edit.judgement
    is_entailed = move.signature.project(judgement.relation).label == "entailment"
    return move.edit.is_deletion and judgement.is_certain and is_entailed


def _parts_without(syntax: Syntax, needed: set[int]) -> Iterator[set[int]]:
    """The largest optional phrases and clauses that hold none of the needed tokens."""
    waiting = [token for token, head in enumerate(syntax.heads) if head == token]
    for token in waiting:
        part = syntax.subtree(token)
        if part.isdisjoint(needed) and syntax.deps[token] in (*_OPTIONAL, "ROOT"):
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
