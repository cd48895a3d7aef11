"""The kinds of doubt about a quantity. The scorer learns what each is worth."""

from __future__ import annotations

from enum import Enum, unique

from nnl_allennlp.logic.doubts import Doubt


@unique
class QuantityDoubt(Enum):
    """Call one with a sentence to get a doubt. Stored weights are named after the values."""

    # The relation is usually right.
    ROUNDING = "rounding"  # 4.98 kg, 5.0 kg
    ROUGH_FIGURE = "rough figure"  # about 20 mg, over 19 mg
    NEAR_FIGURE = "near figure"  # $1,220 is not $1,200, unless that is rounded
    BARE_FIGURE = "bare figure"  # three dogs, or at least three
    AMBIGUOUS_UNIT = "ambiguous unit"  # a calorie, a gallon
    AMBIGUOUS_DATE = "ambiguous date"  # 3/4/65
    UNSAID_UNIT = "unsaid unit"  # 25 degrees, 25 °C
    OTHER_UNIT = "other unit"  # $50, €50
    STATED_LIMIT = "stated limit"  # up to 8 people, up to 10
    OTHER_RATE = "other rate"  # 10 mg a day, 10 mg a week
    RECURRING_EVENT = "recurring event"  # visited in 1980, in 1990
    NOT_AN_AMOUNT = "not an amount"  # Python 3.10, Python 3.1

    # It often is not.
    THRESHOLD = "threshold"  # freezes below 0 degrees, below 10
    UNEVEN_RATE = "uneven rate"  # 10 mg a day, 70 mg a week
    DROPPED_RATE = "dropped rate"  # 20 mg a day, 20 mg
    CHANGE_OR_LEVEL = "change or level"  # rose by 5%, was 5%
    OTHER_THING_COUNTED = "other thing counted"  # 5 calls a day, 5 errors a day
    MISREAD_FIGURE = "misread figure"  # doubled over five years

    def __call__(self, text: str) -> Doubt:
        return Doubt(self.value, text)
