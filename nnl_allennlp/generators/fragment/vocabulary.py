"""The content words in `vocabulary.tsv`, their inflections and the relations between them."""

from __future__ import annotations

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from nnl_allennlp.logic.relations import Relation

TENSES = ("past", "present", "progressive")


@dataclass(frozen=True, eq=False)
class Word:
    part: str
    base: str
    with_s: str  # a noun's plural, a verb's third person singular
    past: str
    with_ing: str
    kinds: tuple[str, ...]
    objects: tuple[str, ...]
    tenses: tuple[str, ...]
    # (row, concept, whether the row is exclusive), from the most general hypernym down to this word
    lineage: tuple[tuple[int, str, bool], ...]

    @property
    def concept(self) -> str:
        """What synonyms share."""
        return self.lineage[-1][1]


@cache
def word_relation(left: Word, right: Word) -> Relation:
    for (row, concept, exclusive), (other_row, other, _) in zip(
        left.lineage, right.lineage, strict=False
    ):
        if concept != other:
            sisters = exclusive and row == other_row
            return Relation.ALTERNATION if sisters else Relation.INDEPENDENCE
    if len(left.lineage) == len(right.lineage):
        return Relation.EQUIVALENCE
    deeper = len(left.lineage) > len(right.lineage)
    return Relation.FORWARD_ENTAILMENT if deeper else Relation.REVERSE_ENTAILMENT


@cache
def words_for(part: str, kind: str, tense: str) -> tuple[Word, ...]:
    """The words of one part of speech that suit a kind of thing and a tense."""
    return tuple(
        word
        for word in vocabulary()
        if word.part == part and kind in word.kinds and tense in word.tenses
    )


@cache
def vocabulary() -> tuple[Word, ...]:
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    words: dict[tuple[str, str], Word] = {}
    for number, row in enumerate(rows):
        cells = {name: "" if cell == "-" else cell for name, cell in row.items()}
        part = cells["part"]
        above = words[part, cells["hypernym"]].lineage if cells["hypernym"] else ()
        for synonyms in cells["words"].split(", "):
            for spelling in synonyms.split("="):
                base, *irregular = spelling.split("/")
                words[part, base] = Word(
                    part,
                    base,
                    *_inflect(part, base, irregular),
                    kinds=tuple(cells["kinds"].split()),
                    objects=tuple(cells["objects"].split()),
                    tenses=tuple(cells["tenses"].split()) or TENSES,
                    lineage=(*above, (number, f"{part} {synonyms}", cells["exclusive"] == "yes")),
                )
    return tuple(words.values())


def add_s(base: str) -> str:
    """The regular plural or third person singular."""
    if base.endswith(("s", "x", "z", "ch", "sh")):
        return base + "es"
    return base[:-1] + "ies" if _ends_in_consonant_and_y(base) else base + "s"


def indefinite_article(next_word: str) -> str:
    word = next_word.lower()
    if word.startswith(("uni", "use", "uti", "eu", "ewe", "one")):
        return "a"
    return "an" if word.startswith((*"aeiou", "hour", "honest", "heir")) else "a"


def _inflect(part: str, base: str, irregular: list[str]) -> tuple[str, str, str]:
    if part == "noun":
        return (irregular[0] if irregular else add_s(base)), base, base
    if part != "verb":
        return base, base, base
    stem = base.removesuffix("e")
    past = base[:-1] + "ied" if _ends_in_consonant_and_y(base) else stem + "ed"
    past, with_ing = irregular or (past, stem + "ing")
    return add_s(base), past, with_ing


def _ends_in_consonant_and_y(word: str) -> bool:
    return word.endswith("y") and word[-2:-1] not in "aeiou"
