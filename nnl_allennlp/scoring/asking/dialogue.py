"""Runs many pairs' questions together, so that each pair's logic can read from top to bottom.

A dialogue is a generator. It yields what it needs next, and all dialogues' needs are met in one
batch: verdicts by the judge, parses by the marker.
"""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import Any, TypeVar

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.proving.judge import PairJudge, Verdict, fits

Result = TypeVar("Result")
Question = tuple[str, str]
Dialogue = Generator[Question | str, Any, Result]


def ask(question: Question) -> Dialogue[Verdict | None]:
    """None if the question is too long for the judge."""
    return (yield question)


def parse(text: str) -> Dialogue[MarkedSentence]:
    return (yield text)


def hold(
    dialogues: Sequence[Dialogue[Result]], judge: PairJudge | None, sentences: SentenceMarker
) -> list[Result]:
    """Each dialogue's result. No question is put twice, and with no judge none is answered."""
    results: dict[int, Result] = {}
    replies: dict[Any, Any] = {None: None}
    needs: dict[int, Any] = dict.fromkeys(range(len(dialogues)))
    while needs:
        for index in list(needs):
            try:
                while needs[index] in replies:
                    needs[index] = dialogues[index].send(replies[needs[index]])
            except StopIteration as end:
                results[index] = end.value
                del needs[index]
        wanted = list(dict.fromkeys(needs.values()))
        # Parses go first, so that the questions gather into large batches.
        if texts := [need for need in wanted if isinstance(need, str)]:
            replies.update(zip(texts, sentences.mark(texts), strict=True))
        elif wanted:
            replies.update(dict.fromkeys(wanted))
            if judge is not None and (
                fitting := [question for question in wanted if fits(judge, *question)]
            ):
                replies.update(zip(fitting, judge.judge(fitting), strict=True))
    return [results[index] for index in range(len(dialogues))]
