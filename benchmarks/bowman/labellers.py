"""Our three labellers against every row of the public files."""

from __future__ import annotations

from collections import Counter
from functools import reduce
from itertools import chain
from pathlib import Path

from benchmarks.bowman.corpora import public_corpus
from nnl_allennlp.generators import bowman_propositional, bowman_quantifiers
from nnl_allennlp.generators.bowman_join import derive
from nnl_allennlp.generators.bowman_quantifiers import signature, term_relation
from nnl_allennlp.generators.bowman_worlds import Statement, Term, refutes
from nnl_allennlp.logic.relations import Relation, join


def check_labellers(data: Path, fold: int) -> dict[str, int]:
    counts: Counter[str] = Counter()
    corpus = public_corpus("join", data, fold)
    known = derive(corpus["train"])
    for name in ("test", "underivable"):
        for relation, *pair in corpus[name]:
            derived = known.get((pair[0], pair[1]))
            counts[f"join {name}: rows"] += 1
            counts[f"join {name}: we derive the file's label"] += derived == relation
            counts[f"join {name}: we derive another"] += derived not in (relation, None)

    for relation, *pair in chain(*public_corpus("propositional", data, fold).values()):
        counts["propositional: rows"] += 1
        counts["propositional: same label"] += bowman_propositional.label(*pair) == relation

    for relation, *pair in chain(*public_corpus("quantifiers", data, fold).values()):
        left, right = map(Statement.parse, pair)
        ours = bowman_quantifiers.label(left, right)
        if ours == relation:
            kind = "same label"
        elif refutes(relation, left, right):
            kind = "differs, and a small world refutes the file"
        elif relation == Relation.INDEPENDENCE:
            kind = "differs, and the file has # where we prove a relation"
        else:
            kind = "differs, and no small world refutes the file"
        counts["quantifiers: rows"] += 1
        counts[f"quantifiers: {kind}"] += 1
        counts["quantifiers: a small world refutes us"] += refutes(ours, left, right)
        counts["quantifiers: same label, given the three departures"] += (
            public_label(left, right) == relation
        )
    return dict(sorted(counts.items()))


def public_label(left: Statement, right: Statement) -> Relation:
    """The procedure that fits the public quantifier files, with its three departures from logic."""
    # 1. Each `not` is applied to the other sentence's word.
    noun, verb = (
        term_relation(Term(first.word, second.negated), Term(second.word, first.negated))
        for first, second in zip(left[1:], right[1:], strict=True)
    )
    # 2. The quantifier is replaced first, yet the later edits project through the old one.
    steps = [
        term_relation(left.quantifier, right.quantifier),
        signature(left.quantifier, 0).project(noun),
        signature(left.quantifier, 1).project(verb),
    ]
    # 3. The scope of not_most turns negation and cover into alternation.
    if str(left.quantifier) == "not_most" and verb in (Relation.NEGATION, Relation.COVER):
        steps[2] = Relation.ALTERNATION
    return reduce(join, steps)
