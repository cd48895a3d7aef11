"""Reads the opening of an answer as a reply to its question."""

from __future__ import annotations

from nnl_allennlp.language.discourse.phrases import opening_word
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.verifying.claims.framing import capitalised
from nnl_allennlp.verifying.claims.meanings import SHORT_ANSWER, Meaning
from nnl_allennlp.verifying.claims.questions import last_question, read_question, with_choice
from nnl_allennlp.verifying.claims.short_answers import Polar, affirmed, filled
from nnl_allennlp.verifying.claims.vocabulary import has_a, topic_stems, words_in
from nnl_allennlp.verifying.claims.wholeness import is_whole

_LIGHT_VERBS = topic_stems("get include offer provide come")  # which a reply often words anew
_ECHOING = topic_stems("not one")
_QUALIFIERS = ("if", "unless", "when", "provided", "as", "only", "except", "within", "for", "up")


class Replies:
    def __init__(self, question: str, marker: SentenceMarker) -> None:
        self.text = last_question(question)
        self._question = read_question(self.text, marker)
        self._marker = marker

    @property
    def is_polar(self) -> bool:
        """Whether the question asks for yes or no."""
        return self._question is not None and not self._question.asked

    def to_polar(self, polar: Polar) -> Meaning | None:
        """What yes or no says, with what qualifies it. None if the rest says it all again."""
        question = self._question
        if question is None or question.asked:
            return None
        rest = polar.rest.removeprefix("but ").removeprefix("and ")
        if not rest or self._qualifies(rest):
            return self._meaning(affirmed(question, polar.is_yes, rest and f", {rest}"))
        asked = topic_stems(" ".join([*question.subject, *question.predicate])) - _LIGHT_VERBS
        said, agrees = topic_stems(rest), has_a(rest, "negator") != polar.is_yes
        if agrees and asked <= said:
            return None
        if agrees and said <= asked | _ECHOING:  # "No, you don't need one."
            return self._meaning(affirmed(question, polar.is_yes))
        return self._meaning(affirmed(question, polar.is_yes, f", and {rest}"))

    def to_fragment(self, fragment: str) -> Meaning:
        [marked] = self._marker.mark([fragment])
        phrase = opening_word(marked) + fragment[len(marked.words[0]) :]
        phrase = phrase if phrase.endswith(".m.") else phrase.rstrip(".!")
        if self._question is None:
            return self._meaning(f"{capitalised(self.text.rstrip('?. '))}: {phrase}.")
        if self._question.asked:
            return self._meaning(filled(self._question, phrase))
        choice = with_choice(self.text, phrase, self._marker)
        if choice and (chosen := read_question(choice, self._marker)):
            return self._meaning(affirmed(chosen, True))
        is_denied = phrase.startswith("not ")
        return self._meaning(affirmed(self._question, not is_denied, phrase.removeprefix("not ")))

    def _qualifies(self, rest: str) -> bool:
        return not is_whole(capitalised(rest), self._marker) or (
            words_in(rest)[0] in _QUALIFIERS and "," not in rest
        )

    def _meaning(self, statement: str) -> Meaning:
        doubt = Doubt(SHORT_ANSWER, f"The answer to “{self.text}” may mean something else.")
        return Meaning(statement, (doubt,), (f"It answers “{self.text}”",))
