"""Tries every prover on a claim: the rules, chaining, look-ups and arithmetic, and its parts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from nnl_allennlp.language.discourse.parts import Split, split_claim
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.answer import STATUSES
from nnl_allennlp.logic.conclusion import Conclusion
from nnl_allennlp.proving.pairs import PairProver
from nnl_allennlp.verifying.by_chaining import Chain, by_chaining, differ_by_one_edit
from nnl_allennlp.verifying.by_figures import by_figures
from nnl_allennlp.verifying.by_parts import by_parts
from nnl_allennlp.verifying.by_rules import BRIDGED, Trial, by_rules
from nnl_allennlp.verifying.conflicts import both_sides, with_conflicts
from nnl_allennlp.verifying.query import Finding, Query
from nnl_allennlp.verifying.unfounded import unfounded

_DEPTH = 3  # of parts within parts
_MOST_PARTS = 12  # of one sentence at one joint


@dataclass(frozen=True, eq=False)
class Attempts:
    """All that the provers made of one query."""

    query: Query
    trials: Sequence[Trial]
    chain: Chain = Chain()
    others: tuple[Finding, ...] = ()

    @cached_property
    def findings(self) -> list[Finding]:
        """The surest first. Of equals, the one with fewest doubts, and then the nearest."""
        found = [*self.others, *(trial.finding for trial in self.trials), self.chain.finding]
        return sorted(filter(None, found), key=lambda finding: _rank(finding.conclusion))

    @property
    def is_proved(self) -> bool:
        return any(finding.conclusion.is_proved for finding in self.findings[:1])

    def settled(self, marker: SentenceMarker) -> Conclusion | None:
        """A proof, or the conclusion that the source is at odds with itself. Else None."""
        if conflict := both_sides(self.query, self.findings, self.chain.clash, marker):
            return conflict
        best = self.query.as_read(self.findings[0].conclusion) if self.is_proved else None
        return self.noted(best) if best and best.is_proved else None

    def noted(self, conclusion: Conclusion) -> Conclusion:
        """The conclusion, with what the other attempts found against it."""
        conclusion = with_conflicts(conclusion, self.query, self.findings, self.chain.clash)
        bound = "" if conclusion.is_proved else self.chain.search_bound
        return replace(conclusion, search_bound=bound) if bound else conclusion


class Provers:
    def __init__(self, marker: SentenceMarker) -> None:
        self._marker = marker
        self._rules = PairProver(marker)

    def attempt(self, queries: Sequence[Query], depth: int = 0) -> list[Attempts]:
        """Each claim is one sentence, and all have the same lexicons."""
        if not queries:
            return []
        tried = list(map(Attempts, queries, by_rules(queries, self._rules, are_parts=depth > 0)))
        tried = [
            replace(each, others=by_figures(each.query, each.is_proved, self._marker))
            for each in tried
        ]
        chains = by_chaining(queries, [attempts.is_proved for attempts in tried], self._rules)
        tried = [replace(each, chain=chain) for each, chain in zip(tried, chains, strict=True)]
        return self._with_parts(tried, depth) if depth < _DEPTH else tried

    def _with_parts(self, tried: Sequence[Attempts], depth: int) -> list[Attempts]:
        divisible = [each.query for each in tried if _may_hold_in_parts(each, depth)]
        marked = self._marker.mark([query.claim for query in divisible])
        splits = {
            query: split
            for query, split in zip(divisible, map(split_claim, marked), strict=True)
            if split and len(split.parts) <= _MOST_PARTS
        }
        parts = [
            part for q, split in splits.items() for part in q.in_parts(split.parts, self._marker)
        ]
        of_parts = iter(self.attempt(parts, depth + 1))
        return [
            self._joined(each, split, [next(of_parts) for _ in split.parts])
            if (split := splits.get(each.query))
            else each
            for each in tried
        ]

    def _joined(self, whole: Attempts, split: Split, parts: Sequence[Attempts]) -> Attempts:
        """Adds the conclusion by parts, if they all hold or one is refuted."""
        labels = {each.findings[0].conclusion.label if each.findings else "" for each in parts}
        if labels != {"entailment"} and "contradiction" not in labels:
            return whole
        query = whole.query
        concluded = [self._best(part) for part in parts]
        conclusion = by_parts(query.claim, self._marker.mark([query.claim]), split, concluded)
        best = [finding for part in parts for finding in part.findings[:1]]
        used = {
            p for found, positions in best if found.label == conclusion.label for p in positions
        }
        return replace(whole, others=(*whole.others, Finding(conclusion, tuple(sorted(used)))))

    def _best(self, part: Attempts) -> Conclusion:
        if settled := part.settled(self._marker):
            return settled
        if part.findings:
            return part.query.as_read(part.findings[0].conclusion)
        return unfounded(part.query, self._marker)


def _rank(conclusion: Conclusion) -> tuple[int, int]:
    doubts = conclusion.all_doubts if conclusion.label != "neutral" else ()
    return STATUSES.index(conclusion.status), len(doubts)


def _may_hold_in_parts(attempts: Attempts, depth: int) -> bool:
    """One small edit that keeps a claim from its sentence would keep one of its parts too."""
    query = attempts.query
    if attempts.is_proved or attempts.chain.doubts or query.illegible or not query.nearest:
        return False
    if depth and len(query.new_terms) > BRIDGED:
        return False
    is_alone = not query.nearest[1:] and not any(
        f.conclusion.label != "neutral" for f in attempts.findings
    )
    return not (
        is_alone and differ_by_one_edit(query.premises.sentences[query.nearest[0]], query.claim)
    )
