from fractions import Fraction

import pytest

from nnl_allennlp.language.text.numerals import SCALES, SMALL, read_numeral
from nnl_allennlp.language.text.words import read_number


@pytest.mark.parametrize(
    "text, value, end",
    [
        ("two hundred and five dogs", 205, 4),
        ("three million two hundred thousand and six", 3_200_006, 7),
        ("two thousand million", 2 * 10**9, 3),
        ("one hundred and two hundred", 100, 2),
        ("two thousand and three thousand", 2000, 2),
        ("two point five million", 2_500_000, 4),
        ("1,00,000", 100_000, 1),
        (".5", Fraction(1, 2), 1),
        ("1.5e-3", Fraction(3, 2000), 1),
        ("0.1", Fraction(1, 10), 1),
        ("thirty ( 30 ) days", 30, 4),
        ("thirty ( 31 ) days", 30, 1),
        ("2 million 3", 2 * 10**6, 2),
    ],
)
def test_a_number_is_read_exactly_and_no_further_than_it_goes(text, value, end):
    assert read_numeral(text.split(), 0)[:2] == (value, end)


@pytest.mark.parametrize("text", ["1,23", "1.2.3", "9" * 400, "1e999", "²", "٣", "hundred", "."])
def test_other_digits_are_no_number(text):
    assert read_numeral([text], 0) is None


def test_no_run_of_scale_words_overflows():
    assert read_number(["one", *["hundred"] * 200], 0) == (100, 2)
    largest, _ = read_number(["9" * 24 + "e99", *SCALES] * 20, 0)
    assert 1e123 < largest < float("inf")


def test_the_words_count_up():
    assert list(SMALL.values()) == [*range(20), *range(20, 100, 10)]
