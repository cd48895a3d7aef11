"""Answers claims from their sources: by rules, by chaining, part by part, and then by a model."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.logic.answer import PROVED
from nnl_allennlp.proving.judge import PairJudge
from nnl_allennlp.proving.premises.source import Source, check_size, sentences_of
from nnl_allennlp.verifying.attempts import Attempt, ProvePairs, findings_of
from nnl_allennlp.verifying.guessing import by_model
from nnl_allennlp.verifying.inquiry import Inquiry
from nnl_allennlp.verifying.judged_pairs import PairProver
from nnl_allennlp.verifying.logic import beyond_rules, by_logic
from nnl_allennlp.verifying.writing import conclude


class Question(NamedTuple):
    source: Source
    claim: str
    lexicons: tuple[TermLexicon, ...] = ()
    before: Sequence[str] = ()  # the sentences that precede the claim in its text
    always_cites: bool = False  # even a source of one sentence

    def inquiry(self) -> Inquiry:
        return Inquiry(self.source, self.claim, self.lexicons, self.before)


class DocumentProver:
    """`rules` are tried first. `guess` is any prover of pairs, for what they leave open.

    A `judge` reads several sentences together. Without one, `guess` gets the nearest sentence.
    """

    def __init__(
        self, rules: PairProver, guess: ProvePairs | None = None, judge: PairJudge | None = None
    ) -> None:
        self._marker = rules.sentences
        self._rules = rules
        self._guess = guess
        self._judge = judge

    def check_claim(self, claim: str, role: str) -> None:
        check_size([claim], role)
        self._marker.check_words(claim, role)
        for sentence in sentences_of(claim):
            self._marker.check_length(sentence, role)

    def prove(self, questions: Sequence[Question]) -> list[dict[str, Any]]:
        inquiries = [question.inquiry() for question in questions]
        for group in _by_lexicons(inquiries):
            self._settle_pairs([inquiry for inquiry in group if inquiry.is_pair])
            self._settle_passages([inquiry for inquiry in group if not inquiry.is_pair])
        return list(map(self._answer, questions, inquiries))

    def prove_further(self, pairs: Sequence[Question]) -> list[dict[str, Any] | None]:
        """Proofs by chaining or part by part, of pairs that the rules have left unproved."""
        inquiries = [question.inquiry() for question in pairs]
        for group in _by_lexicons(inquiries):
            beyond_rules(group, self._rules)
        answers = (
            self._answer(question, inquiry)
            if inquiry.final_label not in (None, "neutral")
            else None
            for question, inquiry in zip(pairs, inquiries, strict=True)
        )
        return [answer if answer and answer["status"] == PROVED else None for answer in answers]

    def _answer(self, question: Question, inquiry: Inquiry) -> dict[str, Any]:
        answer = conclude(inquiry, self._marker).answer
        if question.source.is_one_sentence and not question.always_cites:
            del answer["evidence"]
        return answer

    def _settle_pairs(self, pairs: Sequence[Inquiry]) -> None:
        """The prover of pairs has the first word, and logic may take it from a guess."""
        self._try(pairs, self._guess or self._rules.prove_by_rules)
        beyond_rules(pairs, self._rules)
        overruled = [
            pair for pair in pairs if pair.is_exhausted and pair.findings[0].has_step_by("judge")
        ]
        for pair in pairs:
            pair.is_exhausted = False
            pair.split = pair.split if pair.final_label else None
        self._try(overruled, self._rules.prove_by_rules)

    def _try(self, pairs: Sequence[Inquiry], prove: ProvePairs) -> None:
        for pair, finding in findings_of([Attempt(p, 0) for p in pairs], prove, self._marker):
            pair.findings = [finding]

    def _settle_passages(self, inquiries: Sequence[Inquiry]) -> None:
        by_logic(inquiries, self._rules)
        if self._guess:
            by_model(inquiries, self._guess, self._judge, self._marker)
            return
        for member in (member for inquiry in inquiries for member in inquiry.family()):
            if not member.is_exhausted:
                member.findings += [g for g in member.guesses if g.answer["label"] != "neutral"]


def _by_lexicons(inquiries: Sequence[Inquiry]) -> Iterable[list[Inquiry]]:
    groups = defaultdict(list)
    for inquiry in inquiries:
        groups[inquiry.lexicons].append(inquiry)
    return groups.values()
