"""Says when "nothing follows" is a finding, and not merely a failure to read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from nnl_allennlp.logic.first_order.formulas import BINDERS, constants_of, is_name, parts_of
from nnl_allennlp.proving.chaining.background import degree_in, facts_in, scales_in
from nnl_allennlp.proving.chaining.reading.notes import GRANTED, ROUGH
from nnl_allennlp.proving.chaining.reading.reader import Reading
from nnl_allennlp.proving.chaining.reading.vocabulary import CLASSES

_LOGICAL = {"if", "all", "or", "exceeds"}
_RULE_BASE = 3  # premises that share their terms


def _terms(reading: Reading) -> set[str]:
    """Its predicates, where "tall", "short" and "taller" count as one."""
    terms = scales_in([reading])
    granted = [reading._replace(formula=formula) for formula in reading.noted(GRANTED)]
    for fact in facts_in([reading, *granted]):
        degree = degree_in(fact)
        terms.add(degree.scale if degree and not degree.among else fact[1])
    terms |= {part[1] for part in parts_of(reading.formula) if part[0] == "is" and len(part) == 2}
    return terms - {"present be person", "present be place", "present be particular"}


def is_understood(premises: Sequence[Reading], hypothesis: Reading) -> bool:
    """Whether the problem is one of logic alone, so that no paraphrase could decide it."""
    return (
        _is_read(premises, hypothesis)
        and _is_logic(premises, hypothesis)
        and _is_provided_for(premises, hypothesis)
    )


def _heads(reading: Reading) -> set[str]:
    return {part[0] for part in parts_of(reading.formula)}


def _is_read(premises: Sequence[Reading], hypothesis: Reading) -> bool:
    """Every sentence was taken apart, and a phrase that was left whole recurs word for word."""
    readings = [*premises, hypothesis]
    rough = Counter(phrase for reading in readings for phrase in reading.noted(ROUGH))
    if hypothesis.doubt or any(reading.is_whole for reading in readings) or 1 in rough.values():
        return False
    # The search neither converts units nor knows that "most" leaves too few for another "most".
    units = {part[4] for r in readings for part in parts_of(r.formula) if part[0] == "exceeds"}
    return len(units - {""}) <= 1 and not (len(premises) == 1 and "norm" in _heads(hypothesis))


def _is_logic(premises: Sequence[Reading], hypothesis: Reading) -> bool:
    """There is a rule, a choice or a comparison, or two premises have the form of a syllogism."""
    is_one_clause = sum(premise.clauses for premise in premises) == 1
    if is_one_clause and _heads(hypothesis) & {*BINDERS, "count"}:
        return False  # a change of quantifier or number, which is for the prover of pairs
    has_rule = any(_heads(premise) & _LOGICAL for premise in premises)
    return has_rule or "exceeds" in _heads(hypothesis) or _is_syllogism(premises, hypothesis)


def _linked(premises: Sequence[Reading]) -> list[Reading]:
    uses = Counter(term for reading in premises for term in _terms(reading))
    return [reading for reading in premises if any(uses[term] > 1 for term in _terms(reading))]


def _is_syllogism(premises: Sequence[Reading], hypothesis: Reading) -> bool:
    """Premises that share a term, where each sentence says that all or some of a kind are so."""
    return len(_linked(premises)) == len(premises) > 1 and all(
        reading.formula[0] in BINDERS and all(t.startswith("present be ") for t in _terms(reading))
        for reading in (*premises, hypothesis)
    )


def _is_provided_for(premises: Sequence[Reading], hypothesis: Reading) -> bool:
    """The hypothesis uses the premises' terms, or the premises are a system that lacks its term."""
    named = {term for reading in premises for term in constants_of(reading.formula)}
    strangers = [term for term in constants_of(hypothesis.formula) if term not in named]
    # "The animal" may be the premises' cat, but a new name or "that person" is just someone else.
    others = [term for term in strangers if is_name(term) and "'s " not in term]
    if not all(term in others or CLASSES["person"] & set(term.split()) for term in strangers):
        return False
    linked = _linked(premises)
    is_rule_base = len(linked) >= _RULE_BASE and any(_heads(each) & _LOGICAL for each in linked)
    is_known = _terms(hypothesis) <= {term for reading in premises for term in _terms(reading)}
    return is_known or is_rule_base or _is_syllogism(premises, hypothesis)
