"""Says when "nothing follows" is a finding, and not merely a failure to read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from nnl_allennlp.logic._first_order.formulas import constants_of, is_name, parts_of
from nnl_allennlp.proving.premises.chaining._background import degree_in, facts_in, scales_in
from nnl_allennlp.proving.premises.chaining._reading.notes import ROUGH
from nnl_allennlp.proving.premises.chaining._reading.reader import Reading

_LOGICAL = {"if", "all", "or", "exceeds"}
_RULE_BASE = 3  # premises that share their terms


def _terms(reading: Reading) -> set[str]:
    """Its predicates, where "tall", "short" and "taller" count as one."""
    terms = scales_in([reading])
    for fact in facts_in([reading]):
        degree = degree_in(fact)
        terms.add(degree[0] if degree else fact[1])
    terms |= {part[1] for part in parts_of(reading.formula) if part[0] == "is" and len(part) == 2}
    return terms - {"present be person", "present be place"}


def is_understood(premises: Sequence[Reading], hypothesis: Reading) -> bool:
    """Whether the problem is one of logic alone, so that no paraphrase could decide it.

    Every sentence was taken apart, and a phrase that was left whole recurs word for word. Some
    premise is a rule, a choice or a comparison. The hypothesis uses only the premises' terms,
    unless the premises are a body of rules, in which a new term is simply not provided for.
    """
    readings = [*premises, hypothesis]
    rough = Counter(phrase for reading in readings for phrase in reading.noted(ROUGH))
    if any(reading.is_whole for reading in readings) or 1 in rough.values():
        return False
    parts = [part for reading in readings for part in parts_of(reading.formula)]
    units = {part[4] for part in parts if part[0] == "exceeds"} - {""}
    if (
        hypothesis.doubt
        or len(units) > 1
        or len(premises) == 1
        and any(p[0] == "norm" for p in parts)
    ):
        return False
    rules = [r for r in premises if any(part[0] in _LOGICAL for part in parts_of(r.formula))]
    is_counted = any(part[0] == "count" for part in parts_of(hypothesis.formula))
    if not rules and not is_counted and not scales_in([hypothesis]):
        return False
    uses = Counter(term for reading in premises for term in _terms(reading))
    linked = [r for r in premises if any(uses[term] > 1 for term in _terms(r))]
    is_rule_base = len(linked) >= _RULE_BASE and any(rule in linked for rule in rules)
    named = {term for reading in premises for term in constants_of(reading.formula)}
    strangers = [t for t in constants_of(hypothesis.formula) if t not in named and not is_name(t)]
    return not strangers and (is_rule_base or _terms(hypothesis) <= set(uses))
