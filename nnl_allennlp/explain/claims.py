"""The answers of `Reasoner.verify`, for a terminal, a table, or a page beside their source."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from nnl_allennlp.explain.account import chain, claim_text, reading
from nnl_allennlp.explain.card import render_page
from nnl_allennlp.explain.checked_text import CheckedText
from nnl_allennlp.explain.differences import name_differences
from nnl_allennlp.explain.faults import faults_of
from nnl_allennlp.explain.lines import evidence_lines, field, fields, note_lines, printable
from nnl_allennlp.explain.outcomes import (
    ERROR,
    NO_CLAIMS,
    SUPPORTED,
    WORST_FIRST,
    Outcome,
    certainty,
    counted,
    describe_outcome,
    outcome_of,
)
from nnl_allennlp.logic.answer import LIKELY, PROVED

Answer = Mapping[str, Any]

CLAIM_COLUMNS = ("number", "claim", "verdict", "differences")


def render_claims(answers: Sequence[Answer], width: int = 100) -> str:
    """What `nnl verify` prints, but for its verdict on the whole text."""
    printer = ClaimPrinter()
    blocks = [printer.render(answer, width) for answer in answers]
    return "\n\n".join([*blocks, printable(field("", summarize_claims(answers), width, 0))])


class ClaimPrinter:
    """Renders claims one by one. A warning comes with the first claim that has it, and no other."""

    def __init__(self) -> None:
        self._warned: set[str] = set()

    def render(self, answer: Answer, width: int) -> str:
        warnings = [text for text in answer.get("warnings", ()) if text not in self._warned]
        self._warned.update(warnings)
        number = f"{answer['claim']['index'] + 1}."
        lines = field(number, claim_text(answer), width, indent=max(4, len(number) + 1))
        details = _details({**answer, "warnings": warnings}, width - 4)
        details.insert(0, describe_outcome(answer).upper())
        return printable([*lines, *(f"    {line}" for line in details)])


def claim_cells(answer: Answer) -> dict[str, Any]:
    """The columns with which a table of claims begins."""
    outcome = outcome_of(answer)
    differences = "" if outcome in (ERROR, NO_CLAIMS) else name_differences(answer)
    differences = " ".join(map(str, faults_of(answer))) or differences
    cells = (answer["claim"]["index"] + 1, claim_text(answer), outcome.word, differences)
    return dict(zip(CLAIM_COLUMNS, cells, strict=True))


def summarize_claims(answers: Sequence[Answer]) -> str:
    """Such as `3 claims: 2 supported (1 proved, 1 likely), 1 unsupported.`"""
    tally = _tally(answers)
    idle = tally.pop(NO_CLAIMS, Counter()).total()
    counts = []
    for outcome, statuses in tally.items():
        sure = ", ".join(f"{statuses[s]:,} {s}" for s in (PROVED, LIKELY) if statuses[s])
        counts.append(f"{outcome.counted(statuses.total())}{sure and f' ({sure})'}")
    summary = f"{counted(len(answers) - idle, 'claim')}: {', '.join(counts)}." if counts else ""
    rest = f"{counted(idle, 'sentence')} with no claims." if idle else ""
    return f"{summary} {rest}".strip() or "No claims."


def render_claims_report(
    source: Any,
    answers: Iterable[Answer],
    title: str = "Claims",
    *,
    text: str | None = None,
    question: str | None = None,
    verdict: str | None = None,
    form: str = "",
) -> str:
    """One HTML file that needs nothing else. `source` is what `verify` was given.

    With the `text` that was checked, the page shows it whole. `form` is markup of our own.
    """
    answers, shared = _lift_warnings(list(answers))
    return render_page(
        "claims",
        title=title,
        summary=summarize_claims(answers),
        verdict=verdict,
        form=form,
        question=question,
        checked=CheckedText(source, answers, text),
        warnings=shared,
        counts={outcome: statuses.total() for outcome, statuses in _tally(answers).items()},
    )


def _details(answer: Answer, width: int) -> list[str]:
    if outcome_of(answer) in (ERROR, NO_CLAIMS):
        return field("Cause", answer.get("error", ""), width)
    faults = fields("Flagged", map(str, faults_of(answer)), width)
    differences = not faults and name_differences(answer)
    return [
        *field("Read as", reading(answer), width),
        *faults,
        *_grounds(answer, width),
        *field("Differs", f"The claim {differences}." if differences else "", width),
        *note_lines(answer, width),
    ]


def _grounds(answer: Answer, width: int) -> list[str]:
    lines = []
    for part in answer.get("parts", ()):
        lines += field("Part", f"{claim_text(part)} ({describe_outcome(part)})", width)
        lines += [f"  {line}" for line in _grounds(part, width - 2)]
    if lines:
        return lines
    steps = [link.step for link in chain(answer)]
    if answer["label"] != "neutral":
        guesses = (step.caveat or step.plain_sentence for step in steps if step.is_guess)
        lines = fields("Guess", dict.fromkeys(guesses), width)
    elif not answer.get("spans"):
        lines = fields("Reason", (s.reason for s in steps if s.is_whole and s.reason), width)
    return evidence_lines(answer, width) + lines


def _lift_warnings(answers: Sequence[Answer]) -> tuple[list[Answer], list[str]]:
    """A warning that every checked claim has is about the source, and is shown once."""
    each = [a.get("warnings", ()) for a in answers if outcome_of(a) not in (ERROR, NO_CLAIMS)]
    shared = [text for text in each[0] if all(text in other for other in each)] if each else []
    own = (
        [text for text in answer.get("warnings", ()) if text not in shared] for answer in answers
    )
    return [{**a, "warnings": texts} for a, texts in zip(answers, own, strict=True)], shared


def _tally(answers: Sequence[Answer]) -> dict[Outcome, Counter[str]]:
    tally: dict[Outcome, Counter[str]] = {each: Counter() for each in (SUPPORTED, *WORST_FIRST)}
    for answer in answers:
        tally[outcome_of(answer)][certainty(answer)] += 1
    return {outcome: statuses for outcome, statuses in tally.items() if statuses}
