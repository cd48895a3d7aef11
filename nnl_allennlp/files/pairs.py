"""From rows to sentence pairs."""

from __future__ import annotations

import json
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.cells import structure_in
from nnl_allennlp.files.formats import read_rows
from nnl_allennlp.files.labels import NOT_ENTAILMENT, SKIP, LabelMap
from nnl_allennlp.files.layouts import Columns, LayoutFinder
from nnl_allennlp.files.row import Row
from nnl_allennlp.files.sentences import read_premise, read_sentence
from nnl_allennlp.files.text import PathLike, check_encoding, split_paths
from nnl_allennlp.files.two_hop import gold_steps
from nnl_allennlp.logic.gold_step import GoldStep

logger = logging.getLogger(__name__)

_REMEMBERED_HEADERS = 64
_FRACAS_LABELS = {"yes": "entailment", "no": "contradiction", "unknown": "neutral"}
_MED_GENRE = re.compile(r"\s*(crowd|paper):", re.IGNORECASE)
_DIRECTION = re.compile(r"\b(?:(upward|downward)|non[_ -]?monotone)")


class Pair(NamedTuple):
    premise: str
    hypothesis: str
    label: str | None = None  # one of LABELS
    two_way: bool = False  # whether `neutral` means "not entailment"
    monotonicity: str | None = None  # upward, downward or non_monotone
    section: str | None = None  # of FraCaS
    gold_steps: tuple[GoldStep, ...] | None = None
    hypothesis_parse: str | None = None  # the file's own bracketing
    id: Any = None
    lexicon: Any = None  # the user's own entries, at prediction time
    weight: float = 1.0  # 0 for padding
    where: str = ""  # the file and line
    premises: tuple[str, ...] | None = None  # if the row lists them; `premise` has them joined
    source: str | None = None  # the premise as it was given, if cleaning changed it
    records: Any = None  # a premise that is a JSON object or a list of them; `premise` is its JSON

    @property
    def given(self) -> Any:
        """The premise as the row has it: records, a list of sentences or a text."""
        return self.records or self.premises or self.source or self.premise


class Skipped(NamedTuple):
    """A row that is sound, but of no use for training or scoring."""

    reason: str


class PairFormat:
    """How to read pairs: a pinned `layout` or any, with the user's column names and label map.

    `encoding` is that of the files. `several_premises` keeps FraCaS's problems that have them.
    `records` lets a premise be a JSON object, or a list of them.
    """

    def __init__(
        self,
        layout: str | None = None,
        columns: Mapping[str, str] | None = None,
        label_map: Mapping[str, str] | None = None,
        encoding: str | None = None,
        several_premises: bool = False,
        records: bool = False,
    ) -> None:
        check_encoding(encoding)
        self.encoding = encoding
        self._several_premises = several_premises
        self._records = records
        self._finder = LayoutFinder(layout, columns)
        self._label_map = LabelMap(label_map)
        self._headers: dict[tuple[str, ...], Columns] = {}
        self._settings = (layout, columns or {}, label_map or {})

    def extended(
        self, columns: Mapping[str, str], label_map: Mapping[str, str], **settings: Any
    ) -> PairFormat:
        """The same format, with more column names and labels, and any other `settings` changed."""
        layout, own_columns, own_labels = self._settings
        own: dict[str, Any] = {
            "encoding": self.encoding,
            "several_premises": self._several_premises,
            "records": self._records,
        }
        return PairFormat(
            layout, {**own_columns, **columns}, {**own_labels, **label_map}, **(own | settings)
        )

    def rows(self, path: PathLike) -> Iterator[Row]:
        return read_rows(path, self._finder.fits, self._finder.wanted, self.encoding)

    def read(
        self, paths: PathLike | Sequence[PathLike], skipped: Counter[str] | None = None
    ) -> Iterator[Pair]:
        """Every pair, stopping at a malformed row. Skipped rows are counted by reason."""
        for path in split_paths(paths):
            count, reasons = 0, Counter[str]()
            for row in self.rows(path):
                where = f"{path}, line {row.line}"
                try:
                    pair = self.labelled_pair(row, where)
                except InputError as error:
                    raise InputError(f"{where}: {error}") from None
                if isinstance(pair, Skipped):
                    reasons[pair.reason] += 1
                else:
                    count += 1
                    yield pair
            summary = "".join(f"; skipped {n} {reason}" for reason, n in reasons.items())
            if not count:
                raise InputError(f"{path}: the file has no pairs{summary}; check the export")
            logger.info("Read %d pairs from %s%s", count, path, summary)
            if skipped is not None:
                skipped.update(reasons)

    def columns(self, row: Row) -> Columns:
        if row.problem:
            raise InputError(row.problem)
        names = row.header or tuple(row.cells)
        if (columns := self._headers.get(names)) is None:
            if len(self._headers) >= _REMEMBERED_HEADERS:
                self._headers.clear()
            columns = self._headers[names] = self._finder.find(names)
        return columns

    def pair(self, row: Row) -> Pair:
        """What a prediction needs of a row, whatever its label."""
        layout, names = (columns := self.columns(row)).layout, columns.names
        if layout.name == "fracas" and self._leaves_out(row.cells[names["premise_count"]]):
            raise InputError("the problem has several premises; natural logic relates just two")
        given = {role: row.cells[names[role]] for role in ("premise", "premises") if role in names}
        records = _records(given.values(), bool(row.header)) if self._records else None
        premise, premises, source = (
            (json.dumps(records, default=str), None, None) if records else read_premise(**given)
        )
        hypothesis = read_sentence(row.cells[names["hypothesis"]], "hypothesis")
        parse = row.cells.get(names.get("hypothesis_parse", "")) or None
        if layout.name == "two_hop":  # stars mark the substituted noun
            premise, hypothesis = premise.replace("*", ""), hypothesis.replace("*", "")
            source = None
        elif layout.name == "sick" and _is_bracketed(premise) and _is_bracketed(hypothesis):
            parse, premise, hypothesis = hypothesis, _leaves(premise), _leaves(hypothesis)
            source = None
        identifier = row.cells[names["id"]] if "id" in names else None
        if row.header and identifier is not None:
            identifier = identifier.strip()
        return Pair(
            premise,
            hypothesis,
            hypothesis_parse=parse,
            id=identifier,
            premises=premises,
            source=source,
            records=records,
        )

    def labelled_pair(self, row: Row, where: str = "") -> Pair | Skipped:
        """The pair with its label and tags, as far as the row has them."""
        columns = self.columns(row)
        cell = {role: row.cells[name] for role, name in columns.names.items()}
        steps = None
        if columns.layout.name == "fracas":
            if self._leaves_out(cell["premise_count"]):
                return Skipped("with several premises")
            cell["label"] = _FRACAS_LABELS.get(str(cell["fracas_answer"]).lower(), SKIP)
        elif columns.layout.name == "two_hop":
            steps = gold_steps(cell["consistent"], cell["formula"], cell["start_ends"])
            if steps is None:
                return Skipped("without usable gold steps")
        label = self._label_map(cell.get("label"))
        if label == SKIP:
            return Skipped("with no gold label (-)")
        tags = str(cell.get("monotonicity") or "").lower()
        return self.pair(row)._replace(
            label="neutral" if label == NOT_ENTAILMENT else label,
            two_way=label == NOT_ENTAILMENT
            or columns.layout.two_way
            or bool(tags and _MED_GENRE.match(tags)),
            monotonicity=_direction(tags) if tags else None,
            section=cell.get("section") or None,
            gold_steps=steps,
            where=where,
        )

    def _leaves_out(self, premise_count: object) -> bool:
        return str(premise_count) != "1" and not self._several_premises


def read_pairs(
    paths: PathLike | Sequence[PathLike],
    layout: str | None = None,
    columns: Mapping[str, str] | None = None,
    label_map: Mapping[str, str] | None = None,
    encoding: str | None = None,
    several_premises: bool = False,
) -> Iterator[Pair]:
    """The pairs in any supported file, or in several joined with commas."""
    return PairFormat(layout, columns, label_map, encoding, several_premises).read(paths)


def _records(cells: Iterable[object], is_table: bool) -> Any:
    for cell in map(structure_in, cells) if is_table else cells:
        items = cell if isinstance(cell, (list, tuple)) else [cell]
        if any(isinstance(item, Mapping) for item in items):
            if not any(items):
                raise InputError("the premise is an empty object; give a record with some fields")
            return cell
    return None


def _direction(tags: str) -> str | None:
    match = _DIRECTION.search(tags)
    if match is None:
        return None
    return {"upward": "upward", "downward": "downward"}.get(match[1], "non_monotone")


def _is_bracketed(text: str) -> bool:
    return text.startswith("( ") and text.endswith(" )")


def _leaves(brackets: str) -> str:
    return " ".join(word for word in brackets.split() if word not in ("(", ")"))
