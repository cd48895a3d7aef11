"""Cuts a refutation into lemmas: short statements that each follow from a few before them."""

from __future__ import annotations

from typing import NamedTuple

from nnl_allennlp.logic.first_order.clauses import clauses_of, match
from nnl_allennlp.logic.first_order.conflicts import atom_of
from nnl_allennlp.logic.first_order.formulas import (
    Formula,
    Term,
    conjoin,
    every,
    individuals_of,
    is_constant,
    negate,
    parts_of,
    some,
    substitute,
)
from nnl_allennlp.logic.first_order.laws import DISTINCT, IDENTITY, LISTED, ORDER
from nnl_allennlp.logic.first_order.refutation import RESOLUTION, BoundReached, Inference, refute
from nnl_allennlp.proving.chaining.problem import Finding, Premise

REASONS = {
    "modus ponens": "The condition of the rule is met, so its result holds.",
    "modus tollens": "The result of the rule is false, so its condition is not met.",
    "disjunctive syllogism": "One of the alternatives holds, and the others are ruled out.",
    "cases": "It holds whichever of the possibilities is the true one.",
    "syllogism": "What holds of all of a kind holds of whatever is of that kind.",
    "supposition": "Supposing the opposite leads to a contradiction.",
    "comparison": "The comparisons, set in a row, leave no other order.",
    "counting": "The numbers allow nothing else.",
    "only": "What holds only of those named holds of no other.",
    "identity": "What holds of an individual holds under any of its names.",
    "conjunction": "The facts, taken together, say this.",
}
_NUMBERS = ("count", "norm", "zero")  # a bound on one of these makes a clumsy statement


class Cut(NamedTuple):
    """A lemma before it is put into words."""

    formula: Formula
    cited: list[Formula]
    proof: Inference  # refutes the cited formulas together with the denial of this one

    @property
    def rule(self) -> str:
        steps = [step for step in self.proof.steps() if step.by != RESOLUTION]
        laws = {step.by for step in steps}
        if LISTED in laws or any(p[0] == "count" for s in steps for p in parts_of(s.clause)):
            return "counting"
        for law, rule in ((ORDER, "comparison"), (DISTINCT, "only"), (IDENTITY, "identity")):
            if law in laws:
                return rule
        rules = [s for s in steps if len(s.clause) > 1 and s.source in self.cited]
        if not rules:
            return "conjunction"
        if self.formula[0] in ("all", "some") or atom_of(self.formula)[0] in ("all", "some"):
            return "syllogism"
        if len(rules) == 1 and self.formula in rules[0].clause:
            return _rule_of(rules[0].source or (), self.formula)
        return "cases" if sum(self.formula in step.clause for step in rules) > 1 else "supposition"


def _rule_of(source: Formula, literal: Formula) -> str:
    conditionals = [part for part in parts_of(source) if part[0] == "if"]
    for _, condition, result in conditionals:
        for side, rule in ((result, "modus ponens"), (negate(condition), "modus tollens")):
            for clause in clauses_of(side):
                if any(match(each, literal, {}) is not None for each in clause):
                    is_choice = len(clause) > 1 and side is result
                    return "disjunctive syllogism" if is_choice else rule
    return "modus ponens" if conditionals else "disjunctive syllogism"


def lemmas_of(finding: Finding) -> list[Cut]:
    """The last is the goal. Where the cuts do not hold together, it is the only one."""
    plan = _Plan(finding).steps()
    lemmas: list[Cut] = []
    wanted = {finding.goal}
    for formula, cited in reversed(plan.items()):
        if formula in wanted:
            try:
                proof = refute([*cited, negate(formula)])
            except BoundReached:
                proof = None
            if proof is None or not proof.sources() & set(cited):
                return [Cut(finding.goal, list(finding.sources), finding.proof)]
            lemmas.append(Cut(formula, [f for f in cited if f in proof.sources()], proof))
            wanted.update(lemmas[-1].cited)
    return lemmas[::-1]


class _Plan:
    """Follows the clauses of the proof forwards, from the facts, for as long as none branches."""

    def __init__(self, finding: Finding) -> None:
        self._goal = finding.goal
        self._is_long = sum(isinstance(s, Premise) for s in finding.sources.values()) > 2
        self._leaves = [step for step in finding.proof.steps() if step.by != RESOLUTION]
        self._sources = finding.sources
        self._support: dict[Formula, list[Formula]] = {}  # what to cite for each literal
        self._cited: dict[Formula, list[Formula]] = {}  # for each lemma
        self._supposed: dict[Term, Formula] = {}  # what the goal supposes of its witness

    def steps(self) -> dict[Formula, list[Formula]]:
        self._suppose()
        while self._goal not in self._cited and any(map(self._follow, list(self._leaves))):
            pass
        if self._goal not in self._cited:
            cited = list(dict.fromkeys(f for leaf in self._leaves for f in self._behind(leaf)))
            is_restated = (
                len(cited) == 1 and cited[0] in self._cited and cited[0][0] in ("all", "some")
            )
            self._cited[self._goal] = self._cited.pop(cited[0]) if is_restated else cited
        return self._cited

    def _suppose(self) -> None:
        """To show that every cat is an animal, take any cat."""
        goal = self._goal
        if goal[0] != "all" or goal[2][0] != "if" or not self._is_long:
            return
        condition = goal[2][1]
        for leaf in self._leaves:
            for part in condition[1:] if condition[0] == "and" else [condition]:
                found = match((part,), leaf.clause, {}) if leaf.source == negate(goal) else None
                if found and goal[1] in found:
                    self._support[leaf.clause[0]] = []
                    self._supposed[found[goal[1]]] = condition

    def _behind(self, leaf: Inference) -> list[Formula]:
        own = [leaf.source] if leaf.source in self._sources else []
        return own + [f for x in leaf.clause for f in self._support.get(negate(x), ())]

    def _follow(self, leaf: Inference) -> bool:
        open_ = {literal for literal in leaf.clause if negate(literal) not in self._support}
        if leaf.source == negate(self._goal) or len(open_) != 1 or open_ & set(self._support):
            return False
        [literal] = open_
        cited = list(dict.fromkeys(self._behind(leaf)))
        statement = self._statement(literal, cited) if len(cited) > 1 else None
        if statement and statement not in self._sources and self._goal not in self._cited:
            self._cited.setdefault(statement, cited)
            cited = [statement]
        self._support[literal] = cited
        self._leaves.remove(leaf)
        return True

    def _statement(self, literal: Formula, cited: list[Formula]) -> Formula | None:
        atom = atom_of(literal)
        unnamed = {term for term in individuals_of(atom) if not is_constant(term)}
        if atom[0] == "member" or any(part[0] in _NUMBERS for part in parts_of(atom)):
            return literal if literal == self._goal else None
        if not unnamed:
            return literal
        if len(unnamed) > 1 or not self._is_long or atom[0] != "is":
            return None
        [witness] = unnamed
        if witness in self._supposed:
            variable = self._goal[1]
            return every(
                variable, self._supposed[witness], substitute(literal, {witness: variable})
            )
        known = [x for x in self._support if individuals_of(atom_of(x)) == [witness]]
        if not known or any(atom_of(x)[0] != "is" for x in known):
            return None
        return some("?x", substitute(conjoin(*known, literal), {witness: "?x"}))
