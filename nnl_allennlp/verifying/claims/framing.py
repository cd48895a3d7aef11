"""Takes away what frames a statement: "According to the passage,", "I'm happy to say that"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set

from nnl_allennlp.language.discourse.forms import Form, form_of
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.verifying.claims.pleasantries import is_greeting, is_pleasantry, presents
from nnl_allennlp.verifying.claims.refusals import is_referral, is_refusal
from nnl_allennlp.verifying.claims.vocabulary import (
    content_words,
    has_a,
    is_a,
    is_conversational,
    words_in,
)
from nnl_allennlp.verifying.claims.wholeness import is_whole

_JOINT = re.compile(
    r"(?:[,;:!]| ?[—–]| --?) ?"
    r"(?:(?:but|and|so|though|although|because|since|as|however,?) )?(?<!\d[,:–])"
    r"| (?:but|because|although|though) "
)
_COMPLEMENT = re.compile(r" (?:that|like|as if|as though),? |(?<=answer is) |(?<=afraid) ")
_BARE_COMPLEMENT = re.compile(
    r"(?:(?<= says)|(?<= states)|(?<= shows)|(?<=I think)|(?<=I believe)) "
)
_ATTRIBUTION = re.compile(
    r"(?:, | \(| )(?:according to|based on|as per|per|as \w+ (?:in|by)) "
    r"[^,().;:]+(?:\)|,|(?=[.!:]?$))"
)
_QUOTED_QUESTION = re.compile(r'(?<=answer) to (?:the|your) question,? "[^"]*"')
_SOURCE_SAYS = re.compile(r"^The passages? [^.;]{0,80}\b(?:stat|not|say|explain|mention)ing that ")
_LONGEST_FRAME = 120  # characters
_WH_WORDS = ("how", "what", "which", "who", "when", "where", "why", "whether", "if", "or", "nor")


class Unframer:
    """`known` has the stems of the question, and those of the answer so far."""

    def __init__(self, known: Set[str], marker: SentenceMarker) -> None:
        self._known, self._marker = known, marker
        self._has_refused = False

    def substance(self, sentence: str) -> str:
        """What a sentence says about the world. It is empty if the sentence only makes talk."""
        if is_greeting(sentence):
            return ""
        text = _ATTRIBUTION.sub(_unless_of_the_source, _QUOTED_QUESTION.sub("", sentence))
        text = _SOURCE_SAYS.sub("", text)
        while (rest := self._after_opening(text)) is not None:
            text = rest
        while (rest := self._before_closing(text)) is not None:
            text = rest
        if not any(map(str.isalnum, text)) or self._is_talk(text):
            return ""
        return text if text == sentence else capitalised(text)

    def _is_talk(self, clause: str) -> bool:
        if is_refusal(clause):
            self._has_refused = True
            return True
        return is_referral(clause, self._has_refused) or is_pleasantry(
            clause, self._known, self._marker
        )

    def _after_opening(self, text: str) -> str | None:
        for opening, rest in _cuts(_JOINT, text):
            if words_in(rest)[0] == "rather":  # "…do not say how, but rather why"
                break
            if _is_frame(opening) and not _runs_on(opening, text):
                return rest
            is_talk = self._is_talk(opening) or (presents(opening) and text[len(opening)] == ":")
            if is_talk and (not is_refusal(opening) or self._is_clause(rest)):
                return rest
        for pattern in (_COMPLEMENT, _BARE_COMPLEMENT):
            for opening, rest in _cuts(pattern, text[:_LONGEST_FRAME]):
                rest = text[min(len(text), _LONGEST_FRAME) - len(rest) :].replace("?", ".")
                if _is_frame(opening) and (opening.endswith("is") or self._is_clause(rest)):
                    return rest
        return None

    def _before_closing(self, text: str) -> str | None:
        for rest, closing in _cuts(_JOINT, text):
            is_sentence = len(words_in(closing)) > 2 or has_a(closing, "wish")
            if is_sentence and self._is_talk(closing) and not self._is_talk(rest):
                if text.endswith(":") and not self._is_clause(rest):
                    return None  # "To reset it, follow these steps:" is all one lead-in
                is_condition = words_in(closing)[0] in _WH_WORDS
                is_mere_opening = is_refusal(closing) and self._form(rest) is Form.CIRCUMSTANCE
                return None if is_condition else "" if is_mere_opening else f"{rest}."
        return None

    def _is_clause(self, text: str) -> bool:
        if not (words := words_in(text)) or words[0] in _WH_WORDS[:-3]:
            return False
        return is_whole(capitalised(text), self._marker)

    def _form(self, text: str) -> Form:
        return form_of(self._marker.mark([text])[0])


def capitalised(text: str) -> str:
    """With a capital, unless its first word has one inside, as "iPhone" has."""
    return text[:1].upper() + text[1:] if text.split(" ", 1)[0].islower() else text


def _cuts(joints: re.Pattern[str], text: str) -> Iterator[tuple[str, str]]:
    for joint in joints.finditer(text):
        before, after = text[: joint.start()], text[joint.end() :].lstrip()
        if words_in(before) and words_in(after):
            yield before, after


def _runs_on(opening: str, text: str) -> bool:
    """Whether the sentence itself begins there: "Documents, data and…", "Check the details, …"."""
    first, *rest = words_in(opening)
    is_noun = all(
        is_a(w, "source", "paper", "information", "discourse") for w in content_words(opening)
    )
    is_command = (
        bool(rest)
        and is_a(first, "saying", "holding", "knowing", "discourse")
        and not first.endswith(("ing", "ed", "en"))
    )
    has_preposition = first in ("in", "from", "to", "for", "as")
    return (is_noun or is_command) and text[len(opening)] != ":" and not has_preposition


def _is_frame(phrase: str) -> bool:
    """Whether it only says where a statement is from, or how it ties in with the last one."""
    words = content_words(phrase)
    is_conditional = "if" in words_in(phrase)
    has_cue = has_a(phrase, "source", "saying", "connective", "frame", "courtesy", "knowing") or (
        not {"seems", "appears", "looks", "based", "per"}.isdisjoint(words)
    )
    is_hoped = any(word.startswith(("hope", "wish")) for word in words)
    is_reported = "they" in words_in(phrase) or words[-1:] == ["sure"] and "make" in words
    are_plain = all(is_conversational(word) or is_a(word, "paper") for word in words)
    return are_plain and has_cue and not (is_conditional or is_hoped or is_reported)


def _unless_of_the_source(attribution: re.Match[str]) -> str:
    """ "According to the police" is a part of the claim."""
    is_source = has_a(attribution[0], "source", "information") or (
        has_a(attribution[0], "paper") and re.search(r"(?:to|in|by|per) the ", attribution[0])
    )
    is_set_off = (
        not attribution[0].startswith((" per", " based"))
        or has_a(attribution[0], "qualifier")
        and "the" in words_in(attribution[0])
    )
    return "" if is_source and is_set_off and _is_frame(attribution[0]) else attribution[0]
