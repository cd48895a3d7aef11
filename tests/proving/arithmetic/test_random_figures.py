"""On a large table some cells always add up to a given figure, which must prove nothing."""

import random

import pytest

RANDOM = random.Random(0)
SHOPS = [
    f"{first}{last}" for first in ("Ash", "Elm", "Oak", "Fir") for last in ("by", "ton", "ley")
]
SALES = {(shop, year): RANDOM.randrange(100, 200) for shop in SHOPS for year in range(2015, 2025)}
TABLE = "shop,year,sales\n" + "\n".join(f"{s},{y},{n}" for (s, y), n in SALES.items())


def sales_of(shop):
    return [figure for (name, _), figure in SALES.items() if name == shop]


CLAIMS = {
    "{shop} had sales of {figure} in {year}.": lambda shop, year: SALES[shop, year],
    "{shop}'s total sales were {figure}.": lambda shop, year: sum(sales_of(shop)),
    "Total sales in {year} were {figure}.": lambda shop, year: sum(SALES[s, year] for s in SHOPS),
    "{shop}'s highest sales were {figure}.": lambda shop, year: max(sales_of(shop)),
}


@pytest.mark.parametrize("claim", CLAIMS)
def test_only_the_figure_that_the_words_name_is_supported(against, claim):
    answer, chance = against(TABLE), random.Random(1)
    for _ in range(6):
        shop, year = chance.choice(list(SALES))
        right = CLAIMS[claim](shop, year)
        others = [sum(chance.sample(list(SALES.values()), count)) for count in (1, 1, 2, 10, 12)]
        for figure in (right, *others):
            found = answer(claim.format(shop=shop, year=year, figure=f"{figure:,}"))
            assert found["label"] == ("entailment" if figure == right else "contradiction")


def test_a_figure_with_no_row_is_not_looked_for(against):
    answer = against(TABLE)
    for figure in list(SALES.values())[:10]:
        assert answer(f"Sales were {figure}.")["label"] != "entailment"
