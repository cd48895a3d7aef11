"""What the three artificial languages of Bowman et al. (2015) have in common: rows and files."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, TypeVar

from nnl_allennlp.files.output import open_whole
from nnl_allennlp.logic.relations import Relation

DEV_SHARE = 0.05

Item = TypeVar("Item")


class Row(NamedTuple):
    """The relation of one bracketed expression to another."""

    relation: Relation
    left: str
    right: str


Corpus = dict[str, list[Row]]  # by the name of the split: train, dev, test, ...


def split(items: Sequence[Item], share: float, rng: random.Random) -> tuple[list[Item], list[Item]]:
    """The items in random order, as the remainder and a `share` of them."""
    shuffled = rng.sample(items, len(items))
    count = round(share * len(items))
    return shuffled[count:], shuffled[:count]


def with_dev(train: Iterable[Row], rng: random.Random) -> Corpus:
    """The training rows, less a slice of them for choosing checkpoints."""
    kept, dev = split(list(train), DEV_SHARE, rng)
    return {"train": kept, "dev": dev}


def write_corpus(corpus: Corpus, folder: Path) -> None:
    """One `NAME.tsv` a split, in the layout of the public files."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:  # splits of two runs would overlap, so all are replaced at the end
        for name, rows in corpus.items():
            file = stack.enter_context(open_whole(folder / f"{name}.tsv"))
            file.writelines(f"{row.relation.ascii}\t{row.left}\t{row.right}\n" for row in rows)
            file.flush()
