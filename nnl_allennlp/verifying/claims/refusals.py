"""Recognises a clause which says only that the answer is not known.

It is divided at its negation. "The passages | do not | mention a fee" is a refusal by its subject
and its verb; "The policy | does not | cover floods" and "The mayor | did not | say why" are claims.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from nnl_allennlp.verifying.claims.vocabulary import has_a, is_a, words_in

_ASIDE = re.compile(r", (?:which|who|where|only)\b|\b(?:except|other than|apart from|besides)\b")
_REFERRAL = re.compile(
    r"(?:for [\w -]+, )?(?:please |(?:you|i|it)\b[\w' ]{0,30}? )?"
    r"(?:contact|consult|check|ask|refer|reach|speak|try)(?:ing)?\b",
    re.IGNORECASE,
)
_OUT_OF_REACH = re.compile(
    r"(?:this|that|your|the)(?: question| topic| information)?(?:'s| is| falls| goes| lies) "
    r"(?:outside|beyond|out of) (?:of )?"
    r"(?:my |what |(?:the )?(?:scope|(?:\w+ )?(?:doc|source|context)))"
    r"|I(?: can| am|'m) only (?:able to )?(?:answer|help|assist|speak|go by|use the)\b",
    re.IGNORECASE,
)
_PARTICULAR = re.compile(r"[\d@]|\w\.\w|, (?:which|who|they|it)\b")
_NOT_KNOWN = ("unable", "unclear", "uncertain", "unsure", "impossible")
_FILLERS = ("function", "qualifier", "connective", "courtesy")


class _Clause(NamedTuple):
    """`subject` and `rest` have the telling words before and after the `negator`."""

    opening: list[str]
    subject: list[str]
    negator: str
    rest: list[str]
    ending: list[str]

    def goes_on_with(self, *classes: str, within: int = 1) -> bool:
        return any(is_a(word, *classes) for word in self.rest[:within])


def is_refusal(text: str) -> bool:
    if _OUT_OF_REACH.match(text):
        return True
    words = words_in(text)
    position = next((i for i, word in enumerate(words) if is_a(word, "negator")), None)
    if position is None or _ASIDE.search(text):
        return False
    opening, ending = words[:position], words[position + 1 :]
    subject = [word for word in opening if not is_a(word, *_FILLERS)]
    rest = [word for word in ending if not _is_filler(word)]
    clause = _Clause(opening, subject, words[position], rest, ending)
    tests = (_of_the_source, _of_the_speaker, _impersonal, _passive, _absent)
    return any(test(clause) for test in tests)


def is_referral(text: str, has_refused: bool) -> bool:
    """Whether it sends the reader elsewhere for an answer, with no address or number to check."""
    is_for_an_answer = has_refused or has_a(text, "information") and "for" in words_in(text)
    return is_for_an_answer and bool(_REFERRAL.match(text)) and not _PARTICULAR.search(text)


def _is_filler(word: str) -> bool:
    """After a negation, "given" and "sure" are the predicate."""
    return is_a(word, *_FILLERS) and not is_a(word, "holding", "knowing")


def _of_the_source(clause: _Clause) -> bool:
    """As "The text does not cover fees", and "The policy says nothing about fees"."""
    nouns = [word for word in clause.subject if not is_a(word, "saying", "holding")]
    nouns = nouns or clause.subject[:1]  # "report" and "notes" are verbs too
    if not nouns or not is_a(nouns[-1], "source", "paper", "information") or len(nouns) > 3:
        return False
    if "did" in clause.opening and not is_a(nouns[-1], "source"):
        return False
    is_text = is_a(nouns[-1], "source", "information") and nouns[-1] != "data"
    is_giving = is_text and clause.negator == "no" and clause.opening[-1].startswith("give")
    says_nothing = is_giving or (clause.negator == "nothing" and is_a(clause.opening[-1], "saying"))
    return (
        says_nothing
        or clause.negator in ("silent", *_NOT_KNOWN)
        or clause.goes_on_with("saying", "information")
        or (clause.goes_on_with("holding") and _holds_information(clause, is_text))
    )


def _holds_information(clause: _Clause, is_text: bool) -> bool:
    is_handed_on = clause.rest[0] in ("given", "shared", "provided") and (
        not {"to", "with"}.isdisjoint(clause.ending[:3])
    )
    return (is_text and not is_handed_on) or clause.goes_on_with("information", within=3)


def _of_the_speaker(clause: _Clause) -> bool:
    """As "I couldn't find that", and "I don't have enough information"."""
    if clause.subject and not all(is_a(w, "knowing", "frame", "source") for w in clause.subject):
        return False
    if "we" in clause.opening:
        return clause.goes_on_with("information") or clause.rest[:1] in (["answer"], ["determine"])
    return "i" in clause.opening and (
        clause.negator == "unsure"
        or clause.goes_on_with("knowing", "saying")
        or clause.goes_on_with("information", "means", "source", within=3)
    )


def _impersonal(clause: _Clause) -> bool:
    """As "There is no mention of fees", "None of the passages says" and "Unable to answer"."""
    if clause.subject not in ([], ["found"]) or not {"you", "we", "they"}.isdisjoint(
        clause.opening
    ):
        return False
    if clause.negator in _NOT_KNOWN and clause.goes_on_with("knowing", "saying"):
        return True
    if clause.goes_on_with("information", "source", "paper"):
        is_told = any(is_a(word, "saying", "holding") for word in clause.rest[1:])
        is_bare = len(clause.rest) == 1 or "there" in clause.opening
        return (is_bare and clause.goes_on_with("information")) or (is_told and _names_text(clause))
    if clause.rest[:1] == ["idea"] or clause.negator == "nothing" and "found" in clause.opening:
        return True
    is_unknown = clause.negator in _NOT_KNOWN or "possible" in clause.ending[:1]
    names_source = any(is_a(word, "source", "paper") for word in clause.rest)
    is_about_knowing = clause.goes_on_with("knowing", "saying")
    return (is_unknown and names_source) or (is_about_knowing and "did" not in clause.opening)


def _names_text(clause: _Clause) -> bool:
    """Not so in "No information is given to advertisers" or "No policy covers floods"."""
    if is_a(clause.rest[0], "paper"):
        return clause.goes_on_with("saying", within=2)
    return {"to", "with"}.isdisjoint(clause.ending[:5])


def _absent(clause: _Clause) -> bool:
    """As "That isn't in the documents", and "That isn't something the manual covers"."""
    if clause.opening[-1:] not in (["is"], ["are"], ["does"], ["do"]):
        return False
    if clause.ending[:1] == ["something"]:
        is_told = any(is_a(word, "saying", "holding", "knowing") for word in clause.rest)
        return is_told and ("i" in clause.ending[:2] or clause.goes_on_with("source", "paper"))
    is_information = all(is_a(word, "information") for word in clause.subject)
    nouns = ("source", "paper") if is_information else ("source",)
    return "in" in clause.ending[:2] and clause.goes_on_with(*nouns)


def _passive(clause: _Clause) -> bool:
    """As "The fee is not mentioned", and "The fee is not given in the text"."""
    if not clause.rest or not clause.rest[0].endswith(("ed", "given", "found", "available")):
        return False
    in_source = any(is_a(word, "source") for word in clause.rest[1:4]) and (
        not {"in", "by", "from", "on", "using", "with"}.isdisjoint(clause.ending)
    )
    in_paper = any(is_a(word, "paper") for word in clause.rest[1:3])
    if clause.rest[0] in ("mentioned", "specified", "stated"):
        return in_source or in_paper or len(clause.rest) == 1
    is_information = bool(clause.subject) and is_a(clause.subject[0], "information")
    is_untold = clause.goes_on_with("saying", "holding", "knowing")
    return is_untold and (in_source or (is_information and len(clause.rest) == 1))
