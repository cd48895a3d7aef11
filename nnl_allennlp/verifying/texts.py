"""Concludes the claims of a checked text, with their citations, and writes their answers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from nnl_allennlp.language.discourse.references import GUESSED_REFERENCE
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.logic.conclusion import Conclusion, Fault, probabilities
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.evidence_checker import lost_pronouns
from nnl_allennlp.logic.projectivity import IDENTITY
from nnl_allennlp.logic.proof import Proof, Side, Step
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.logic.writing import write_answer
from nnl_allennlp.proving.concluding import NO_RULE
from nnl_allennlp.proving.premises.premises import Premises
from nnl_allennlp.verifying.claim import Claim
from nnl_allennlp.verifying.pipeline import Pipeline
from nnl_allennlp.verifying.query import Query
from nnl_allennlp.verifying.unfounded import unfounded

_WRONG_CITATION = "wrong citation"
_NO_CLAIM = "This states no fact, so it is not checked."


class Task(NamedTuple):
    """One claim of a text, and the source to check it against."""

    claim: Claim
    premises: Premises
    lexicons: tuple[TermLexicon, ...] = ()

    def query(self) -> Query:
        """Where the claim cites chunks of the source, only they count."""
        claim, origins = self.claim, self.premises.document.origins
        doubts = claim.doubts or tuple(
            Doubt(GUESSED_REFERENCE, f"“{pronoun}” may stand for something else.")
            for pronoun in lost_pronouns(claim.text, claim.meaning)
        )
        among = None
        if claim.cites and origins[1:] and all(origin.name.isdigit() for origin in origins):
            among = frozenset(
                n for n, origin in enumerate(origins) if int(origin.name) in claim.cites
            )
        return Query(
            self.premises,
            claim.meaning,
            self.lexicons,
            doubts,
            claim.assumptions,
            among,
            claim.given,
        )


def conclude_claims(tasks: Sequence[Task], pipeline: Pipeline) -> list[Conclusion]:
    queries = {n: task.query() for n, task in enumerate(tasks) if task.claim.is_checked}
    bare = {n: queries.pop(n) for n in list(queries) if tasks[n].claim.is_bare}
    cited = {n: query for n, query in queries.items() if query.among != frozenset()}
    found = dict(zip(cited, pipeline.conclude([*cited.values()]), strict=True))
    widened = {
        number: replace(query, among=None)
        for number, query in queries.items()
        if query.among is not None and (number not in found or found[number].label != "entailment")
    }
    for number, whole in zip(widened, pipeline.conclude([*widened.values()]), strict=True):
        if whole.label == "entailment":
            found[number] = _as_cited(whole, tasks[number], widened[number], pipeline)
        elif number not in found or found[number].label == "neutral":
            found[number] = whole
    for number, query in bare.items():
        found[number] = unfounded(query, pipeline.marker, (*query.illegible, *query.doubts)[0])
    return [found.get(number) or _unchecked(task.claim) for number, task in enumerate(tasks)]


def write_claim(claim: Claim, conclusion: Conclusion) -> dict[str, Any]:
    """The answer to a claim. Its `spans` count the characters of the whole text."""
    faults = tuple(Fault(claim.original(span), reason) for span, reason in conclusion.faults)
    return {"claim": name_claim(claim), **write_answer(replace(conclusion, faults=faults))}


def name_claim(claim: Claim) -> dict[str, Any]:
    return {
        "index": claim.index,
        "span": list(claim.span),
        "text": claim.text,
        "checked": claim.is_checked,
        **({"meaning": claim.meaning} if claim.is_checked and claim.meaning != claim.text else {}),
        **({"cites": list(claim.cites)} if claim.cites else {}),
    }


def _as_cited(whole: Conclusion, task: Task, query: Query, pipeline: Pipeline) -> Conclusion:
    """The whole source supports what the cited chunks alone do not.

    That stands if the nearest sentence is in a cited chunk, to which others only add.
    """
    premises, cites = task.premises, [str(number) for number in task.claim.cites]
    nearest = premises.document.origins[premises.origin((query.nearest or [0])[0])].name
    names = list(dict.fromkeys(cited.place.source for cited in whole.evidence or ()))
    if nearest in cites and nearest in names:
        return whole
    right = [name for name in names if name not in cites] or [nearest]
    reason = f"This is not in {_sources(cites)}, which it cites, but in {_sources(right)}."
    return unfounded(query, pipeline.marker, Doubt(_WRONG_CITATION, reason), whole.evidence or ())


def _sources(names: Sequence[str]) -> str:
    return f"source {names[0]}" if len(names) == 1 else f"sources {' and '.join(names)}"


def _unchecked(claim: Claim) -> Conclusion:
    words = tuple(claim.text.split())
    text = Side(claim.text, words, ("up",) * len(words))
    step = Step(
        (0, 0),
        (0, len(words)),
        Relation.INDEPENDENCE,
        IDENTITY,
        "rule",
        rule=NO_RULE.id,
        reason=_NO_CLAIM,
        sentence=claim.text,
    )
    return Conclusion(Proof(Side("", (), ()), text, (step,)), probabilities("neutral"), evidence=())
