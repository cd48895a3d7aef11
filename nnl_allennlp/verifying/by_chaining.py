"""Puts several sentences of the source together, where a chain has a chance."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from os.path import commonprefix
from typing import NamedTuple

from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.proving.chaining.chain import Chained, chain_all
from nnl_allennlp.proving.chaining.concluding import renumbered
from nnl_allennlp.proving.pairs import PairProver
from nnl_allennlp.proving.premises.retrieval import terms_of
from nnl_allennlp.verifying.query import Finding, Query

NOTHING_FOLLOWS = Doubt(
    "nothing follows", "Neither the claim nor its denial follows from these sentences."
)

MAX_PREMISES = 64
_LONGEST_PREMISE = 40  # words, among more than a few sentences
_MOST_NEW_TERMS = 2  # of a claim, which the source lacks
_FEW = 4  # sentences, which are chained whatever they are like
# Beyond these, a claim about more sentences is prose that no chain will reach.
_MOST_TERMS = 6
_MOST_PREMISE_TERMS = 9  # in the nearest sentence
_LONGEST_REPLACED, _LONGEST_DROPPED = 2, 4  # words
_JOINT = re.compile(r"[,;]|\b(and|n?or|but|if|unless|than|as|only|all|each|every\w*|no\w*)\b", re.I)


class Chain(NamedTuple):
    finding: Finding | None = None
    clash: tuple[int, ...] = ()  # the positions of sentences that cannot all be true
    doubts: tuple[Doubt, ...] = ()
    search_bound: str = ""


def by_chaining(queries: Sequence[Query], proved: Sequence[bool], rules: PairProver) -> list[Chain]:
    """A claim that one sentence has `proved` is chained too, as the others may refute it."""
    picked = {
        query: positions
        for query, is_proved in zip(queries, proved, strict=True)
        if (positions := _worth_chaining(query, is_proved))
    }
    if not picked:
        return [Chain()] * len(queries)
    problems = [(_asserted(query, positions), query.claim) for query, positions in picked.items()]
    prove = partial(rules.prove, lexicons=queries[0].lexicons)
    outcomes = dict(zip(picked, chain_all(problems, rules.marker, prove), strict=True))
    return [_chain(q, picked[q], outcomes[q]) if q in picked else Chain() for q in queries]


def differ_by_one_edit(premise: str, claim: str) -> bool:
    """Whether a phrase is added or dropped, or a word or two replaced: the rules do that best."""
    ours, theirs = (re.findall(r"\w+", text.lower()) for text in (premise, claim))
    start = len(commonprefix([ours, theirs]))
    end = len(commonprefix([ours[start:][::-1], theirs[start:][::-1]]))
    fewer, more = sorted(len(words) - start - end for words in (ours, theirs))
    return more <= (_LONGEST_REPLACED if fewer else _LONGEST_DROPPED) and "than" not in ours


def _worth_chaining(query: Query, is_proved: bool) -> list[int]:
    """The positions of the sentences to read, or none."""
    premises = query.premises
    if query.illegible or not query.nearest:
        return []
    nearest = premises.sentences[query.nearest[0]]
    # A chain that reaches a few sentences is always read, so only that much need be found out.
    most = MAX_PREMISES if _is_terse(query, nearest) else _FEW + 1
    if query.terms and premises.sentences[1:]:
        linked = premises.index.linked(query.claim, most)
    else:  # "No A is C" has no term to follow
        linked = list(range(min(len(premises.sentences), most)))
    if query.among is not None:
        linked = [position for position in linked if premises.origin(position) in query.among]
    if len(linked) <= 1:
        return query.nearest[:1] if not is_proved and _has_clauses_to_join(nearest, query) else []
    if len(linked) <= _FEW:
        return linked if len(query.new_terms) <= _MOST_NEW_TERMS else []
    return linked if _is_terse(query, nearest) else []


def _is_terse(query: Query, nearest: str) -> bool:
    return (
        len(query.terms) <= _MOST_TERMS
        and len(query.new_terms) < _MOST_NEW_TERMS
        and len(set(terms_of(nearest))) <= _MOST_PREMISE_TERMS
    )


def _has_clauses_to_join(premise: str, query: Query) -> bool:
    """One sentence yields new words only if it has clauses or a quantifier to put together."""
    if differ_by_one_edit(premise, query.claim):
        return False
    common = terms_of(" ".join(filter(str.islower, query.claim.split())))
    new = {term for term in common if term.isalpha()}.difference(terms_of(premise))
    return len(new) <= (_MOST_NEW_TERMS if _JOINT.search(premise) else 0)


def _asserted(query: Query, positions: Sequence[int]) -> list[str]:
    """The sentences, with a blank for each that the source may not assert, or that is too long."""
    premises = query.premises

    def is_read(position: int) -> bool:
        is_long = positions[_FEW:] and len(premises.sentences[position].split()) > _LONGEST_PREMISE
        if premises.antecedent(position) not in (None, *positions):
            return False  # its pronoun would be read as standing for something else
        return not is_long and premises.evidence(position).is_asserted

    return [premises.sentences[position] if is_read(position) else "" for position in positions]


def _chain(query: Query, positions: Sequence[int], outcome: Chained) -> Chain:
    premises, finding = query.premises, None
    if outcome.conclusion:
        used = [positions[number] for number in outcome.used]
        chained = renumbered(outcome.conclusion, lambda number: premises.number(positions[number]))
        finding = query.found(replace(chained, evidence=tuple(map(premises.evidence, used))), used)
    bound = outcome.bound
    if not (bound or finding) and len(positions) == MAX_PREMISES < len(premises.sentences):
        bound = f"The search used {MAX_PREMISES} of the {len(premises.sentences)} premises."
    is_settled = outcome.settled and not bound and all(_asserted(query, positions))
    clash = tuple(positions[number] for number in outcome.clash)
    return Chain(finding, clash, (NOTHING_FOLLOWS,) if is_settled else (), bound)
