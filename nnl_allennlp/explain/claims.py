"""The answers of `Reasoner.verify`, for a terminal or as a page beside their source."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from nnl_allennlp.explain.account import (
    VERDICTS,
    certainty,
    chain,
    claim_text,
    claim_verdict,
    label_of,
)
from nnl_allennlp.explain.card import render_page
from nnl_allennlp.explain.differences import name_differences
from nnl_allennlp.explain.lines import evidence_lines, field, fields, note_lines, printable
from nnl_allennlp.logic.answer import LIKELY, PROVED

Answer = Mapping[str, Any]


def render_claims(answers: Sequence[Answer], width: int = 100) -> str:
    """What `nnl verify` prints."""
    answers, shared = _lift_warnings(answers)
    blocks = [_render_claim(answer, width) for answer in answers]
    closing = [*fields("Warning", shared, width), *field("", summarize_claims(answers), width, 0)]
    return "\n\n".join([*blocks, printable(closing)])


def _render_claim(answer: Answer, width: int) -> str:
    number = f"{answer['claim']['index'] + 1}."
    lines = field(number, claim_text(answer), width, indent=max(4, len(number) + 1))
    lines.append(f"    {claim_verdict(answer).upper()}")
    inner = width - 4
    if "error" in answer:
        details = field("Error", answer["error"], inner)
    else:
        details = _grounds(answer, inner)
        differences = name_differences(answer)
        details += field("Differs", differences and f"The claim {differences}.", inner)
        details += note_lines(answer, inner)
    return printable([*lines, *(f"    {line}" for line in details)])


def _grounds(answer: Answer, width: int) -> list[str]:
    lines = []
    for part in answer.get("parts", ()):
        lines += field("Part", f"{claim_text(part)} ({claim_verdict(part)})", width)
        lines += [f"  {line}" for line in _grounds(part, width - 2)]
    if lines:
        return lines
    steps = [link.step for link in chain(answer)]
    if answer["label"] == "neutral":
        remarks = fields("Reason", (s.reason for s in steps if s.is_whole and s.reason), width)
    else:
        guesses = (step.caveat or step.plain_sentence for step in steps if step.is_guess)
        remarks = fields("Guess", dict.fromkeys(guesses), width)
    return evidence_lines(answer, width) + remarks


def claim_cells(answer: Answer) -> dict[str, Any]:
    """The columns with which a table of claims begins."""
    return {
        "number": answer["claim"]["index"] + 1,
        "claim": claim_text(answer),
        "verdict": VERDICTS[label_of(answer)].of_claim,
        "differences": "" if "error" in answer else name_differences(answer),
    }


def summarize_claims(answers: Sequence[Answer]) -> str:
    """Such as `3 claims: 2 supported (1 proved, 1 likely), 1 not found.`"""
    counts = []
    for label, statuses in _tally(answers).items():
        sure = ", ".join(f"{statuses[s]:,} {s}" for s in (PROVED, LIKELY) if statuses[s])
        counts.append(f"{statuses.total():,} {VERDICTS[label].of_claim}{sure and f' ({sure})'}")
    return f"{len(answers):,} claim{'s' * (len(answers) != 1)}: {', '.join(counts) or 'none'}."


def render_claims_report(
    source: str | Sequence[str], answers: Iterable[Answer], title: str = "Claims"
) -> str:
    """One HTML file that needs nothing else. `source` is what `verify` was given."""
    answers, shared = _lift_warnings(list(answers))
    return render_page(
        "claims",
        title=title,
        answers=answers,
        warnings=shared,
        summary=summarize_claims(answers),
        counts={label: statuses.total() for label, statuses in _tally(answers).items()},
        passages=_passages(source, answers),
    )


def _lift_warnings(answers: Sequence[Answer]) -> tuple[list[Answer], list[str]]:
    """A warning that every claim has is about the source, and is shown once."""
    each = [answer.get("warnings", ()) for answer in answers if "error" not in answer]
    shared = [text for text in each[0] if all(text in other for other in each)] if each else []
    own = (
        [text for text in answer.get("warnings", ()) if text not in shared] for answer in answers
    )
    return [{**a, "warnings": texts} for a, texts in zip(answers, own, strict=True)], shared


def _tally(answers: Sequence[Answer]) -> dict[str, Counter[str]]:
    tally = {
        label: Counter(certainty(answer) for answer in answers if label_of(answer) == label)
        for label in VERDICTS
    }
    return {label: statuses for label, statuses in tally.items() if statuses}


class _Passage(NamedTuple):
    """A stretch of the source: a cited sentence, or the text between two."""

    text: str
    number: int = 0  # of the sentence
    citations: Mapping[int, str] = {}  # for a claim's number, the label that this sentence gives it


def _cited(answer: Answer) -> Iterator[tuple[Answer, str]]:
    for part in answer.get("parts", ()):
        yield from _cited(part)
    for item in (*answer.get("evidence", ()), *answer.get("conflict", ())):
        yield item, item.get("label", answer["label"])


def _passages(source: str | Sequence[str], answers: Sequence[Answer]) -> Iterator[_Passage]:
    citations: dict[int, dict[int, str]] = defaultdict(dict)
    spans = {}
    for answer in answers:
        for item, label in _cited(answer):
            spans[item["index"]] = item.get("span", ())
            citations[item["index"]].setdefault(answer["claim"]["index"] + 1, label)
    if not isinstance(source, str):
        for index, text in enumerate(source):
            yield _Passage(text, index + 1 if index in spans else 0, citations[index])
            yield _Passage("\n")
        return
    position = 0
    for index, (start, end) in sorted(spans.items()):
        yield _Passage(source[position:start])
        yield _Passage(source[start:end], index + 1, citations[index])
        position = end
    yield _Passage(source[position:])
