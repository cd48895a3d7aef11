"""Proves hypotheses from several premises, or from the clauses of one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.conclusion import Conclusion
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.proving.chaining.concluding import Chain
from nnl_allennlp.proving.chaining.meanings import MAX_QUESTIONS, Question, questions
from nnl_allennlp.proving.chaining.problem import Finding, Problem
from nnl_allennlp.proving.chaining.reading.reader import Reading, read_all
from nnl_allennlp.proving.chaining.understanding import is_understood
from nnl_allennlp.proving.premises.retrieval import terms_of, words_in

Prove = Callable[[Sequence[tuple[str, str]]], list[Conclusion]]

# Doubts about a sentence's structure, which chaining reads for itself.
_SETTLED_BY_LOGIC = frozenset(
    kind.value
    for kind in (
        DoubtKind.PARSE,
        DoubtKind.SCOPE,
        DoubtKind.QUANTIFIER,
        DoubtKind.NEEDED_PHRASE,
        DoubtKind.OTHER_RELATION,
        DoubtKind.OTHER_REFERENT,
        DoubtKind.BOTH_MAY_HOLD,
        DoubtKind.UNLISTED_LINK,
    )
)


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
    outcomes = [
        _outcome(tasks[number], findings[number], sentences) if number in tasks else Chained()
        for number in range(len(problems))
    ]
    return [
        _warned(each, *problem, prove) for each, problem in zip(outcomes, problems, strict=True)
    ]


def warnings_against(label: str, premise: str, hypothesis: str, prove: Prove) -> list[Doubt]:
    """What the rules for pairs know against a label that a chain draws from one sentence.

    Logic reads "is flour, eggs and milk" as three facts, and knows no idiom or likeness.
    """
    if label == "contradiction" and "only" in words_in(premise):
        return []  # it reads a list after "only" as closed, which the rules cannot
    [by_rules] = prove([(premise, hypothesis)])
    if by_rules.label == "neutral":
        return []
    if by_rules.label != label:
        return [DoubtKind.OTHER_RELATION("The sentence can also be read to say the opposite.")]
    return [doubt for doubt in by_rules.all_doubts if doubt.kind not in _SETTLED_BY_LOGIC]


def _warned(outcome: Chained, premises: Sequence[str], hypothesis: str, prove: Prove) -> Chained:
    if not outcome.conclusion or len(outcome.used) != 1:
        return outcome
    warnings = warnings_against(
        outcome.conclusion.label, premises[outcome.used[0]], hypothesis, prove
    )
    return outcome._replace(conclusion=outcome.conclusion.doubted(*warnings))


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
