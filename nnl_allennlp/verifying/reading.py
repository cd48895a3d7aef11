"""Has a judge read a few sentences together, for a claim that no one of them decides."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from nnl_allennlp.language.knowledge.quantities import find_quantities
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.parsing.syntax import syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.proving.judge import PairJudge, Verdict, fits
from nnl_allennlp.proving.premises.links import link
from nnl_allennlp.proving.premises.retrieval import terms_of, words_in
from nnl_allennlp.verifying.inquiry import Finding, Inquiry

_TOO_LONG = "The sentence at index {} did not fit in what the judge can read."
_FOR_LOGIC = "The claim only rearranges the source's words, and logic finds no contradiction."
_QUANTIFIERS = {"all", "some", "indefinite", "no"}
# The most sentences and the most words that are read.
_FOR_A_CLAIM = 5, 110
_FOR_A_PART = 3, 75
_SUPPORT_IF_CUT_OUT = 0.95
_REFUTATION = 0.8
_SUPPORT_PER_WORD = 0.85
_SAME_TOPIC = 0.2  # of a claim's weight, in a sentence that may contradict it


def read_together(
    inquiries: Sequence[Inquiry], judge: PairJudge, marker: SentenceMarker
) -> Iterator[tuple[Inquiry, Finding]]:
    picks = {inquiry: found for inquiry in inquiries if (found := _pick(inquiry, judge))}
    questions = [_question(inquiry, positions) for inquiry, positions in picks.items()]
    verdicts = judge.judge(questions) if questions else []
    texts = [[i.claim, *(i.source.sentences[p] for p in ps)] for i, ps in picks.items()]
    marked = iter(marker.mark([text for group in texts for text in group]))
    for (inquiry, positions), asked, verdict in zip(
        picks.items(), questions, verdicts, strict=True
    ):
        claim, evidence = next(marked), [next(marked) for _ in positions]
        verdict = Verdict(*verdict)
        details = {"asked": list(asked), "verdict": verdict._asdict()}
        verdict = _calibrated(verdict, inquiry)
        nearest = max(inquiry.source.index.coverage(inquiry.weights, p) for p in positions)
        if verdict.label == "contradiction" and nearest < _SAME_TOPIC:
            verdict = Verdict(verdict.entailment, 0.0, 1 - verdict.entailment)
        elif verdict.label == "contradiction" and _is_a_puzzle(inquiry, claim, evidence):
            verdict = Verdict(verdict.entailment, 0.0, 1 - verdict.entailment)
            details["reason"] = _FOR_LOGIC
        elif verdict.label == "entailment" and (word := _unfounded(inquiry, claim)):
            verdict = Verdict(0.0, verdict.contradiction, 1 - verdict.contradiction)
            details["reason"] = f"“{word}” is nowhere in the source."
        answer = link(evidence, [claim], verdict._asdict(), "judge", **details)
        yield inquiry, Finding(answer, positions)


def _pick(inquiry: Inquiry, judge: PairJudge) -> list[int]:
    """The positions to read, in the source's order. The least useful go until the rest fit."""
    sentences = inquiry.source.sentences
    most, most_words = _FOR_A_PART if inquiry.whole else _FOR_A_CLAIM
    picked = inquiry.source.index.spread(inquiry.weights, most)
    if inquiry.is_cut_out:
        picked = inquiry.ranked[:1]
    elif inquiry.has_short_source:
        picked = list(dict.fromkeys([*picked, *range(len(sentences))]))
    else:
        while picked[1:] and sum(len(sentences[p].split()) for p in picked) > most_words:
            picked.pop()
    if picked and (context := inquiry.source.context(picked[0])) is not None:
        picked = list(dict.fromkeys([picked[0], context, *picked]))
    while picked and not fits(judge, *_question(inquiry, sorted(picked))):
        inquiry.warnings.append(_TOO_LONG.format(inquiry.source.number(picked.pop())))
    return sorted(picked)


def _question(inquiry: Inquiry, positions: Sequence[int]) -> tuple[str, str]:
    return " ".join(inquiry.source.sentences[position] for position in positions), inquiry.claim


def _calibrated(verdict: Verdict, inquiry: Inquiry) -> Verdict:
    """The verdict, scaled so that the least support that will do makes even odds.

    Each word of a reworded claim gives the judge some cause for doubt, so a long one needs less.
    Copied words sway it the other way.
    """
    if verdict.contradiction > _REFUTATION:
        return verdict
    needed = min(_SUPPORT_PER_WORD ** len(words_in(inquiry.whole or inquiry.claim)), 0.5)
    needed = _SUPPORT_IF_CUT_OUT if inquiry.is_cut_out else needed
    scaled = verdict.leaning((1 - needed) / needed, 1.0)
    if scaled.label == "entailment" and scaled.entailment < 0.5:
        return Verdict(scaled.entailment, 0.0, 1 - scaled.entailment)
    return scaled


def _is_a_puzzle(
    inquiry: Inquiry, claim: MarkedSentence, evidence: Sequence[MarkedSentence]
) -> bool:
    """Whether only logic is at stake. A judge takes "some are" to deny "some are not"."""
    has_old_words = all(term in inquiry.source.index for term in inquiry.weights)
    is_logic = _has_logic(claim) and any(map(_has_logic, evidence))
    return inquiry.has_short_source and has_old_words and is_logic


def _has_logic(marked: MarkedSentence) -> bool:
    """It opens with a quantifier, or offers a choice."""
    opening = (mention.meaning for mention in marked.mentions if not mention.start)
    return "or" in marked.words or not _QUANTIFIERS.isdisjoint(opening)


def _unfounded(inquiry: Inquiry, claim: MarkedSentence) -> str:
    """A name or an exact number that the source lacks. Judges tend to overlook one."""
    if inquiry.has_short_source:
        return ""
    quantities = find_quantities(syntax_of(claim.sentence))
    bounded = {t for q in quantities if q.is_bounded for t in range(q.start, q.end)}
    for token, (word, tag) in enumerate(zip(claim.words, claim.sentence.tags, strict=True)):
        is_name = tag.startswith("NNP") and word[0].isupper() and word.isalpha()
        is_number = word[0].isdigit() and token not in bounded
        if (is_name or is_number) and not all(t in inquiry.source.index for t in terms_of(word)):
            return word
    return ""
