"""From findings to a conclusion, which is sure only if they account for every word of the claim."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from nnl_allennlp.language.parsing.syntax import SUBJECTS
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.language.text.stems import is_stop_word
from nnl_allennlp.logic.calculation import Figure, parts_of
from nnl_allennlp.logic.calculation_lemmas import LOOKUP, lemmas_of
from nnl_allennlp.logic.conclusion import Conclusion, Fault, probabilities
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.logic.licences import RULES
from nnl_allennlp.logic.projectivity import IDENTITY
from nnl_allennlp.logic.proof import Proof, Side, Step
from nnl_allennlp.logic.relations import RELATIONS
from nnl_allennlp.proving.concluding import RELATION_OF, side_of
from nnl_allennlp.proving.records.claims import Wording
from nnl_allennlp.proving.records.findings import Finding, Unsure

_LIKELY = 0.8  # what a finding with doubts counts for where no scorer weighs it
_RULES = {
    "entailment": "figures agree",
    "contradiction": "figures differ",
    "neutral": "figures in part",
}
_LICENCES = {"entailment": LOOKUP, "contradiction": "one value", "neutral": ""}
_ONE_VALUE = "The claim is about the row or the figure that is cited, which has one value."
_PARTIAL = (Unsure.MORE_SAID.value, Unsure.QUALIFIER_DROPPED.value)
_FUNCTION_TAGS = ("IN", "TO", "DT")
_MOST_LOOSE_WORDS = 2
_LENT = {
    Unsure.STATED_NULL: "The source leaves this open.",
    Unsure.PROSE_DIFFERS: "No field bears this out, though a text in the source speaks of it.",
    Unsure.FLIPPED_BOOLEAN: "The field says the opposite, if it is the one that is meant.",
    Unsure.HOURS_DIFFER: "The hours differ, if they are for the days that are meant.",
    Unsure.ROUNDED: "The figure is near, and may be rounded.",
}
_DIFFERS = "The source gives something else, if it is what the claim is about."


def conclusion_of(
    claim: Wording, marked: MarkedSentence, findings: Sequence[Finding]
) -> Conclusion:
    """One finding that conflicts makes a contradiction. For entailment, all must agree."""
    accounted = frozenset().union(*(finding.tokens for finding in findings))
    merely = {
        s.start - 1 for s in claim.stated if claim.syntax.form(s.start - 1) in ("only", "just")
    }
    left = claim.unexplained(claim.tokens - accounted - merely)
    findings = [_unless_qualified(finding) for finding in findings]
    wrong = [finding for finding in findings if finding.agrees is False]
    open_ = [finding for finding in findings if finding.agrees is None]
    decisive = sorted(wrong, key=lambda finding: len(finding.doubts))[:1] or open_ or findings
    doubts = [doubt for finding in decisive for doubt in finding.doubts]
    if wrong and not doubts:  # what another finding takes by a guess may restrict the claim
        doubts = [doubt for finding in findings for doubt in finding.doubts][:1]
    doubts += _doubts_about(claim, left)
    if wrong or open_:
        label = "contradiction" if wrong else "neutral"
        if doubts or not wrong:
            doubts += [each.kind(_LENT.get(each.kind, _DIFFERS)) for each in (*wrong, *open_)]
    else:
        is_partial = any(doubt.kind in _PARTIAL for doubt in doubts)
        label = "neutral" if is_partial else "entailment"
    conclusion = _concluded(label, marked, decisive, tuple(dict.fromkeys(doubts)))
    failing = [each for each in (*wrong, *open_) if each.kind is not Unsure.PROSE_DIFFERS]
    faults = tuple(Fault(claim.span(each.fault), _reason(each)) for each in failing)
    return replace(conclusion, faults=faults, assumptions=(_ONE_VALUE,) if wrong else ())


def _unless_qualified(finding: Finding) -> Finding:
    """A maximum of 10 does not refute a 3."""
    is_qualified = any(doubt.kind == Unsure.QUALIFIER_DROPPED.value for doubt in finding.doubts)
    return replace(finding, agrees=None) if is_qualified and finding.agrees is False else finding


def _reason(finding: Finding) -> str:
    if finding.says == "nothing":
        return "The source leaves this empty."
    if finding.says.endswith("."):
        return f"The source says: {finding.says}"
    return f"The source says {finding.says}."


def _doubts_about(claim: Wording, left: list[int]) -> Iterator[Doubt]:
    """Of the words that no finding accounts for, a verb or one of a few nouns seldom adds much."""
    if not left:
        return
    tags, words = claim.tags, ", ".join(f"“{claim.syntax.words[token]}”" for token in left[:5])
    text = f"The cells and figures do not account for {words}{' and more' if left[5:] else ''}."
    weighty = [t for t in left if not (is_stop_word(claim.forms[t]) and tags[t] in _FUNCTION_TAGS)]
    verbs = [t for t in weighty if tags[t].startswith("VB") and claim.syntax.deps[t] == "ROOT"]
    is_slight = all(t in verbs or _is_loose(claim, t) for t in weighty)
    is_turned = claim.of_class("denial", left) or claim.of_class("turning word", left)
    if not is_slight or is_turned or len(weighty) > _MOST_LOOSE_WORDS:
        yield Unsure.MORE_SAID(text)
    else:
        yield Unsure.VERB_LEFT_OVER(text) if verbs else Unsure.WORD_LEFT_OVER(text)


def _is_loose(claim: Wording, token: int) -> bool:
    """As in "the Birch *room*" and "won six *games*", but not "Ann's *manager*"."""
    syntax = claim.syntax
    if (is_listed := claim.of_class("loose word", {token})) or claim.tags[token] not in (
        "NN",
        "NNS",
    ):
        return bool(is_listed)
    is_counted = any(token in stated.noun for stated in claim.stated)
    is_owned = any(claim.tags[owner] != "PRP$" for owner in syntax.dependents(token, "poss"))
    is_subject = syntax.deps[token] in (*SUBJECTS, "poss") and not is_owned
    return is_counted or is_subject or syntax.form(token - 1) in ("most", "fewest", "more", "fewer")


def _concluded(
    label: str, marked: MarkedSentence, findings: Sequence[Finding], doubts: tuple[Doubt, ...]
) -> Conclusion:
    statement = " ".join(dict.fromkeys(finding.statement for finding in findings))
    tests = [test for finding in findings for test in finding.tests]
    cells = [cited for finding in findings for cited in finding.evidence]
    parts = (part for test in tests for operand in test.operands for part in parts_of(operand))
    operands = (part.evidence for part in parts if isinstance(part, Figure) and part.evidence)
    evidence: tuple[Evidence, ...] = tuple(dict.fromkeys([*cells, *operands]))
    words = tuple(statement.split())
    premise, hypothesis = Side(statement, words, ("up",) * len(words)), side_of([marked])
    shares = probabilities(label, _LIKELY if doubts else 1.0)
    relation_shares = {RELATION_OF[name]: share for name, share in shares.items()}
    step = Step(
        (0, len(words)),
        (0, len(hypothesis.tokens)),
        RELATION_OF[label],
        IDENTITY,
        "rule",
        shares[label],
        tuple(relation_shares.get(relation, 0.0) for relation in RELATIONS),
        rule=_RULES[label],
        reason=RULES[_RULES[label]].reason,
        licence="" if doubts else _LICENCES[label],
        doubts=doubts,
        sentence=hypothesis.text,
    )
    lemmas = lemmas_of(statement, tests, cells)
    return Conclusion(Proof(premise, hypothesis, (step,)), shares, evidence=evidence, lemmas=lemmas)
