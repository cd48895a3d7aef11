"""The kinds of doubt that the rules for pairs raise. The scorer learns what each is worth."""

from __future__ import annotations

from enum import Enum, unique

from nnl_allennlp.logic.doubts import Doubt


@unique
class DoubtKind(Enum):
    """Call one with a sentence to get a doubt: `DoubtKind.IDIOM("“Red tape” is an idiom.")`.

    A value never changes, since stored weights are named after it.
    """

    # Warnings: a table or the grammar says that steps of this kind tend to fail.
    CHANGED_NOUN = "changed noun"  # an [attempted] murder, a [stone] lion
    HEDGE = "hedge"  # [conditionally] approved
    FRAME = "frame"  # won [in the film]; [ignoring costs,] it was profitable
    CONDITION = "condition"  # will burst [in a frost]
    GENERIC = "generic"  # a [cracked] helmet is a hazard; abolished [indirect] taxes
    BLOCKING_WORD = "blocking word"  # precludes a [mild] infection; allergic to [raw] fish
    PART_FOR_WHOLE = "part for whole"  # [online] sales doubled; crime fell [in Leeds]
    COMPARISON = "comparison"  # the first [female] director; only ate fish [in Rome]
    RESPECT = "respect"  # low [for a bank]
    COLLECTIVE = "collective"  # Ann [and Bob] lifted a piano
    IDIOM = "idiom"  # [red] tape; ran [into a friend]
    TITLE = "title"  # War [and Peace]
    ASPECT = "aspect"  # was building, built
    NOT_ASSERTED = "not asserted"  # a question, a command, a clause under "pretend"

    # Readings: the step holds on the usual reading, and English allows another.
    PERMISSION = "permission"  # may keep a [small] dog
    HABIT = "habit"  # a [young] man rides a horse; sings [in the bath]
    EXCEPTIONS = "exceptions"  # what patients should do, elderly patients should
    OTHER_REFERENT = "other referent"  # the [old] boats; a man sings, a man does not
    BOTH_MAY_HOLD = "both may hold"  # black, white
    QUANTIFIER = "quantifier"  # "three" as exactly three; "the" as all
    SCOPE = "scope"  # did not leave [because he was tired]
    SENSE = "sense"  # a rare sense in WordNet
    RULE_OF_THUMB = "rule of thumb"  # a slice of cake, a cake

    # Ignorance: nothing is known against the step, and nothing grants it.
    UNLISTED_MODIFIER = "unlisted modifier"
    UNLISTED_LINK = "unlisted link"
    NEEDED_PHRASE = "needed phrase"  # an object or a complement goes
    PARSE = "parse"
    OTHER_RELATION = "other relation"

    def __call__(self, text: str) -> Doubt:
        return Doubt(self.value, text)


_IN_ORDER = [kind.value for kind in DoubtKind]
DOUBT_KINDS: tuple[str, ...] = tuple(_IN_ORDER)
WARNINGS = frozenset(_IN_ORDER[: _IN_ORDER.index(DoubtKind.PERMISSION.value)])
