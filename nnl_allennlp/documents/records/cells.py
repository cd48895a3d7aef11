"""What the text of a cell stands for: a number, yes or no, a date, nothing, or itself."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from nnl_allennlp.documents.document import Value

_NOTHING = frozenset({"", "-", "–", "—", "?", "n/a", "#n/a", "null", "nan", "#div/0!", "#value!"})
_TRUTHS = {
    **dict.fromkeys(["true", "yes", "✓", "✔", "✔️", "✅", "☑"], True),
    **dict.fromkeys(["false", "no", "✗", "✘", "✖", "❌", "☐"], False),
}
# A figure, between whatever currency sign and unit it has.
_FIGURE = re.compile(
    r"(?P<before>[-+−]?(?:[A-Z]{0,3}[$€£¥₹]|[A-Z]{3} )? ?-?)"
    r"(?P<digits>\d+(?:[.,]\d+|[ '’\u00a0\u202f]\d{3}(?!\d))*|\.\d+)"
    r"(?P<after>[eE][-+]?\d{1,2}|\s?[^\d,.]{0,20})"
)
_WITH_POINT = re.compile(r"(\d{1,3}(,\d{2,3})*,\d{3}|\d*)(\.\d+)?")
_WITH_COMMA = re.compile(r"([1-9]\d{0,2}(\.\d{3})+|\d+)(,\d+)?")
_SPACERS = re.compile(r"[ '’\u00a0\u202f]")
_DATE = re.compile(r"(\d{1,2})([-/.])(\d{1,2})\2(\d{4})")
_LONGEST_NUMBER = 18  # digits; what is longer is a code


@dataclass(frozen=True, slots=True)
class Spelling:
    """How one table writes figures and dates. None means that its cells do not show."""

    has_decimal_comma: bool | None = None
    is_day_first: bool | None = None
    is_mixed: bool = False  # it has both decimal commas and decimal points

    @classmethod
    def of(cls, texts: Iterable[str]) -> Spelling:
        """One "4,99" settles how to read "1.200", and one "25/03/2024" settles "01/02/2024"."""
        commas, days = set(), set()
        for text in texts:
            if date := _DATE.fullmatch(text):
                if (int(date[1]) > 12) != (int(date[3]) > 12):
                    days.add(int(date[1]) > 12)
            elif len(readings := _readings(text)) == 1:
                commas |= readings
        comma, day = (min(found) if len(found) == 1 else None for found in (commas, days))
        return cls(comma, day, len(commas) > 1)

    def within(self, table: Spelling) -> Spelling:
        """A column's own spelling, with what it leaves open taken from its table."""
        is_open = self.has_decimal_comma is None and not self.is_mixed
        figures = table if is_open else self
        is_day_first = table.is_day_first if self.is_day_first is None else self.is_day_first
        return Spelling(figures.has_decimal_comma, is_day_first, figures.is_mixed)

    def is_ambiguous(self, text: str) -> bool:
        """As "1.200" is, where nothing else shows what the point means."""
        return self.has_decimal_comma is None and "." in text and len(_readings(text)) == 2

    def value_of(self, text: str) -> Value:
        """1200 for "1,200", "$4.99" for "$4,99", True for "Yes" and None for "n/a"."""
        if text.lower() in _NOTHING:
            return None
        if text.lower() in _TRUTHS and text != "NO":  # Norway
            return _TRUTHS[text.lower()]
        if date := _DATE.fullmatch(text):
            return self._date(date)
        if text[0] + text[-1] == "()" and _FIGURE.fullmatch(text[1:-1]):  # as accounts write a loss
            text = f"-{text[1:-1]}"
        figure = _FIGURE.fullmatch(text)
        return self._figure(figure) if figure and _readings(text) else text

    def _date(self, date: re.Match[str]) -> str:
        if self.is_day_first is None:
            return date[0]
        day, month = (date[1], date[3]) if self.is_day_first else (date[3], date[1])
        return f"{date[4]}-{int(month):02}-{int(day):02}"

    def _figure(self, figure: re.Match[str]) -> Value:
        digits = _SPACERS.sub("", figure["digits"])
        if re.match(r"0\d", digits) or len(digits) > _LONGEST_NUMBER:
            return figure[0]
        has_comma = self.has_decimal_comma or (self.is_mixed and _readings(figure[0]) == {True})
        if has_comma and _WITH_COMMA.fullmatch(digits):
            digits = digits.replace(".", "").replace(",", ".")
        elif _WITH_POINT.fullmatch(digits):
            digits = digits.replace(",", "")
        else:
            return figure[0]
        plain = f"{figure['before']}{digits}{figure['after']}".replace("−", "-")
        if re.fullmatch(r"-?\d+", plain):
            return int(plain)
        if re.fullmatch(r"[-+]?\d*\.?\d+([eE][-+]?\d+)?", plain) and not plain.startswith("+"):
            return float(plain)
        return plain if has_comma or _SPACERS.search(figure["digits"]) else figure[0]


def is_figure(text: str) -> bool:
    """Whether a cell holds a number, with a sign, a currency or a unit if any."""
    return bool(_readings(text))


def _readings(text: str) -> set[bool]:
    """Whether the figure can be read with a decimal comma, with a decimal point, or with both."""
    figure = _FIGURE.fullmatch(text)
    digits = _SPACERS.sub("", figure["digits"]) if figure else "none"
    patterns = {True: _WITH_COMMA, False: _WITH_POINT}
    return {has_comma for has_comma, pattern in patterns.items() if pattern.fullmatch(digits)}
