"""Makes a statement of a short answer: "No." or "14 days.", with its question."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from nnl_allennlp.language.discourse.phrases import as_sentence
from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.verifying.claims.questions import AUXILIARIES, DO, Question
from nnl_allennlp.verifying.claims.vocabulary import is_a, words_in

_PARTICLE = re.compile(
    r"(?:(?:unfortunately|sadly|I'm afraid|afraid),? (?P<regret>not?)"
    r"|(?P<word>of course|that(?:'s| is) (?:right|correct)|\w+)(?P<denied> not)?)"
    r"(?:[.!]+$|$|(?:[,;:!]| ?[—–]| --?) ?(?P<rest>.*))",
    re.IGNORECASE,
)
_ECHO = re.compile(  # "you can", "it isn't"
    r"(?:I|you|he|she|it|we|they|there|that)(?:'s|'re)?(?: (?:certainly|sure|definitely))?"
    rf"(?: (?:{'|'.join(AUXILIARIES)}|ca|wo))?(?P<denied>n't| ?not)?(?: be)?"
    r"(?:[.!]+$|$|(?:[,;:]| ?[—–]| --?) ?(?P<rest>.*))",
    re.IGNORECASE,
)
_PREPOSITION = re.compile(
    r"(?:(?:only|just|right|not) )?(?:in|on|at|by|for|from|to|until|till|after|before|between"
    r"|within|during|through|via|with|under|near|behind|beside|inside|outside|next|every|each"
    r"|because|since|when|if|once|as|so|due|last|this|today|tomorrow|yesterday|here|there|\w+stairs"
    r"|\w+doors|online|daily|\w+ly\b(?! \w))\b|.* ago$",
    re.IGNORECASE,
)
_CLOCK = re.compile(
    r"\d:\d\d|\d ?[ap]\.?m\b|noon|midnight|o'clock|^\d\d?$|^[a-z]{3,6}$", re.IGNORECASE
)
_DAY = re.compile(
    r"day(?<! day)s?\b|weekend|\b\d\d?(?:st|nd|rd|th)? [A-Z]|[A-Z]\w+ \d\d?(?:st|nd|rd|th)?\b"
)
_INDEFINITES = {  # after no, and after yes
    "any": ("no", "some"),
    "anyone": ("nobody", "someone"),
    "anybody": ("nobody", "somebody"),
    "anything": ("nothing", "something"),
}
_MEASURED = ("old", "tall", "high", "wide", "deep", "thick", "long")
_TAKES_A_DURATION = ("take", "last", "have", "need", "get", "be")


class Polar(NamedTuple):
    """An answer that opens with yes or no, and what it goes on to say."""

    is_yes: bool
    rest: str


def read_polar(answer: str) -> Polar | None:
    """For "No.", "Yes, you can." and "It isn't, but the lake is."."""
    is_yes, rest = None, answer
    if particle := _PARTICLE.fullmatch(answer):
        word = (particle["word"] or "no").lower()
        if is_a(word, "yes", "no") or " " in word:
            is_yes, rest = not (is_a(word, "no") or particle["denied"]), particle["rest"] or ""
    if (echo := _ECHO.fullmatch(rest)) and len(words_in(rest[: echo.start("rest")])) > 1:
        is_yes, rest = not echo["denied"], echo["rest"] or ""
    return None if is_yes is None else Polar(is_yes, rest)


def affirmed(question: Question, is_yes: bool, qualification: str = "") -> str:
    """ "Do you ship abroad?" and no make "We do not ship abroad."."""
    ending = [qualification.rstrip(".!"), "."] if qualification else ["."]
    predicate, (first, *others) = list(question.predicate), question.subject or ("",)
    if (first := first.lower()) in _INDEFINITES:  # "Was anyone hurt?"
        question = replace(question, subject=(_INDEFINITES[first][is_yes], *others))
        return as_sentence([*_clause(question, predicate), *ending])
    if is_yes:
        predicate = [
            _INDEFINITES[word][True] if word in _INDEFINITES else word for word in predicate
        ]
        return as_sentence([*_clause(question, predicate), *ending])
    if question.subject == ("there",):
        rest = predicate[predicate[:1] in (["a"], ["an"], ["any"]) :]
        return as_sentence(["there", question.auxiliary, "no", *rest, *ending])
    return as_sentence([*question.subject, question.auxiliary, "not", *predicate, *ending])


def filled(question: Question, answer: str) -> str:
    """ "Where are tickets sold?" and "At the door." make "Tickets are sold at the door."."""
    phrase = _as_asked(question, answer)
    if not question.subject:
        return as_sentence([phrase, *question.predicate, "."])
    predicate = list(question.predicate)
    is_argument = _asks_for_an_argument(question) and not _PREPOSITION.match(phrase)
    gap = question.gap if is_argument else len(predicate)
    if predicate[gap - 1 : gap] == phrase.split()[:1]:  # "…made of?" and "Of oak."
        phrase = phrase.partition(" ")[2]
    return as_sentence([*_clause(question, [*predicate[:gap], phrase, *predicate[gap:]]), "."])


def _asks_for_an_argument(question: Question) -> bool:
    first, *rest = question.asked
    if first == "how":
        return rest[:1] in (["many"], ["much"]) or _takes_a_duration(question)
    return first in ("what", "which", "who", "whom", "whose") and rest[-1:] not in (
        ["time"],
        ["day"],
        ["year"],
        ["date"],
    )


def _takes_a_duration(question: Question) -> bool:
    return not question.predicate or question.predicate[0] in _TAKES_A_DURATION


def _as_asked(question: Question, answer: str) -> str:
    """With the words that the answer leaves to the question: "three" for "three seats"."""
    match question.asked:
        case ("how", "many", *nouns) if nouns and answer[-1:] != "s":
            return " ".join([answer, *nouns])
        case ("how", "much", *nouns) if nouns and nouns[-1] not in answer:
            return " ".join([answer, "of", *nouns])
        case ("how", quality) if quality in _MEASURED and not question.predicate:
            is_said = quality in answer or not any(map(str.isdigit, answer))
            unit = "years " if quality == "old" and answer.isdigit() else ""
            return answer if is_said else f"{answer} {unit}{quality}"
    if _PREPOSITION.match(answer):
        return answer
    return " ".join(filter(None, [_preposition(question, answer), answer]))


def _preposition(question: Question, answer: str) -> str:
    if question.predicate[-1:] and _PREPOSITION.fullmatch(question.predicate[-1]):
        return ""
    match question.asked:
        case ("how", "long"):
            return "" if _takes_a_duration(question) else "for"
        case ("when",) | ("what" | "which", "time" | "day" | "date" | "year") if question.subject:
            return (
                "on"
                if _DAY.search(answer)
                else "at"
                if _CLOCK.search(answer) and not answer.istitle()
                else "in"
            )
        case ("where",):
            return "in"
        case ("why",):
            return "because of"
        case ("how",):
            return "by" if question.predicate else ""
        case (preposition, "which" | "what" | "whom", *_):
            return preposition
    return ""


def _clause(question: Question, predicate: Sequence[str]) -> list[str]:
    """Without the "do" that only a question needs."""
    if (
        question.auxiliary in DO
        and predicate
        and (verb := _tensed(predicate[0], question.auxiliary))
    ):
        return [*question.subject, verb, *predicate[1:]]
    return [*question.subject, question.auxiliary, *predicate]


def _tensed(verb: str, auxiliary: str) -> str:
    """Nothing where the form is irregular or unsure: "did go" says as much as "went"."""
    ends_in_y = bool(re.search(r"[^aeiou]y$", verb))
    if auxiliary == "do":
        return verb
    if verb.endswith("ly") and not open_wordnet().morphy(verb, "v"):
        return ""
    if auxiliary == "does":
        ending = "es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s"
        return "has" if verb == "have" else f"{verb[:-1]}ies" if ends_in_y else verb + ending
    return ""
