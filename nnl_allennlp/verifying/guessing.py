"""What logic leaves open goes to a model: with one sentence where one will do, else with a few."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from nnl_allennlp.language.discourse.references import opens_with_pronoun
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.proving.judge import PairJudge
from nnl_allennlp.proving.premises.retrieval import terms_of
from nnl_allennlp.verifying.attempts import Attempt, ProvePairs, findings_of, resolved
from nnl_allennlp.verifying.inquiry import Finding, Inquiry, best
from nnl_allennlp.verifying.pinning import pinned
from nnl_allennlp.verifying.reading import read_together

_CLOSE = 0.75  # of a claim's weight, in a sentence that can decide it alone
_MOST_RIVALS = 2
_ENTAILING = ("equivalence", "forward_entailment")
_SAID = "What the source reports as said is true."
_LONG_CLAIM = 6  # terms


def by_model(
    claims: Sequence[Inquiry], guess: ProvePairs, judge: PairJudge | None, marker: SentenceMarker
) -> None:
    inquiries = [leaf for claim in claims for leaf in _open_leaves(claim)]
    for inquiry in inquiries:
        inquiry.findings += _beheaded(inquiry)
    inquiries = [inquiry for inquiry in inquiries if not inquiry.findings]
    meant = _meant(inquiries, marker)
    alone = [i for i in inquiries if i not in meant and (not judge or _is_local(i))]
    nearest = (Attempt(inquiry, (inquiry.ranked or [0])[0]) for inquiry in alone)
    _try([*meant.values(), *(a for a in nearest if not (judge and _leans_back(a)))], guess, marker)
    if judge is None:
        return
    unsettled = [i for i in inquiries if not i.findings or _needs_second_look(i)]
    for inquiry, finding in pinned(list(read_together(unsettled, judge, marker)), guess, marker):
        labels = {earlier.answer["label"] for earlier in inquiry.findings}
        if finding.answer["label"] not in labels - {"neutral"}:
            if labels and finding.answer["label"] == "entailment":
                finding.answer["assumptions"] += [_SAID] * _is_only_said(inquiry.findings[0].answer)
            inquiry.findings = [finding]
    leaves = [member for claim in claims for member in claim.family() if not member.parts]
    rivals = (Attempt(inquiry, position) for inquiry in leaves for position in _rivals(inquiry))
    _try([rival for rival in rivals if not _leans_back(rival)], guess, marker)


def _try(attempts: Sequence[Attempt], guess: ProvePairs, marker: SentenceMarker) -> None:
    for inquiry, finding in findings_of(attempts, guess, marker):
        inquiry.findings.append(finding)


def _meant(inquiries: Sequence[Inquiry], marker: SentenceMarker) -> dict[Inquiry, Attempt]:
    """For claims whose words no sentence has until a pronoun or a short name is resolved."""
    attempts = [Attempt(i, p) for i in inquiries for p in i.candidates if i.lacks(i.candidates[0])]
    return {
        attempt.inquiry: attempt
        for attempt in reversed(list(resolved(attempts, marker)))
        if attempt.inquiry.weights.keys() <= set(terms_of(attempt.premise))
    }


def _open_leaves(inquiry: Inquiry) -> Iterator[Inquiry]:
    """What a model must decide. It reads a list whole, unless logic has settled some of it."""
    if inquiry.final_label:
        return
    if inquiry.split and inquiry.split.is_list and not any(p.final_label for p in inquiry.parts):
        inquiry.split, inquiry.parts = None, []
    if not inquiry.parts:
        yield inquiry
    for part in inquiry.parts:
        yield from _open_leaves(part)


def _beheaded(inquiry: Inquiry) -> list[Finding]:
    """The rules' answer, if a copied claim cuts "a photograph of the queen" down to "the queen".

    It then speaks of another thing, which a judge overlooks among so many shared words.
    """
    return [
        guess
        for guess in inquiry.guesses
        if inquiry.is_cut_out and guess.positions == inquiry.ranked[:1]
        if any(step.get("rule") == "head" for step in _failing(guess.answer))
    ]


def _is_local(inquiry: Inquiry) -> bool:
    """Whether the nearest sentence must decide the claim.

    So it is if no other adds a word of it, and also if the claim was cut from the source: pieces
    of several sentences spliced together look well supported to a judge that reads them all.
    """
    if len(inquiry.source.sentences) == 1 or inquiry.is_cut_out:
        return True
    if not inquiry.ranked:
        return False
    index, nearest = inquiry.source.index, inquiry.ranked[0]
    if any(g.positions == [nearest] and g.has_step_by("lexicon") for g in inquiry.guesses):
        return True  # only the prover of pairs heeds the lexicon
    is_spread = any(t in index and t not in index.terms[nearest] for t in inquiry.weights)
    return not is_spread and index.coverage(inquiry.weights, nearest) >= _CLOSE


def _leans_back(attempt: Attempt) -> bool:
    """Alone, "She left" would seem to contradict "Okafor left"."""
    is_named = not opens_with_pronoun(attempt.inquiry.claim)
    return is_named and attempt.position > 0 and opens_with_pronoun(attempt.premise)


def _needs_second_look(inquiry: Inquiry) -> bool:
    """Whether the answer from one sentence is of a kind that a plain reading does better.

    Logic knows better than a judge what the loss of "unless ..." or "believes ..." does. But in
    a long sentence, a changed role is often a slip of the parser.
    """
    answer = (finding := best(inquiry.findings)).answer
    if _is_only_said(answer):
        return True
    if not inquiry.is_cut_out or "lemmas" in answer or finding.has_step_by("lexicon"):
        return False
    if answer["label"] != "neutral":
        return answer["label"] == "entailment" and finding.has_step_by("judge")
    is_slip = all(step.get("rule") == "changed role" for step in _failing(answer))
    is_long = len(inquiry.weights) >= _LONG_CLAIM
    return (is_slip and is_long) or inquiry.lacks(inquiry.ranked[0]) > 0


def _is_only_said(answer: dict[str, Any]) -> bool:
    """Whether all that stands in the way is a bare "..., the police said", as in most news."""
    steps, tokens = _failing(answer), answer["premise_tokens"]
    return bool(steps) and all(
        step.get("rule") == "attribution"
        and {"said", "says"} & set(tokens[slice(*step["premise_span"])])
        for step in steps
    )


def _failing(answer: dict[str, Any]) -> list[dict[str, Any]]:
    return [step for step in answer["proof"] if step["projected"] not in _ENTAILING]


def _rivals(inquiry: Inquiry) -> list[int]:
    """Sentences that differ from the claim by a word, and may say the opposite of its evidence."""
    if not inquiry.findings or len(inquiry.weights) < 2 or inquiry.is_exhausted:
        return []
    heard = {position for finding in inquiry.findings for position in finding.positions}
    is_decided = best(inquiry.findings).answer["label"] != "neutral"
    near = [p for p in inquiry.ranked if p not in heard and inquiry.lacks(p) <= is_decided]
    return near[:_MOST_RIVALS]
