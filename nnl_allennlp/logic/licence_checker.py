"""Looks up the rule and the licences that a written step names. It needs no parser."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from nnl_allennlp.logic.licences import LICENCES, RULES, SEPARATOR, grants, rules_named
from nnl_allennlp.logic.relations import Relation


def licence_problems(step: Mapping[str, Any]) -> list[str]:
    """All that is wrong with the step's `rule`, `licence` and `links`. Its `relation` is valid."""
    rule, licence, links = step.get("rule", ""), step.get("licence", ""), step.get("links", [])
    if not isinstance(links, list) or not all(isinstance(n, str) for n in (rule, licence, *links)):
        return ["`rule` and `licence` must be texts, and `links` a list of texts"]
    problems = list(_unknown_names(rule, licence, links))
    relation = Relation.parse(step["relation"])
    if problems or not step.get("sure") or relation is Relation.INDEPENDENCE:
        return problems  # independence claims nothing, so it needs no licence
    if any(known.is_guess for known in rules_named(rule)):
        return [f"it is called sure, but the rule {rule!r} is only ever a guess"]
    if not licence:
        return ["it is called sure, but names no licence"]
    if not grants(licence, rule, relation):
        by_rule = f"the rule {rule!r}" if rule else "a step with no rule"
        return [f"the licence {licence!r} does not grant {relation.key} to {by_rule}"]
    return []


def _unknown_names(rule: str, licence: str, links: list[str]) -> Iterator[str]:
    for name in filter(None, rule.split(SEPARATOR)):
        if name not in RULES:
            yield f"there is no rule {name!r}"
    for name in filter(None, licence.split(SEPARATOR)):
        if name not in LICENCES:
            yield f"there is no licence {name!r}"
    for name in links:
        if name not in LICENCES or not LICENCES[name].is_of_a_link:
            yield f"there is no licence {name!r} for a link"
