"""Answers claims from their sources: by rules, by chaining, part by part, and then by a model."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.logic.answer import PROVED
from nnl_allennlp.proving.judge import PairJudge
from nnl_allennlp.proving.pairs import PairProver
from nnl_allennlp.proving.premises._attempts import Attempt, ProvePairs, findings_of, resolved
from nnl_allennlp.proving.premises._claims import Split, sentences_of, split_claim
from nnl_allennlp.proving.premises._inquiry import Finding, Inquiry, best
from nnl_allennlp.proving.premises._reading import read_together
from nnl_allennlp.proving.premises._references import REACH, has_pronoun, resolve_pronoun
from nnl_allennlp.proving.premises._writing import conclude
from nnl_allennlp.proving.premises.source import Source, check_size

_DEPTH = 3  # of parts within parts
_MOST_PARTS = 12  # of one sentence at one joint
_CLOSE = 0.75  # of a claim's weight, in a sentence that can decide it alone
_MOST_RIVALS = 2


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
        self._rules = rules.prove_by_rules
        self._guess = guess
        self._judge = judge

    def prove(self, questions: Sequence[Question]) -> list[dict[str, Any]]:
        inquiries = [question.inquiry() for question in questions]
        for group in _by_lexicons(inquiries):
            self._settle([i for i in group if i.is_pair], [i for i in group if not i.is_pair])
        return list(map(self._answer, questions, inquiries))

    def prove_further(self, pairs: Sequence[Question]) -> list[dict[str, Any] | None]:
        """Proofs by chaining or part by part, of pairs that the rules have left unproved."""
        inquiries = [question.inquiry() for question in pairs]
        for group in _by_lexicons(inquiries):
            self._beyond_rules(group, _DEPTH)
        answers = (
            self._answer(question, inquiry) if inquiry.final_label else None
            for question, inquiry in zip(pairs, inquiries, strict=True)
        )
        return [answer if answer and answer["status"] == PROVED else None for answer in answers]

    def _answer(self, question: Question, inquiry: Inquiry) -> dict[str, Any]:
        answer = conclude(inquiry, self._marker).answer
        if question.source.is_one_sentence and not question.always_cites:
            del answer["evidence"]
        return answer

    def _settle(self, pairs: list[Inquiry], others: list[Inquiry]) -> None:
        attempts = [Attempt(inquiry, 0) for inquiry in pairs]
        self._note(findings_of(attempts, self._guess or self._rules, self._marker))
        self._beyond_rules(pairs, _DEPTH)
        for inquiry in pairs:
            if not inquiry.final_label:
                inquiry.split = None
        self._by_logic(others, _DEPTH)
        if self._guess:
            self._by_model([leaf for i in others for leaf in _open_leaves(i)], self._guess)
            if self._judge:
                self._hear_rivals([leaf for i in others for leaf in _leaves(i)], self._guess)
        else:
            for inquiry in (member for whole in others for member in _family(whole)):
                inquiry.findings += [g for g in inquiry.guesses if g.answer["label"] != "neutral"]

    def _by_logic(self, inquiries: list[Inquiry], depth: int) -> None:
        attempts = [Attempt(i, p) for i in inquiries if not i.sentences[1:] for p in i.candidates]
        attempts = [*attempts, *resolved(attempts, self._marker)]
        for inquiry, finding in findings_of(attempts, self._rules, self._marker):
            (inquiry.findings if finding.is_final else inquiry.guesses).append(finding)
        self._beyond_rules(inquiries, depth)

    def _beyond_rules(self, inquiries: list[Inquiry], depth: int) -> None:
        if depth and (unsettled := [i for i in inquiries if not i.final_label]):
            self._marker.mark([i.claim for i in unsettled if not i.sentences[1:]])  # in one batch
            for inquiry in unsettled:
                self._divide(inquiry)
            self._by_logic([part for i in unsettled for part in i.parts], depth - 1)

    def _divide(self, inquiry: Inquiry) -> None:
        split = self._split(inquiry)
        if split:
            inquiry.split, before = split, list(inquiry.before) * (len(split.parts) > 1)
            whole = inquiry.whole or inquiry.claim * (len(inquiry.sentences) == 1)
            for text in split.parts:
                inquiry.parts.append(Inquiry(inquiry.source, text, inquiry.lexicons, before, whole))
                before = [*before, text][-REACH:]

    def _split(self, inquiry: Inquiry) -> Split | None:
        if len(sentences := inquiry.sentences) > 1:
            return Split(sentences)
        split = split_claim(self._marker.mark(sentences)[0])
        if split and len(split.parts) <= _MOST_PARTS:
            return split
        if inquiry.before and has_pronoun(inquiry.claim):
            reference = resolve_pronoun(self._marker.mark([*inquiry.before, inquiry.claim]))
            if reference:
                return Split([reference.sentence], reference.doubt, [reference.assumption])
        return None

    def _by_model(self, inquiries: list[Inquiry], guess: ProvePairs) -> None:
        """One sentence where one will do, since the proof from it shows which words matter."""
        alone = [i for i in inquiries if not self._judge or _has_one_place(i)]
        attempts = [Attempt(i, (i.ranked or [0])[0]) for i in alone]
        attempts = [*attempts, *resolved(attempts, self._marker)]
        self._note(findings_of(attempts, guess, self._marker))
        if self._judge:
            unsettled = [i for i in inquiries if not i.findings or _needs_second_look(i)]
            for inquiry, finding in read_together(unsettled, self._judge, self._marker):
                labels = {earlier.answer["label"] for earlier in inquiry.findings}
                if finding.answer["label"] not in labels - {"neutral"}:
                    inquiry.findings = [finding]

    def _hear_rivals(self, inquiries: list[Inquiry], guess: ProvePairs) -> None:
        """A sentence that differs from the claim by a word may say the opposite of its evidence."""
        attempts = [Attempt(i, position) for i in inquiries for position in _rivals(i)]
        self._note(findings_of(attempts, guess, self._marker))

    @staticmethod
    def _note(found: Iterable[tuple[Inquiry, Finding]]) -> None:
        for inquiry, finding in found:
            inquiry.findings.append(finding)

    def check_claim(self, claim: str, role: str) -> None:
        check_size([claim], role)
        self._marker.check_words(claim, role)
        for sentence in sentences_of(claim):
            self._marker.check_length(sentence, role)


def _by_lexicons(inquiries: Sequence[Inquiry]) -> Iterable[list[Inquiry]]:
    groups = defaultdict(list)
    for inquiry in inquiries:
        groups[inquiry.lexicons].append(inquiry)
    return groups.values()


def _family(inquiry: Inquiry) -> Iterator[Inquiry]:
    yield inquiry
    for part in inquiry.parts:
        yield from _family(part)


def _leaves(inquiry: Inquiry) -> Iterator[Inquiry]:
    return (member for member in _family(inquiry) if not member.parts)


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


def _has_one_place(inquiry: Inquiry) -> bool:
    """Whether the nearest sentence must decide the claim.

    So it is if no other adds a word of it, and also if the claim was cut from the source: pieces
    of several sentences spliced together look well supported to a judge that reads them all.
    """
    if len(inquiry.source.sentences) == 1:
        return True
    if not inquiry.ranked:
        return False
    index, nearest = inquiry.source.index, inquiry.ranked[0]
    is_spread = any(t in index and t not in index.terms[nearest] for t in inquiry.weights)
    if not is_spread and index.coverage(inquiry.weights, nearest) >= _CLOSE:
        return True
    return inquiry.is_cut_out


def _needs_second_look(inquiry: Inquiry) -> bool:
    """Whether a claim that was cut from the source has an answer that the rules did not give."""
    answer = best(inquiry.findings).answer
    if not inquiry.is_cut_out or "lemmas" in answer:
        return False
    if any(step["source"] == "judge" for step in answer["proof"]):
        return answer["label"] != "contradiction"
    # The rules know better than a judge what the loss of "unless ..." or "unopened" does.
    return answer["label"] == "neutral" and inquiry.lacks(inquiry.ranked[0]) > 0


def _rivals(inquiry: Inquiry) -> list[int]:
    if not inquiry.findings or len(inquiry.weights) < 2:
        return []
    heard = {position for finding in inquiry.findings for position in finding.positions}
    is_neutral = best(inquiry.findings).answer["label"] == "neutral"
    near = [p for p in inquiry.ranked if p not in heard and inquiry.lacks(p) <= (not is_neutral)]
    return near[:_MOST_RIVALS]
