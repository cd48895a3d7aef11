"""`nnl_pairs`, and the readers that pin one of its layouts."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, ClassVar, Optional

import torch.distributed
from allennlp.common.util import is_distributed, lazy_groups_of
from allennlp.data import DatasetReader, Instance, TokenIndexer
from allennlp.data.token_indexers import SingleIdTokenIndexer

from nnl_allennlp.dataset_readers.generated import generated_pairs
from nnl_allennlp.dataset_readers.pair_instances import TREE_SOURCES, pair_instance
from nnl_allennlp.documents.reading import read_source
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.pairs import Pair, PairFormat
from nnl_allennlp.files.row import Row
from nnl_allennlp.files.text import split_paths
from nnl_allennlp.language.marking.sentences import MAX_TOKENS, SentenceMarker
from nnl_allennlp.language.parsing.parser import DEFAULT_PIPELINE
from nnl_allennlp.proving.premises.premises import Premises

logger = logging.getLogger(__name__)

_PAIRS_PER_PARSE = 1000


@DatasetReader.register("nnl_pairs")
class PairsReader(DatasetReader):
    """Reads sentence pairs in any known layout, which it tells by the columns.

    `operators` and `same_referent` go to the polarity marker. `trees` adds the hypothesis's binary
    tree, from its `dependency` parse or from the `file`. `columns` names a file's own columns, and
    `label_map` its own labels. `generated` holds the arguments of the monotonicity generator, whose
    pairs follow those of the file. `encoding` is the files', where they are not Unicode.
    Without `two_hop_full_stops`, the 2-hop rows lose the full stops that only some of their
    sentences end in. `skipped` counts the rows that the last read left out.
    """

    layout: ClassVar[str | None] = None

    def __init__(
        self,
        token_indexers: Optional[dict[str, TokenIndexer]] = None,
        pipeline: str = DEFAULT_PIPELINE,
        operators: Optional[list[dict[str, Any]]] = None,
        same_referent: bool = True,
        trees: Optional[str] = None,
        max_tokens: int = MAX_TOKENS,
        columns: Optional[dict[str, str]] = None,
        label_map: Optional[dict[str, str]] = None,
        generated: Optional[dict[str, Any]] = None,
        max_instances: Optional[int] = None,
        serialization_dir: Optional[str] = None,
        encoding: Optional[str] = None,
        two_hop_full_stops: bool = True,
    ) -> None:
        # AllenNLP would share `max_instances` out unevenly, so it is applied before the padding.
        super().__init__(
            manual_distributed_sharding=True,
            manual_multiprocess_sharding=True,
            serialization_dir=serialization_dir,
        )
        if trees is not None and trees not in TREE_SOURCES:
            raise InputError(f"`trees` is {trees!r}; use {' or '.join(TREE_SOURCES)}, or omit it")
        if max_instances is not None and max_instances < 0:
            raise InputError(f"`max_instances` is {max_instances}; use 0 or more, or omit it")
        self._token_indexers = token_indexers or {"tokens": SingleIdTokenIndexer()}
        self._sentences = SentenceMarker(pipeline, operators or (), same_referent, max_tokens)
        self._trees = trees
        self._generated = generated
        self._max_pairs = max_instances
        self._two_hop_full_stops = two_hop_full_stops
        self.format = PairFormat(self.layout, columns, label_map, encoding, several_premises=True)
        self.skipped: Counter[str] = Counter()

    def _read(self, file_path: Any) -> Iterator[Instance]:
        if file_path is None:
            raise InputError(
                "the config names no data; set its `train_data_path`, "
                """as in -o '{"train_data_path": "train.tsv"}'"""
            )
        self.skipped = Counter()
        pairs = self.format.read(file_path, self.skipped)
        if not self._two_hop_full_stops:
            pairs = (_without_full_stops(pair) if pair.gold_steps else pair for pair in pairs)
        if self._generated:
            pairs = chain(pairs, generated_pairs(self._generated))
        pairs = _all_or_none_labelled(islice(pairs, self._max_pairs))
        if is_distributed():
            pairs = _padded(pairs, torch.distributed.get_world_size())
        for group in lazy_groups_of(self.shard_iterable(pairs), _PAIRS_PER_PARSE):
            results = self.pairs_to_instances(group, store=True)
            for pair, result in zip(group, results, strict=True):
                if isinstance(result, InputError):
                    raise InputError(f"{pair.where}: {result}")
                yield result

    def rows(self, file_path: Any) -> Iterator[Row]:
        """Every row of the files, up to `max_instances`, whether or not `read` would skip it."""
        rows = chain.from_iterable(map(self.format.rows, split_paths(file_path)))
        return islice(rows, self._max_pairs)

    def pairs_to_instances(
        self, pairs: Sequence[Pair], store: bool = False
    ) -> list[Instance | InputError]:
        """Parses the pairs in one batch. A pair that cannot be used gives its error in place.

        `store` keeps the polarity marks on disk, which pays for a file that is read again.
        """
        results: dict[int, Instance | InputError] = {}
        premises: dict[int, tuple[str, str]] = {}
        for index, pair in enumerate(pairs):
            try:
                premises[index] = self._premise(pair)
                self._sentences.check_length(pair.hypothesis, "hypothesis")
            except InputError as error:
                results[index] = error
        usable = {index: pair for index, pair in enumerate(pairs) if index not in results}
        texts = [text for i, pair in usable.items() for text in (premises[i][0], pair.hypothesis)]
        marked = iter(self._sentences.mark(texts, store))
        for index, pair in usable.items():
            try:
                results[index] = instance = pair_instance(
                    pair, next(marked), next(marked), self._trees, self._sentences
                )
            except InputError as error:
                results[index] = error
            else:
                if refusal := premises[index][1]:
                    _metadata(instance)["too_long"] = refusal
        return [results[index] for index in range(len(pairs))]

    def _premise(self, pair: Pair) -> tuple[str, str]:
        """The text of the premise's field, and why that is not all of it, if it is not."""
        try:
            self._sentences.check_length(pair.premise, "premise")
        except InputError as error:
            source = Premises(read_source(pair.given), self._sentences)
            if source.is_one_sentence:
                raise
            return source.sentences[0], ": ".join(filter(None, (pair.where, str(error))))
        return pair.premise, ""

    def text_to_instance(  # type: ignore[override]
        self, premise: str, hypothesis: str, label: str | None = None, **cells: Any
    ) -> Instance:
        """One pair. `cells` are further columns of the plain layout, such as `id`."""
        row = Row(1, {"premise": premise, "hypothesis": hypothesis, "label": label, **cells})
        pair = PairFormat().labelled_pair(row)
        if not isinstance(pair, Pair):
            pair = PairFormat().pair(row)
        [result] = self.pairs_to_instances([pair])
        if isinstance(result, InputError):
            raise result
        self.apply_token_indexers(result)
        return result

    def apply_token_indexers(self, instance: Instance) -> None:
        for name in ("premise", "hypothesis"):
            instance[name].token_indexers = self._token_indexers  # type: ignore[attr-defined]
        if "metadata" in instance and "passage" in _metadata(instance):
            _metadata(instance)["token_indexers"] = self._token_indexers  # for its sentences


def _metadata(instance: Instance) -> dict[str, Any]:
    return instance["metadata"].metadata  # type: ignore[attr-defined]


def _without_full_stops(pair: Pair) -> Pair:
    premise, hypothesis = (text.rstrip(". ") or text for text in (pair.premise, pair.hypothesis))
    return pair._replace(premise=premise, hypothesis=hypothesis)


def _all_or_none_labelled(pairs: Iterable[Pair]) -> Iterator[Pair]:
    first = None
    for pair in pairs:
        if first is None:
            first = pair
            if pair.label is None:
                logger.warning(
                    "%s: no label, so these pairs can be predicted but not trained on or scored. "
                    "If the labels are in a column of another name, set `columns`.",
                    pair.where,
                )
        if (pair.label is None) != (first.label is None):
            bare, labelled = (pair, first) if pair.label is None else (first, pair)
            raise InputError(
                f"{bare.where}: the label is missing, though {labelled.where} has one; "
                "add it, or write - to skip the row"
            )
        yield pair


def _padded(pairs: Iterable[Pair], ranks: int) -> Iterator[Pair]:
    """Adds weightless copies until every rank has as many pairs, and so as many batches.

    AllenNLP's trainer stops all ranks when the first runs out, which would drop the surplus.
    """
    count = 0
    for last in pairs:
        count += 1
        yield last
    for _ in range(-count % ranks):
        yield last._replace(weight=0.0)


@DatasetReader.register("nnl_snli")
class SnliReader(PairsReader):
    """SNLI, MultiNLI and the monotonicity fragments, as JSON lines or a table."""

    layout = "snli"


@DatasetReader.register("nnl_med")
class MedReader(PairsReader):
    """MED, whose labels are two-way."""

    layout = "med"


@DatasetReader.register("nnl_help")
class HelpReader(PairsReader):
    """HELP, whose labels are two-way."""

    layout = "help"


@DatasetReader.register("nnl_sick")
class SickReader(PairsReader):
    """SICK."""

    layout = "sick"


@DatasetReader.register("nnl_two_hop")
class TwoHopReader(PairsReader):
    """The usable rows of the 2-hop set, with their gold steps."""

    layout = "two_hop"


@DatasetReader.register("nnl_fracas")
class FracasReader(PairsReader):
    """The FraCaS problems that have a definite answer, with their sections."""

    layout = "fracas"
