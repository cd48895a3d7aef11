"""The one way from a claim and its source to a conclusion: the provers, and then the scorer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from nnl_allennlp.documents.limits import check_size
from nnl_allennlp.language.discourse.parts import Split
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.text.sentence_breaks import sentences_of
from nnl_allennlp.logic.conclusion import Conclusion, Fault
from nnl_allennlp.logic.doubts import Doubt, describe
from nnl_allennlp.scoring.case import Case
from nnl_allennlp.scoring.faults import faults_in
from nnl_allennlp.scoring.features.comparison import Comparison
from nnl_allennlp.verifying.by_parts import by_parts
from nnl_allennlp.verifying.provers import Attempts, Provers
from nnl_allennlp.verifying.query import Query

Decide = Callable[[Sequence[Case]], Sequence[Conclusion]]


class Pipeline:
    """`decide` concludes whatever the provers leave open."""

    def __init__(self, marker: SentenceMarker, decide: Decide) -> None:
        self.marker = marker
        self._provers = Provers(marker)
        self._decide = decide

    def check_claim(self, claim: str, role: str) -> None:
        """Refuses a claim that has no words, or is over a limit."""
        check_size([claim], role)
        self.marker.check_words(claim, role)
        for sentence in sentences_of(claim):
            self.marker.check_length(sentence, role)

    def prove(self, queries: Sequence[Query]) -> list[Conclusion]:
        """As `conclude`, but a premise of one sentence is not cited as evidence."""
        return [
            uncited(conclusion) if query.premises.is_one_sentence else conclusion
            for query, conclusion in zip(queries, self.conclude(queries), strict=True)
        ]

    def conclude(self, queries: Sequence[Query]) -> list[Conclusion]:
        """A claim of several sentences is concluded from them, as its parts."""
        divided = [self.by_sentence(query) for query in queries]
        concluded = iter(self._conclude([sentence for own in divided for sentence in own]))
        return [
            _with_warnings(self._joined(query, [next(concluded) for _ in own]), query)
            for query, own in zip(queries, divided, strict=True)
        ]

    def by_sentence(self, query: Query) -> list[Query]:
        if query.claim in query.premises.positions:
            return [query]
        sentences = sentences_of(query.claim)
        return query.in_parts(sentences, self.marker) if sentences[1:] else [query]

    def prepare(self, queries: Sequence[Query]) -> list[Conclusion | Case]:
        """For each claim of one sentence, what the provers settle, or else the scorer's case."""
        return [self._prepared(attempts) for attempts in self._attempt(queries)]

    def _conclude(self, queries: Sequence[Query]) -> list[Conclusion]:
        tried = self._attempt(queries)
        prepared = [self._prepared(attempts) for attempts in tried]
        cases = [each for each in prepared if isinstance(each, Case)]
        decided = iter(self._decide(cases) if cases else ())
        return [
            attempts.noted(_as_decided(next(decided), attempts.query))
            if isinstance(each, Case)
            else each
            for attempts, each in zip(tried, prepared, strict=True)
        ]

    def _attempt(self, queries: Sequence[Query]) -> list[Attempts]:
        groups = defaultdict(list)
        for query in queries:
            groups[query.lexicons].append(query)
        tried = {a.query: a for group in groups.values() for a in self._provers.attempt(group)}
        return [tried[query] for query in queries]

    def _prepared(self, attempts: Attempts) -> Conclusion | Case:
        if not (settled := attempts.settled(self.marker)):
            return _case(attempts)
        if settled.label == "entailment" or settled.faults:
            return settled
        query, refuted = attempts.query, settled.deciding_parts[0] if settled.parts else settled
        premise, claim = self.marker.mark([refuted.proof.premise.text, query.claim])
        words = Comparison(premise, claim, query.premises.index)
        return replace(settled, faults=faults_in(query.claim, words, settled))

    def _joined(self, query: Query, parts: Sequence[Conclusion]) -> Conclusion:
        if not parts[1:]:
            return parts[0]
        split = Split(sentences_of(query.claim))
        return query.as_read(by_parts(query.claim, self.marker.mark(split.parts), split, parts))


def uncited(conclusion: Conclusion) -> Conclusion:
    """Without its evidence, unless a lemma restates that."""
    cited = conclusion.evidence or ()
    if conclusion.lemmas and not conclusion.working:
        return conclusion
    doubts = [doubt for evidence in cited for doubt in evidence.doubts]
    return replace(conclusion, evidence=None).doubted(*doubts)


def _case(attempts: Attempts) -> Case:
    query, premises = attempts.query, attempts.query.premises
    passage = premises.passage(query.claim, query.lexicons, among=query.among)
    chained = attempts.chain.finding
    if chained and chained.conclusion.label == "entailment":  # a chain meets its conditions
        objections: tuple[Doubt, ...] = ()
    else:
        objections = premises.objections(query.claim, passage.positions, query.given)
    nearest = [trial for trial in attempts.trials if trial.position == query.nearest[0]]
    # Of a sentence's readings, the later have more of its context.
    best = min(
        reversed(nearest), key=lambda t: t.finding.conclusion.label == "neutral", default=None
    )
    derivations = best.derivations if best else ()
    of_passage = (
        derivation
        for trial in nearest
        for derivation in trial.derivations
        if str(derivation.premise.written.sentence) == passage.text
    )
    return Case(
        query.claim,
        passage.text,
        tuple(map(premises.evidence, passage.positions)),
        tuple(query.as_read(finding.conclusion) for finding in attempts.findings),
        next(iter(derivations), None),
        next((each for each in (*of_passage, *derivations) if each.is_direct), None),
        premises.index,
        (*query.doubts, *query.illegible, *objections, *attempts.chain.doubts),
        query.lexicons,
    )


def _as_decided(conclusion: Conclusion, query: Query) -> Conclusion:
    if query.illegible:
        why = describe(query.illegible)
        faults = (Fault((0, len(query.claim)), why),)
        return replace(conclusion, faults=faults, warnings=(*conclusion.warnings, why))
    return conclusion.assuming(*query.assumptions) if conclusion.label != "neutral" else conclusion


def _with_warnings(conclusion: Conclusion, query: Query) -> Conclusion:
    warnings = tuple(dict.fromkeys((*query.premises.warnings, *conclusion.warnings)))
    return replace(conclusion, warnings=warnings) if warnings else conclusion
