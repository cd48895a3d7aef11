"""Replays the lemmas of an answer, trusting nothing but the formula given for each sentence."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from nnl_allennlp.logic.answer import PROVED
from nnl_allennlp.logic.first_order.formulas import (
    BINDERS,
    Formula,
    as_tuples,
    constants_of,
    free_variables,
    is_name,
    negate,
    parts_of,
)
from nnl_allennlp.logic.first_order.laws import told_apart
from nnl_allennlp.logic.first_order.replay import fault_in
from nnl_allennlp.logic.first_order.wording import DENIAL, Wording
from nnl_allennlp.logic.licences import LICENCES, RULES
from nnl_allennlp.logic.spelling import letters, spells
from nnl_allennlp.logic.step_checker import is_doubted, step_problems

ASSUMPTION, MEANING, DENIAL_RULE = "assumption", "word meaning", "denial"

_Json = Mapping[str, Any]
_MALFORMED = (
    ArithmeticError,
    AttributeError,
    LookupError,
    RecursionError,
    StopIteration,
    TypeError,
    ValueError,
)


def check_lemmas(answer: _Json) -> list[str]:
    """All that is wrong with the lemmas and their links."""
    if not answer.get("lemmas") and "readings" not in answer:
        is_denial = any(step.get("rule") == DENIAL_RULE for step in answer.get("proof", ()))
        return ["the proof rests on a lemma, but there are no `lemmas`"] if is_denial else []
    problems: list[str] = []
    place = "`lemmas`"
    try:
        for number, lemma in enumerate(answer["lemmas"]):
            place = f"lemma {number + 1}"
            faults = list(_links(answer, number)) or _lemma(answer, lemma)
            problems += [f"{place}: {fault}" for fault in faults]
        place = "the last link"
        problems += _last_link(answer)
        place = "`readings`"
        problems += _readings(answer)
    except _MALFORMED:
        problems.append(f"{place} is not in the form that docs/formats.md describes")
    return problems


def examples_of(lemma: _Json, answer: _Json) -> tuple[str, str]:
    """The pair of sentences whose proof stands for a lemma of word meaning."""
    formula = _formula(lemma)
    while formula[0] == "all":
        formula = formula[2]
    head, fact, other = formula
    other = negate(other) if lemma["label"] == "contradiction" else other
    is_general = other[2:] == fact[2 : len(other)] and list(fact[2:]) == free_variables(fact)
    is_rule = (head, fact[0], other[0]) == ("if", "is", "is")
    if not (is_rule and is_general) or lemma["label"] == "neutral":
        raise ValueError("it does not lead from one predicate to another")
    wording = Wording(**answer["wording"])
    return wording.example(fact), wording.example(other)


def _differ(one: str | Iterable[str], other: str | Iterable[str]) -> bool:
    return letters(one) != letters(other)


def _formula(entry: _Json) -> Formula:
    formula = as_tuples(entry["formula"])
    bound = (part[1] for part in parts_of(formula) if part[0] in BINDERS)
    # These names belong to the proof, and a formula that used them could prove anything.
    is_reserved = any(part[0] in ("witness", "member") for part in parts_of(formula))
    is_reserved = is_reserved or any(name.startswith(("?v", "?n")) for name in bound)
    if is_reserved or free_variables(formula):
        raise ValueError("a formula may use only its own variables")
    return formula


def _premises(answer: _Json, index: int) -> list[_Json]:
    if "readings" in answer:
        return [reading for reading in answer["readings"] if reading.get("premise") == index]
    return [cited for cited in answer.get("evidence", ()) if cited["index"] == index]


def _links(answer: _Json, number: int) -> Iterator[str]:
    for link in answer["lemmas"][number]["from"]:
        if "premise" in link:
            if not _premises(answer, link["premise"]):
                yield f"it cites the premise at index {link['premise']}, which the answer lacks"
        elif not 0 <= link["lemma"] < len(answer["lemmas"]):
            yield f"it cites lemma {link['lemma'] + 1}, which is missing"
        elif link["lemma"] >= number:
            yield f"it cites lemma {link['lemma'] + 1}, which is not before it: a circular link"


def _lemma(answer: _Json, lemma: _Json) -> list[str]:
    faults = list(_licence(lemma))
    if lemma["sure"] is not True and answer.get("status") == PROVED:
        faults.append("it is not sure, but the status is proved")
    if "premise_tokens" in lemma:
        faults += step_problems({key: value for key, value in lemma.items() if key != "lemmas"})
        if lemma["sure"] and not all(step.get("sure") is True for step in lemma["proof"]):
            faults.append("it is called sure, but a step of its proof is not")
    if "calculation" in lemma or "lookup" in lemma:
        return faults  # calculation_checker does these again
    if "readings" not in answer:
        return [*faults, *_rewording(answer, lemma)]
    if not _is_statement(answer, lemma):
        faults.append("its `statement` is not what its `formula` says")
    if lemma["rule"] == MEANING:
        sides = (lemma["premise_tokens"], lemma["hypothesis_tokens"])
        if any(map(_differ, sides, examples_of(lemma, answer))):
            faults.append("its proof is about other sentences")
    elif lemma["rule"] != ASSUMPTION:
        faults += _inference(answer, lemma)
    elif lemma["statement"] not in answer["assumptions"] or lemma is answer["lemmas"][-1]:
        faults.append("it is assumed, so it must be listed in `assumptions` and cannot be the last")
    return faults


def _licence(lemma: _Json) -> Iterator[str]:
    rule, licence = lemma["rule"], LICENCES.get(lemma.get("licence", ""))
    if rule not in RULES and not any(rule in known.rules for known in LICENCES.values()):
        yield f"there is no rule {rule!r}"
    elif lemma["sure"] and (is_doubted(lemma) or not licence or rule not in licence.rules):
        yield f"it is called sure, but no licence grants it by the rule {rule!r}"


def _rewording(answer: _Json, lemma: _Json) -> Iterator[str]:
    """A lemma with no formula restates a sentence that it cites, by a pair's proof."""
    texts = [
        each.get("text") or each["statement"]
        for link in lemma["from"]
        for each in _cited(answer, link)
    ]
    if not any(_says(text, lemma["premise_tokens"], answer) for text in texts):
        yield "its proof does not start from a sentence that it cites"
    if lemma["label"] != "entailment" or _differ(lemma["hypothesis_tokens"], lemma["statement"]):
        yield "its proof does not show its `statement`"


def _says(cited: str, sentence: str | Iterable[str], answer: _Json) -> bool:
    """An answer that is neutral, or has a doubt of its own, may rest on a text that was mended."""
    return spells(cited, sentence) or is_doubted(answer) or answer.get("label") == "neutral"


def _cited(answer: _Json, link: _Json) -> list[_Json]:
    if "premise" in link:
        return _premises(answer, link["premise"])
    return [answer["lemmas"][link["lemma"]]]


def _is_statement(answer: _Json, lemma: _Json) -> bool:
    formula, hypothesis = _formula(lemma), answer["readings"][-1]
    ways = {
        _formula(hypothesis): hypothesis["text"],
        negate(_formula(hypothesis)): DENIAL + hypothesis["text"],
    }
    if formula in ways and letters(ways[formula]) == letters(lemma["statement"]):
        return True
    return bool(lemma["statement"] == Wording(**answer["wording"]).sentence(formula))


def _inference(answer: _Json, lemma: _Json) -> Iterator[str]:
    cited = [each for link in lemma["from"] for each in _cited(answer, link)]
    if fault := fault_in(lemma["proof"], [*map(_formula, cited), negate(_formula(lemma))]):
        yield fault
    apart = (told_apart(step["by"], as_tuples(step["clause"])) for step in lemma["proof"])
    is_apart = all(is_name(term) for terms in apart for term in terms)
    groups = [_premises(answer, link["premise"]) for link in lemma["from"] if "premise" in link]
    if lemma is answer["lemmas"][-1]:
        groups.append(answer["readings"][-1:])
    rests_on_doubt = any(all(reading.get("doubt") for reading in group) for group in groups)
    if lemma["sure"] and (rests_on_doubt or not is_apart):
        yield "it is called sure, but it rests on a doubt"


def _last_link(answer: _Json) -> Iterator[str]:
    last = answer["lemmas"][-1]
    if _differ(last["statement"], answer["premise_tokens"]):
        yield "the proof does not start from the last lemma"
    if "readings" in answer:
        hypothesis = answer["readings"][-1]
        if "premise" in hypothesis or _differ(hypothesis["text"], answer["hypothesis_tokens"]):
            yield "the last of the `readings` is not that of the hypothesis"
        goals = {"entailment": _formula(hypothesis), "contradiction": negate(_formula(hypothesis))}
        if _formula(last) != goals.get(answer["label"]):
            yield f"the last lemma does not make the label {answer['label']}"


def _readings(answer: _Json) -> Iterator[str]:
    for reading in answer.get("readings", ()):
        text = reading["text"]
        passage = letters([*reading.get("after", ()), text])
        names = (term.split("'s ")[0] for term in constants_of(_formula(reading)) if is_name(term))
        for name in names:
            if letters(name) not in passage:
                yield f"{name} is in the formula of {text!r}, but not in the sentence"
        if "premise" in reading and "evidence" in answer:
            quoted = [each for each in answer["evidence"] if each["index"] == reading["premise"]]
            if not any(_says(each["text"], text, answer) for each in quoted):
                yield f"{text!r} is cited, but it is not in the `evidence`"
