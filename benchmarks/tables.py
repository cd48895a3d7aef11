"""Print the CPU time of a claim against tables of two sizes, with no judge, and their ratio."""

import argparse
import random
from collections.abc import Callable
from functools import partial

from benchmarks.speed.timing import seconds
from nnl_allennlp import Reasoner

CITIES = ("Oslo", "Lima", "Perth", "Quito", "Turin")
CLAIMS = {
    "Read the table, and look a cell up": "Order A-17 has a total of $50.",
    "Look another cell up": "The city of order A-99 is Lima.",
    "Add up a fifth of the rows": "The combined total in Oslo is $9,000.",
    "Average every row": "The average quantity is 12.",
    "Count the rows that pass a bound": "200 orders have a quantity of more than 10.",
    "A claim that names no cell": "The parcels arrived on time.",
}


def table(rows: int, seed: int) -> str:
    chance = random.Random(seed)
    lines = (
        f"A-{number},{chance.choice(CITIES)},{chance.randint(1, 20)},{chance.randint(5, 500)}"
        for number in range(rows)
    )
    return "\n".join(["order_id,city,quantity,total_usd", *lines])


def times(verify: Callable[[str, str], object], rows: int, rounds: int) -> list[float]:
    """The least for each claim. Each round has a table that has not been read before."""
    sources = (table(rows, seed) for seed in range(rounds))
    taken = [[seconds(partial(verify, s, claim)) for claim in CLAIMS.values()] for s in sources]
    return [min(each) for each in zip(*taken, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tables", description=__doc__)
    parser.add_argument("--rows", type=int, nargs=2, default=[1_000, 10_000])
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    verify = Reasoner(judge=None).verify
    times(verify, 100, 1)  # loads the parser and the lexicons
    small, large = (times(verify, rows, args.rounds) for rows in args.rows)
    print(f"| Work | {args.rows[0]:,} rows | {args.rows[1]:,} rows | Ratio |\n|---|---|---|---|")
    for work, few, many in zip(CLAIMS, small, large, strict=True):
        print(f"| {work} | {few:.3f} s | {many:.3f} s | {many / few:.1f} |")


if __name__ == "__main__":
    main()
