"""A piece of a sentence's setting, and the doubt that it raises."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from nnl_allennlp.language.discourse.force import Force
from nnl_allennlp.logic.doubts import Doubt

BROKEN_LINE = "broken line"

_LONGEST_QUOTE = 80  # characters of a frame that a doubt repeats


class Role(Enum):
    """The value says where the sentence stands, as a doubt begins."""

    HEADING = "The evidence stands under the heading “{}”"
    LEAD_IN = "The evidence stands under “{}”"
    LABEL = "The evidence is introduced by “{}”"
    INTRODUCTION = "The evidence comes after “{}”"
    COMMENT = "The evidence is followed by “{}”"
    SEQUEL = "The text goes on with “{}”"
    SPEAKER = "The evidence is said by {}"
    BREAK = "Only a line break parts the evidence from “{}”"
    LAYOUT = "The evidence is {}"


# The scorer weighs each kind of doubt apart, and these differ much in how often they matter.
_KINDS = {
    (Role.INTRODUCTION, Force.UNKNOWN): "unknown neighbour",
    (Role.COMMENT, Force.UNKNOWN): "unknown neighbour",
    (Role.SEQUEL, Force.UNKNOWN): "linked neighbour",
    (Role.SPEAKER, Force.QUOTED): "spoken setting",
}
_EFFECTS = {
    Force.UNKNOWN: "which may change what it says, or whether the source asserts it",
    Force.QUOTED: "so it is someone's word, which the source may not share",
    Force.SUPPOSED: "so it may be a mere possibility",
    Force.COMMENTED: "which casts doubt on it",
    Force.CONDITIONAL: "so it holds only in some cases",
    Force.DENIED: "which denies it",
}


@dataclass(frozen=True, slots=True)
class Frame:
    """`position` is that of the sentence which `text` is or opens, if it is one."""

    role: Role
    force: Force
    text: str
    position: int | None = None

    @property
    def binds(self) -> bool:
        """Whether a claim that repeats the sentence and leaves this out says something else."""
        return self.force not in (Force.PLAIN, Force.UNKNOWN) and self.role is not Role.SPEAKER

    @property
    def doubt(self) -> Doubt | None:
        if self.force is Force.PLAIN:
            return None
        is_long = len(self.text) > _LONGEST_QUOTE
        place = self.role.value.format(f"{self.text[:_LONGEST_QUOTE]}…" if is_long else self.text)
        if self.role is Role.BREAK:
            return Doubt(BROKEN_LINE, f"{place}, so the two may be one sentence.")
        kind = _KINDS.get((self.role, self.force), self.force.value)
        return Doubt(kind, f"{place}, {_EFFECTS[self.force]}.")
