"""What a sentence of the checked text means in its place."""

from __future__ import annotations

from dataclasses import dataclass, replace

from nnl_allennlp.language.discourse.completion import Completion
from nnl_allennlp.logic.doubts import Doubt

BARE_FRAGMENT = "bare fragment"
SHORT_ANSWER = "short answer"
UNDER_A_HEADING = "claim under a heading"
UNRESOLVED_PRONOUN = "unresolved pronoun"


@dataclass(frozen=True, slots=True)
class Meaning:
    """A statement, with the guesses that went into it."""

    text: str
    doubts: tuple[Doubt, ...] = ()
    assumptions: tuple[str, ...] = ()
    is_fragment: bool = False
    is_bare: bool = False  # a fragment that says nothing of anything

    @classmethod
    def of(cls, completion: Completion) -> Meaning:
        return cls(completion.sentence, (completion.doubt,), (completion.assumption,))

    @classmethod
    def fragment(cls, text: str, is_bare: bool) -> Meaning:
        doubt = Doubt(BARE_FRAGMENT, f"“{text}” is no statement, and what it answers is not known.")
        return cls(text, (doubt,), is_fragment=True, is_bare=is_bare)

    def guessed(self, text: str, doubt: Doubt, assumption: str = "") -> Meaning:
        assumptions = (*self.assumptions, assumption) if assumption else self.assumptions
        return replace(self, text=text, doubts=(*self.doubts, doubt), assumptions=assumptions)
