"""Shows that formulas cannot all be true, or finds a world in which they are.

The search is a hyper-tableau (Baumgartner, Furbach and Niemelä 1996). It starts from a world where
nothing holds, looks for an instance of a clause that this world breaks, and tries each way to mend
it. If every way fails, the failures are joined by resolution into a proof.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

from nnl_allennlp.logic.first_order.clauses import (
    Clause,
    TooManyClauses,
    clauses_of,
    instance,
    match,
)
from nnl_allennlp.logic.first_order.conflicts import aliases_in, atom_of, broken_law, due_laws
from nnl_allennlp.logic.first_order.formulas import (
    Formula,
    Term,
    as_lists,
    constants_of,
    free_variables,
    individuals_of,
    negate,
)
from nnl_allennlp.logic.first_order.laws import counting_laws

MAX_INSTANCES = 50_000  # of clauses, looked at in one search
MAX_FACTS = 400  # in one world
MAX_NESTING = 3  # of witnesses, as in "the mother of the mother of the mother"

INSTANCE, RESOLUTION = "instance", "resolution"


class BoundReached(Exception):
    """The message says which bound, in a sentence for the answer."""


@dataclass(frozen=True, eq=False)
class Inference:
    """A clause with no variables, and why it holds."""

    clause: Clause
    by: str  # INSTANCE, RESOLUTION or a law
    source: Formula | None = None  # the given formula that it is an instance of
    parents: tuple[Inference, ...] = ()

    def steps(self) -> list[Inference]:
        """All that it rests on, each after its parents, and then itself."""
        ordered: dict[Inference, None] = {}
        waiting = [self]
        while waiting:
            if due := [parent for parent in waiting[-1].parents if parent not in ordered]:
                waiting.extend(due)
            else:
                ordered[waiting.pop()] = None
        return list(ordered)

    def sources(self) -> set[Formula]:
        return {step.source for step in self.steps() if step.source}

    def written(self) -> list[dict[str, Any]]:
        numbers = {step: number for number, step in enumerate(self.steps())}
        return [
            {"clause": as_lists(step.clause), "by": step.by}
            | ({"of": [numbers[parent] for parent in step.parents]} if step.parents else {})
            for step in numbers
        ]


def refute(formulas: Sequence[Formula]) -> Inference | None:
    """A proof of the empty clause, or None if the formulas can all be true."""
    try:
        search = _Search(formulas)
    except TooManyClauses as error:
        raise BoundReached(f"The search did not start, because {error}.") from None
    proof = search.close([])
    if proof is None and search.was_cut:
        raise BoundReached(f"The search stopped at {MAX_NESTING} unnamed individuals in a row.")
    return proof


@lru_cache(maxsize=4096)
def _prepared(clause: Clause) -> tuple[list[Formula], list[str]]:
    """The facts that must hold for a clause to be broken, and the variables that they lack."""
    triggers = [x[1] for x in clause if x[0] == "not" and x[1][0] in ("is", "member")]
    bound = {variable for trigger in triggers for variable in free_variables(trigger)}
    return triggers, [v for v in free_variables(("or", *clause)) if v not in bound]


def _nesting(term: Term) -> int:
    return 1 + max(map(_nesting, term[2:]), default=0) if isinstance(term, tuple) else 0


class _Search:
    def __init__(self, formulas: Sequence[Formula]) -> None:
        given = [(clause, formula) for formula in formulas for clause in clauses_of(formula)]
        laws = [(clause, None) for law in counting_laws(formulas) for clause in clauses_of(law)]
        self._clauses = [(c, source, *_prepared(c)) for c, source in (*given, *laws)]
        self._named = [name for formula in formulas for name in constants_of(formula)]
        self._true: dict[Formula, None] = {}
        self._aliases = aliases_in(formulas)
        self._looked_at = 0
        self.was_cut = False

    def close(self, agenda: list[Inference]) -> Inference | None:
        """A clause that the true literals make false, or None if they grow into a world."""
        agenda = [due for due in agenda if self._is_broken(due.clause)] or self._agenda()
        if not agenda:
            return None
        proof = min(agenda, key=self._ways)
        if len(self._true) >= MAX_FACTS:
            raise BoundReached(f"The search stopped at {MAX_FACTS} facts.")
        for literal in sorted(dict.fromkeys(proof.clause), key=lambda x: x[0] != "not"):
            denial = negate(literal)
            if denial in self._true:
                continue
            self._true[literal] = None
            law = broken_law(literal, self._true, self._aliases)
            failure = Inference(law[1], law[0]) if law else self.close(agenda)
            del self._true[literal]
            if failure is None or denial not in failure.clause:
                return failure  # this choice was not to blame, so the others would fare no better
            kept = [x for x in proof.clause if x != literal]
            kept += [x for x in failure.clause if x != denial]
            proof = Inference(tuple(dict.fromkeys(kept)), RESOLUTION, parents=(proof, failure))
        return proof

    def _is_broken(self, clause: Clause) -> bool:
        return not any(literal in self._true for literal in clause)

    def _ways(self, due: Inference) -> int:
        return sum(negate(literal) not in self._true for literal in due.clause)

    def _agenda(self) -> list[Inference]:
        """What is broken. Whatever leaves no choice comes first, and alone."""
        broken = [due for due in self._due() if self._is_broken(due.clause)]
        shallow = [due for due in broken if self._is_shallow(due.clause)]
        self.was_cut = len(shallow) < len(broken)
        return [due for due in shallow if self._ways(due) <= 1] or shallow

    @staticmethod
    def _is_shallow(clause: Clause) -> bool:
        terms = (term for literal in clause for term in individuals_of(atom_of(literal)))
        return all(_nesting(term) <= MAX_NESTING for term in terms)

    def _due(self) -> Iterator[Inference]:
        facts = defaultdict(list)
        domain = dict.fromkeys(self._named)
        for literal in self._true:
            domain.update(dict.fromkeys(individuals_of(atom_of(literal))))
            if literal[0] in ("is", "member"):
                facts[literal[0] == "is" and literal[1]].append(literal)
        everything: list[Term] = list(domain) or [("witness", "anything")]
        for clause, source, triggers, loose in self._clauses:
            ways: list[dict[str, Term]] = [{}]
            for trigger in triggers:
                known = facts[trigger[0] == "is" and trigger[1]]
                self._spend(len(ways) * len(known) // 4)  # a failed match is quick
                found = (match(trigger, fact, values) for values in ways for fact in known)
                ways = [values for values in found if values is not None]
            self._spend(len(ways) * len(everything) ** len(loose))
            for values, rest in product(
                ways, product(everything, repeat=len(loose)) if ways else ()
            ):
                values = {**values, **dict(zip(loose, rest, strict=True))}
                yield Inference(instance(clause, values) if values else clause, INSTANCE, source)
        for law, clause in due_laws(self._true, self._aliases):
            self._spend(1)
            yield Inference(clause, law)

    def _spend(self, instances: int) -> None:
        self._looked_at += instances
        if self._looked_at > MAX_INSTANCES:
            raise BoundReached(f"The search stopped after {MAX_INSTANCES:,} uses of the premises.")
