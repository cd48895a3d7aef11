"""What can be settled without a model: by the rules, by chaining, and part by part."""

from __future__ import annotations

import re
from collections.abc import Sequence
from os.path import commonprefix
from typing import Any

from nnl_allennlp.language.discourse.parts import Split, split_claim
from nnl_allennlp.language.discourse.references import REACH, has_pronoun, resolve_pronoun
from nnl_allennlp.logic.writing import write_answer
from nnl_allennlp.proving.chaining.chain import chain_all
from nnl_allennlp.proving.pairs import PairProver as RuleProver
from nnl_allennlp.proving.premises.retrieval import terms_of
from nnl_allennlp.proving.premises.source import Source
from nnl_allennlp.verifying.attempts import Attempt, findings_of, resolved
from nnl_allennlp.verifying.inquiry import Finding, Inquiry
from nnl_allennlp.verifying.judged_pairs import PairProver

DEPTH = 3  # of parts within parts
_MOST_PARTS = 12  # of one sentence at one joint
# Beyond these, a claim about a long source is prose that no chain will reach.
_MOST_TERMS = 6
_MOST_NEW_TERMS = 1
_MOST_PREMISE_TERMS = 9  # in the nearest sentence
# A single sentence yields new words only if it has clauses or a quantifier to put together.
_MOST_NEW_FOR_CLAUSES = 2
_LONGEST_REPLACED, _LONGEST_DROPPED = 2, 4  # words
_JOINT = re.compile(r"[,;]|\b(and|n?or|but|if|unless|than|as|only|all|each|every\w*|no\w*)\b", re.I)


def by_logic(inquiries: Sequence[Inquiry], rules: PairProver, depth: int = DEPTH) -> None:
    attempts = [Attempt(i, p) for i in inquiries if not i.sentences[1:] for p in i.candidates]
    attempts = [*attempts, *resolved(attempts, rules.sentences)]
    for inquiry, finding in findings_of(attempts, rules.prove_by_rules, rules.sentences):
        (inquiry.findings if finding.is_final else inquiry.guesses).append(finding)
    beyond_rules(inquiries, rules, depth)


def beyond_rules(inquiries: Sequence[Inquiry], rules: PairProver, depth: int = DEPTH) -> None:
    _chain([inquiry for inquiry in inquiries if _is_worth_chaining(inquiry)], rules)
    unsettled = [i for i in inquiries if not (i.final_label or _lacks_one_edit(i))]
    if depth and unsettled:
        rules.sentences.mark([i.claim for i in unsettled if not i.sentences[1:]])  # in one batch
        for inquiry in unsettled:
            _divide(inquiry, rules)
        by_logic([part for inquiry in unsettled for part in inquiry.parts], rules, depth - 1)


def _lacks_one_edit(inquiry: Inquiry) -> bool:
    """Whether a pair is neutral for one small edit, which would stand in one of its parts too."""
    is_neutral = any(finding.answer["label"] == "neutral" for finding in inquiry.findings)
    if not (is_neutral and inquiry.is_pair):
        return False
    return _differ_by_one_edit(inquiry.source.sentences[0], inquiry.claim)


def _is_worth_chaining(inquiry: Inquiry) -> bool:
    """A claim that one sentence proves is chained too, as the others may refute it."""
    if inquiry.sentences[1:] or (inquiry.final_label and not inquiry.source.sentences[1:]):
        return False
    if inquiry.is_pair:
        premise = inquiry.source.sentences[0]
        if _differ_by_one_edit(premise, inquiry.claim):
            return False
        common = terms_of(" ".join(filter(str.islower, inquiry.claim.split())))
        new = {term for term in common if term.isalpha()}.difference(terms_of(premise))
        return len(new) <= (_MOST_NEW_FOR_CLAUSES if _JOINT.search(premise) else 0)
    if inquiry.has_short_source:
        return True
    index = inquiry.source.index
    return (
        len(inquiry.weights) <= _MOST_TERMS
        and sum(term not in index for term in inquiry.weights) <= _MOST_NEW_TERMS
        and all(len(index.terms[p]) <= _MOST_PREMISE_TERMS for p in inquiry.ranked[:1])
    )


def _differ_by_one_edit(premise: str, claim: str) -> bool:
    """Whether a phrase is added or dropped, or a word or two replaced: the rules do that best."""
    ours, theirs = (re.findall(r"\w+", text.lower()) for text in (premise, claim))
    start = len(commonprefix([ours, theirs]))
    end = len(commonprefix([ours[start:][::-1], theirs[start:][::-1]]))
    fewer, more = sorted(len(words) - start - end for words in (ours, theirs))
    return more <= (_LONGEST_REPLACED if fewer else _LONGEST_DROPPED) and "than" not in ours


def _chain(inquiries: Sequence[Inquiry], rules: PairProver) -> None:
    if not inquiries:
        return
    problems = [(inquiry.source.assertions, inquiry.claim) for inquiry in inquiries]
    lexicons = inquiries[0].lexicons
    prover = RuleProver(rules.sentences)
    outcomes = chain_all(problems, rules.sentences, lambda p: prover.prove(p, lexicons))
    for inquiry, outcome in zip(inquiries, outcomes, strict=True):
        inquiry.clash = outcome.clash
        if not inquiry.final_label:
            inquiry.search_bound = outcome.bound
            inquiry.is_exhausted = outcome.settled and not inquiry.source.lead_ins
        if outcome.conclusion:
            answer = _renumbered(write_answer(outcome.conclusion), inquiry.source)
            inquiry.findings.append(Finding(answer, outcome.used, is_final=True))


def _renumbered(answer: dict[str, Any], source: Source) -> dict[str, Any]:
    links = (link for lemma in answer["lemmas"] for link in lemma["from"])
    for entry in {id(entry): entry for entry in (*links, *answer["readings"])}.values():
        if "premise" in entry:
            entry["premise"] = source.number(entry["premise"])
    return answer


def _divide(inquiry: Inquiry, rules: PairProver) -> None:
    inquiry.split = split = _split(inquiry, rules)
    if split:
        before = list(inquiry.before) if split.parts[1:] else []
        whole = inquiry.whole or ("" if inquiry.sentences[1:] else inquiry.claim)
        for text in split.parts:
            inquiry.parts.append(Inquiry(inquiry.source, text, inquiry.lexicons, before, whole))
            before = [*before, text][-REACH:]


def _split(inquiry: Inquiry, rules: PairProver) -> Split | None:
    """A claim whose pronoun is resolved has that reading as its one part."""
    if inquiry.sentences[1:]:
        return Split(tuple(inquiry.sentences))
    split = split_claim(rules.sentences.mark(inquiry.sentences)[0])
    if split and len(split.parts) <= _MOST_PARTS:
        return split
    if inquiry.before and has_pronoun(inquiry.claim):
        reference = resolve_pronoun(rules.sentences.mark([*inquiry.before, inquiry.claim]))
        if reference:
            return Split((reference.sentence,), (reference.doubt,), (reference.assumption,))
    return None
