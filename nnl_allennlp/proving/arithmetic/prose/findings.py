"""Lets a claim's words choose one calculation on the figures of the sentences that bear on it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby

from nnl_allennlp.logic.calculation import Calculation, Figure, parts_of
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.proving.arithmetic.comparisons import comparing_verb
from nnl_allennlp.proving.arithmetic.known import Incomparable, Known
from nnl_allennlp.proving.arithmetic.prose import proportions, spans, stories
from nnl_allennlp.proving.arithmetic.prose.bills import bill
from nnl_allennlp.proving.arithmetic.prose.thresholds import threshold
from nnl_allennlp.proving.arithmetic.prose.told import Problem, Told, is_telling, terms_in, told_in
from nnl_allennlp.proving.arithmetic.testing import tested
from nnl_allennlp.proving.records.claims import Stated, Wording
from nnl_allennlp.proving.records.findings import Finding, Tokens, Unsure
from nnl_allennlp.proving.records.words import term

Sentences = Sequence[tuple[Wording, Evidence]]
Operation = Callable[[Problem, Told], Known]

_OPERATIONS: tuple[Operation, ...] = (
    bill,
    proportions.rate,
    proportions.average,
    proportions.extreme,
    proportions.share,
    proportions.percentage,
    stories.lots,
    stories.tally,
)
_SUPPOSING = ("if", "in", "after", "for", "of", "on", "with", "at", "over", "among")
_OPERATION_WORDS = (
    "sum",
    "average",
    "outcome",
    "rise",
    "fall",
    "more",
    "less",
    "portion",
    "elapsed",
)
_MOST_FIGURES = 8  # among more, the words of a claim seldom show which are meant
_MOST_NEW_WORDS = 2
_UNASKED = Unsure.UNASKED_SUM("No word of the claim asks for a sum or for what is left.")


def prose_findings(claim: Wording, sentences: Sentences) -> list[Finding]:
    """None or one. A figure that the source gives outright is left to the rules."""
    terms = terms_in(claim, claim.tokens)
    sentences = [each for each in sentences if not sentences[1:] or _bears_on(each[0], terms)]
    source = [figure for sentence, cited in sentences for figure in told_in(sentence, cited)]
    own = list(told_in(claim))
    new = [each for each in own if not any(_is_same(each, figure) for figure in source)]
    has_range = any(s.quantity.bound == "range" and not s.quantity.is_time for s in claim.stated)
    if len(source) > _MOST_FIGURES or has_range or "?" in claim.forms:
        return []
    target = _target(new or (own if len(own) == 1 else []))
    problem = Problem(claim, target, (*source, *(each for each in new if each is not target)))
    finding = _first_finding(problem, spans.dates_among(sentences, terms))
    if finding is None or (own and not new and not (finding.agrees and _computes(finding))):
        return []
    return [_with_reading(finding, problem, sentences)]


def _bears_on(sentence: Wording, terms: frozenset[str]) -> bool:
    """Whether it shares a word with the claim, or has a pronoun that may stand for one."""
    return "PRP" in sentence.tags or not terms.isdisjoint(terms_in(sentence, sentence.tokens))


def _is_same(one: Told, other: Told) -> bool:
    """Whether the claim's figure repeats the source's. A case of a threshold does not."""
    ours, theirs = one.stated.quantity, other.stated.quantity
    is_case = not ours.bound and theirs.bound in ("<", "<=", ">", ">=") and not theirs.outer
    is_alike = one.known.measure == other.known.measure and one.known.value == other.known.value
    return is_alike and one.known.period in ("", other.known.period) and not is_case


def _target(figures: Sequence[Told]) -> Told | None:
    """The figure that is asserted. One after "if" or a preposition is only supposed."""

    def is_supposed(figure: Told) -> bool:
        sentence = figure.sentence
        is_condition = any(
            t < figure.stated.start for t in sentence.of_class("condition", figure.around)
        )
        return is_condition or figure.lead in _SUPPOSING or figure.known.value == 1

    asserted = [figure for figure in figures if not is_supposed(figure)] or list(figures)
    amounts = [figure for figure in asserted if figure.stated.dimension == "money"]
    return next(iter(amounts[-1:] or asserted), None)


def _first_finding(problem: Problem, dates: Sequence[spans.Date]) -> Finding | None:
    readers: list[Callable[[Problem], Finding | None]] = [
        proportions.change,
        proportions.comparison,
        threshold,
        partial(spans.elapsed, dates=dates),
        partial(spans.deadline, dates=dates),
        proportions.rounding,
        *(partial(_by_operation, operation=operation) for operation in _OPERATIONS),
    ]
    for read in readers:
        with suppress(Incomparable):
            return read(problem)
    return None


def _by_operation(problem: Problem, operation: Operation) -> Finding | None:
    claim, target = problem.claim, problem.target
    if target is None:
        raise Incomparable
    finding = tested(claim, target.stated, operation(problem, target), "The result")
    is_bounded = any(figure.stated.quantity.is_bounded for figure in _operands(finding, problem))
    if (
        not _computes(finding)
        or is_bounded
        or (_is_edit(problem) and operation is not proportions.rate)
    ):
        return None
    if operation is not stories.tally or problem.has("sum") or problem.has("outcome"):
        return finding
    free = claim.tokens - target.stated.tokens
    names_another = claim.with_form(free, "than") or comparing_verb(claim, free)
    is_attribute = claim.syntax.form(max(target.stated.tokens) + 1) == "-"  # "a 22-year-old"
    if names_another or is_attribute or target.stated.quantity.is_bounded:
        return None
    return finding.with_words((), _UNASKED)


def _is_edit(problem: Problem) -> bool:
    """Whether the claim is a sentence of the source with another figure put in."""
    pattern = _pattern(problem.claim)
    sentences = {figure.sentence for figure in problem.figures} - {problem.claim}
    return any(_pattern(sentence) == pattern for sentence in sentences)


def _pattern(sentence: Wording) -> list[str]:
    """Its words, with the kind of each figure in place of the figure."""
    kinds = {token: each.dimension for each in sentence.stated for token in each.tokens}
    words = (
        kinds.get(t, sentence.forms[t])
        for t in sorted(sentence.tokens)
        if sentence.syntax.is_word(t)
    )
    return [word for word, _ in groupby(words)]


def _operands(finding: Finding, problem: Problem) -> list[Told]:
    parts = [part for test in finding.tests for each in test.operands for part in parts_of(each)]
    return [figure for figure in problem.figures if figure.known.expression in parts]


def _used(finding: Finding, sentences: Sentences) -> list[Wording]:
    parts = (part for test in finding.tests for each in test.operands for part in parts_of(each))
    cited = {part.evidence for part in parts if isinstance(part, Figure)}
    return [sentence for sentence, evidence in sentences if evidence in cited]


def _computes(finding: Finding) -> bool:
    return any(isinstance(each, Calculation) for test in finding.tests for each in test.operands)


def _with_reading(finding: Finding, problem: Problem, sentences: Sentences) -> Finding:
    """Accounts for the words that the cited sentences have too, and says how sure that is."""
    claim = problem.claim
    used, operands = _used(finding, sentences), _operands(finding, problem)
    if len(used) == 1 and _restates(claim, finding.tokens, used[0], operands):
        return finding.with_words(claim.tokens)
    said = frozenset().union(*(terms_in(sentence, sentence.tokens) for sentence, _ in sentences))
    known = finding.tokens.union(*(claim.of_class(name, claim.tokens) for name in _OPERATION_WORDS))
    known |= {token for f in operands if f.sentence is claim for token in f.stated.tokens}
    for stated in claim.stated:
        is_definite = claim.syntax.form(stated.start - 1) == "the"
        is_repeated = any(claim.quote(stated.figure) in each.text for each, _ in sentences)
        known |= (
            stated.tokens
            if is_repeated or (is_definite and _counts(stated, operands))
            else frozenset()
        )
    known |= {t for t in claim.tokens if not is_telling(claim, t) or term(claim.lemmas[t]) in said}
    known -= claim.of_class("denial", claim.tokens - finding.tokens)
    doubts: list[Doubt] = [
        Unsure.GUESSED_OPERATION("Which figures are meant, and how they go together, is a guess.")
    ]
    if (
        any(map(_is_unasserted, operands))
        and not problem.has("condition")
        and not problem.has("denial")
    ):
        doubts.append(Unsure.QUALIFIER_DROPPED("The source only supposes or denies a figure."))
    new = [t for t in claim.tokens - known if claim.syntax.is_word(t)]
    is_slight = not any(claim.tags[t] in ("NNP", "CD") for t in new) and not claim.of_class(
        "denial", new
    )
    if new and is_slight and len(new) <= _MOST_NEW_WORDS:
        known |= set(new)
        doubts.append(Unsure.WORD_LEFT_OVER(f"The source does not say “{claim.quote(new[:1])}”."))
    return replace(finding, tokens=known).with_words((), *doubts)


def _is_unasserted(figure: Told) -> bool:
    """As in "If it is renewed, it costs $40" and "Nobody said that it costs $40"."""
    is_led = figure.sentence.forms[0] in ("if", "unless", "suppose", "nobody")
    return is_led and not figure.stated.quantity.is_bounded


def _counts(stated: Stated, operands: Sequence[Told]) -> bool:
    """Whether it is the number of the operands, as in "over the two months"."""
    return stated.amount is not None and stated.amount.value == len(operands)


def _restates(claim: Wording, figures: Tokens, sentence: Wording, operands: Sequence[Told]) -> bool:
    """Whether the two are the same words but for the figures, as "Pro costs $40 a month" and
    "Pro costs $480 a year" are. Only a price holds for any period, and only a rule for any case."""
    if any(figure.sentence is not sentence for figure in operands) or not operands:
        return False
    theirs = frozenset().union(*(figure.stated.tokens for figure in operands))
    amounts = [sum(not s.quantity.is_time for s in each.stated) for each in (sentence, claim)]
    if amounts != [len(operands), 1]:
        return False
    is_price = (
        len(operands) == 1
        and operands[0].action in ("cost", "be", "charge")
        and operands[0].known.period
    )
    is_change = [f.stated.quantity.aspect for f in operands] in (["from", "to"], ["to", "from"])
    is_rule = len(operands) == 1 and operands[0].stated.quantity.is_bounded
    if is_price and operands[0].stated.quantity.is_bounded:
        return False
    verbs = claim.of_class("rise", figures) | claim.of_class("fall", figures)
    ours = _lemmas(claim, claim.tokens - (figures - verbs), is_rule)
    return bool(is_price or is_change or is_rule) and ours == _lemmas(
        sentence, sentence.tokens - theirs, is_rule
    )


def _lemmas(sentence: Wording, tokens: Tokens, is_rule: bool) -> list[str]:
    """A rule speaks of "orders", and its case of "an order of"."""
    words = (token for token in sorted(tokens) if sentence.syntax.is_word(token))
    if not is_rule:
        return [sentence.forms[token] for token in words]
    plain = (t for t in words if sentence.forms[t] not in ("a", "an", "of", "all", "any", "every"))
    return [sentence.lemmas[t] + ("-past" if sentence.tags[t] == "VBD" else "") for t in plain]
