import pytest

from nnl_allennlp.language.knowledge.quantifiers import quantifier_relation
from nnl_allennlp.language.text.words import read_number


@pytest.mark.parametrize(
    "first, symbol, second",
    [
        (("all", 0), "<", ("most", 0)),
        (("most", 0), "<", ("many", 0)),
        (("many", 0), "<", ("several", 0)),
        (("some", 0), "^", ("no", 0)),
        (("all", 0), "|", ("no", 0)),
        (("no", 0), "<", ("few", 0)),
        (("all", 0), "#", ("at_least", 2)),
        (("many", 0), "#", ("at_least", 3)),
        (("at_least", 5), "<", ("at_least", 4)),
        (("at_least", 4), "=", ("more_than", 3)),
        (("at_least", 4), "^", ("at_most", 3)),
        (("at_least", 3), "v", ("at_most", 5)),
        (("exactly", 1000), "|", ("exactly", 1001)),
        (("exactly", 3), "<", ("fewer_than", 9)),
        (("at_least", 2.5), ">", ("at_least", 2.7)),
        (("some_not_all", 0), "|", ("all", 0)),
    ],
)
def test_quantifiers_are_related_by_what_they_mean(first, symbol, second):
    assert quantifier_relation(*first, *second).ascii == symbol
    assert quantifier_relation(*second, *first).converse.ascii == symbol


@pytest.mark.parametrize(
    "text, number",
    [
        ("twenty - one dogs", (21, 3)),
        ("two hundred five dogs", (205, 3)),
        ("1,200 dogs", (1200, 1)),
        ("2.5 million dogs", (2_500_000, 2)),
        ("two three - legged dogs", (2, 1)),
        ("3rd dog", None),
    ],
)
def test_numbers_are_read_in_digits_and_in_words(text, number):
    assert read_number(text.split(), 0) == number
