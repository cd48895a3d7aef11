"""Proves hypotheses from several premises, or from the clauses of one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.conclusion import Conclusion
from nnl_allennlp.proving.chaining.concluding import Chain
from nnl_allennlp.proving.chaining.meanings import MAX_QUESTIONS, Question, questions
from nnl_allennlp.proving.chaining.problem import Finding, Problem
from nnl_allennlp.proving.chaining.reading.reader import Reading, read_all
from nnl_allennlp.proving.chaining.understanding import is_understood
from nnl_allennlp.proving.premises.retrieval import terms_of

Prove = Callable[[Sequence[tuple[str, str]]], list[Conclusion]]


class Chained(NamedTuple):
    conclusion: Conclusion | None = None  # an entailment or a contradiction, with lemmas
    used: Sequence[int] = ()  # the premises that the conclusion rests on
    settled: bool = False  # everything was understood, and nothing follows
    bound: str = ""  # the bound that the search reached, in a sentence
    clash: Sequence[int] = ()  # premises that cannot all be true


class _Task(NamedTuple):
    problem: Problem
    indexes: list[int]  # of the premises that are not blank


def chain_all(
    problems: Sequence[tuple[Sequence[str], str]], sentences: SentenceMarker, prove: Prove
) -> list[Chained]:
    """A problem is premises and a hypothesis. `prove` answers pairs of short sentences."""
    tasks = _read(problems, sentences)
    findings = {number: task.problem.decide_surely() for number, task in tasks.items()}
    waiting = {n: tasks[n].problem for n in tasks if not (findings[n] or tasks[n].problem.clash)}
    asked = {n: _questions(problem) for n, problem in waiting.items()}
    texts = {n: [question.texts(p.wording) for question in asked[n]] for n, p in waiting.items()}
    pairs = list(dict.fromkeys(pair for found in texts.values() for pair in found))
    answers = dict(zip(pairs, prove(pairs) if pairs else (), strict=True))
    for number, problem in waiting.items():
        meanings = (
            q.given(answers[pair]) for q, pair in zip(asked[number], texts[number], strict=True)
        )
        findings[number] = problem.decide([meaning for meaning in meanings if meaning])
    return [
        _outcome(tasks[number], findings[number], sentences) if number in tasks else Chained()
        for number in range(len(problems))
    ]


def read(texts: Sequence[str], sentences: SentenceMarker) -> list[Reading]:
    return read_all(texts, [marked.sentence for marked in sentences.mark(texts)])


def _read(
    problems: Sequence[tuple[Sequence[str], str]], sentences: SentenceMarker
) -> dict[int, _Task]:
    """The problems that are worth a search."""
    chosen = {
        number: indexes
        for number, (premises, _) in enumerate(problems)
        if (
            indexes := [index for index, text in enumerate(premises) if any(map(str.isalnum, text))]
        )
    }
    claims = sentences.mark([problems[number][1] for number in chosen])
    picked = {}
    for (number, indexes), marked in zip(chosen.items(), claims, strict=True):
        premises, text = problems[number]
        [hypothesis] = read_all([text], [marked.sentence])
        texts = [premises[index] for index in indexes]
        # Words that were left whole can follow only from the same words.
        if not hypothesis.is_whole or any(set(terms_of(text)) < set(terms_of(p)) for p in texts):
            picked[number] = hypothesis, indexes, texts
    held = sentences.mark([text for _, _, texts in picked.values() for text in texts])
    parses = (marked.sentence for marked in held)
    return {
        number: _Task(Problem(read_all(texts, [next(parses) for _ in texts]), hypothesis), indexes)
        for number, (hypothesis, indexes, texts) in picked.items()
    }


def _questions(problem: Problem) -> list[Question]:
    """No chain rewords a lone clause, so there the answers can only keep it from being settled."""
    premises, hypothesis = problem.premises, problem.hypothesis
    if len(premises) == 1 and premises[0].clauses <= 1 and not is_understood(premises, hypothesis):
        return []
    return questions(premises, hypothesis)[:MAX_QUESTIONS]


def _outcome(task: _Task, finding: Finding | None, sentences: SentenceMarker) -> Chained:
    problem, indexes = task
    if finding:
        chain = Chain(problem, finding, indexes)
        return Chained(chain.conclusion(sentences), chain.used)
    if problem.clash:
        # A sentence that contradicts itself has more likely been misread.
        return Chained(clash=[indexes[n] for n in problem.clash] if problem.clash[1:] else ())
    if problem.bound:
        return Chained(bound=problem.bound)
    is_clear = is_understood(problem.premises, problem.hypothesis)
    return Chained(settled=is_clear and not problem.is_doubtful)
