"""Each experiment's files: the public ones, with a development slice cut from the training part."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable
from pathlib import Path

from nnl_allennlp.files.bracketed import BracketedFormat
from nnl_allennlp.generators.bowman_corpus import Corpus, Row, split, with_dev, write_corpus
from nnl_allennlp.generators.bowman_join import generate_join
from nnl_allennlp.generators.bowman_propositional import generate_propositional
from nnl_allennlp.generators.bowman_quantifiers import generate_quantifiers
from nnl_allennlp.logic.relations import Relation

SEED = 0
SIZES = range(13)
TRAINING_SIZES = range(5)

_GENERATORS: dict[str, Callable[[int], Corpus]] = {
    "join": generate_join,
    "propositional": generate_propositional,
    "quantifiers": generate_quantifiers,
}


def public_corpus(experiment: str, data: Path, fold: int) -> Corpus:
    """The public files of an artificial language, under the names that the generators use."""
    folder = data / "bowman" / experiment
    names = {
        "join": {name: [f"{name}_{fold}.tsv"] for name in ("train", "test", "underivable")},
        "quantifiers": {name: [f"f{fold}_{name}.txt"] for name in ("train", "test")},
        "propositional": {
            "train": [f"train{size}" for size in TRAINING_SIZES],
            **{f"test_{size}": [f"test{size}"] for size in SIZES},
        },
    }[experiment]
    return {name: _rows(folder / file for file in files) for name, files in names.items()}


def prepare(experiment: str, data: Path | None, fold: int, folder: Path) -> None:
    """Writes `train.tsv`, `dev.tsv` and the test files. Without `data`, they are generated."""
    rng = random.Random(SEED)
    if data is None:
        write_corpus(_GENERATORS[experiment](SEED), folder)
    elif experiment == "sick":
        header, *lines = (data / "sick/SICK_train.txt").read_text("utf-8").splitlines()
        folder.mkdir(parents=True, exist_ok=True)
        for name, part in zip(("train", "dev"), split(lines, 0.1, rng), strict=True):
            (folder / f"{name}.tsv").write_text("\n".join([header, *part, ""]), "utf-8")
        (folder / "trial.tsv").write_bytes((data / "sick/SICK_trial.txt").read_bytes())
    else:
        corpus = public_corpus(experiment, data, fold)
        write_corpus({**corpus, **with_dev(corpus["train"], rng)}, folder)


def _rows(paths: Iterable[Path]) -> list[Row]:
    pairs = BracketedFormat().read(list(paths))
    return [Row(Relation.parse(pair.label or ""), pair.premise, pair.hypothesis) for pair in pairs]
