"""`nnl_bracketed`: pairs of sentences, each with a binary tree."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, Optional

import numpy
from allennlp.data import DatasetReader, Field, Instance, TokenIndexer
from allennlp.data.fields import LabelField, MetadataField

from nnl_allennlp.dataset_readers.numpy_field import NumpyField
from nnl_allennlp.dataset_readers.pair_instances import label_fields
from nnl_allennlp.dataset_readers.pairs import PairsReader
from nnl_allennlp.dataset_readers.shared_fields import words_field
from nnl_allennlp.dataset_readers.tree_field import tree_field
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.bracketed import AUXILIARY, BracketedFormat
from nnl_allennlp.files.pairs import Pair
from nnl_allennlp.files.row import Row
from nnl_allennlp.language.marking.sentences import MAX_TOKENS
from nnl_allennlp.language.parsing.parser import DEFAULT_PIPELINE, Parser
from nnl_allennlp.language.parsing.trees import MAX_BRACKET_DEPTH, BinaryTree, parse_brackets
from nnl_allennlp.logic.relations import LABELS, Relation

ROLES = ("premise", "hypothesis")

# Wide enough to catch a parse that has lost a bracket, but not "(Two) dogs" or "a dog (brown)".
_BRACKETED = re.compile(r"\([ (].*|.* \)|\(.*\)")

_FLAGS = tuple(NumpyField(numpy.array(flag)) for flag in (False, True))

_tree_field = lru_cache(maxsize=10_000)(tree_field)
_parse_brackets = lru_cache(maxsize=10_000)(parse_brackets)

Bracketing = tuple[Sequence[str], BinaryTree]


@DatasetReader.register("nnl_bracketed")
class BracketedReader(PairsReader):
    """Reads Bowman's files, and every layout of `nnl_pairs`.

    A bracketed sentence keeps its own words and tree. Plain text is parsed with `pipeline`; where
    that is null, as for an artificial language, every sentence must be bracketed.

    With `main_repeats`, the first of several joined paths is the main task, and is read that many
    times. The pairs of the other files are `auxiliary`.
    """

    def __init__(
        self,
        token_indexers: Optional[dict[str, TokenIndexer]] = None,
        pipeline: Optional[str] = DEFAULT_PIPELINE,
        max_tokens: int = MAX_TOKENS,
        max_depth: int = MAX_BRACKET_DEPTH,
        main_repeats: Optional[int] = None,
        columns: Optional[dict[str, str]] = None,
        label_map: Optional[dict[str, str]] = None,
        max_instances: Optional[int] = None,
        serialization_dir: Optional[str] = None,
        encoding: Optional[str] = None,
    ) -> None:
        super().__init__(
            token_indexers,
            pipeline or DEFAULT_PIPELINE,
            max_tokens=max_tokens,
            max_instances=max_instances,
            serialization_dir=serialization_dir,
        )
        self.format = BracketedFormat(columns, label_map, main_repeats, encoding)
        self._parser = Parser(pipeline) if pipeline else None
        self._max_tokens, self._max_depth = max_tokens, max_depth

    def pairs_to_instances(
        self, pairs: Sequence[Pair], store: bool = False
    ) -> list[Instance | InputError]:
        trees: dict[str, Bracketing | None] = {}  # None: plain text, still to be parsed
        errors = {}
        for index, pair in enumerate(pairs):
            try:
                for role, text in zip(ROLES, pair[:2], strict=True):
                    trees[text] = self._own_bracketing(text, role)
            except InputError as error:
                errors[index] = error
        found = {text: tree for text, tree in trees.items() if tree}
        if self._parser:
            plain = [text for text in trees if text not in found]
            for text, sentence in zip(plain, self._parser.parse(plain, store), strict=True):
                found[text] = sentence.words, BinaryTree.from_sentence(sentence)
        return [
            errors.get(index) or _instance(pair, found[pair.premise], found[pair.hypothesis])
            for index, pair in enumerate(pairs)
        ]

    def text_to_instance(  # type: ignore[override]
        self, premise: str, hypothesis: str, label: str | None = None, **cells: Any
    ) -> Instance:
        """One pair. The `label` may be a relation."""
        row = Row(1, {"premise": premise, "hypothesis": hypothesis, "label": label, **cells})
        pair = BracketedFormat().labelled_pair(row)
        [result] = self.pairs_to_instances(
            [pair if isinstance(pair, Pair) else self.format.pair(row)]
        )
        if isinstance(result, InputError):
            raise result
        self.apply_token_indexers(result)
        return result

    def _own_bracketing(self, text: str, role: str) -> Bracketing | None:
        if self._parser and not _BRACKETED.fullmatch(text):
            self._sentences.check_length(text, role)
            return None
        try:
            words, tree = _parse_brackets(text, self._max_depth)
        except InputError as error:
            raise InputError(f"in the {role}, {error}") from None
        if len(words) > self._max_tokens:
            raise InputError(
                f"the {role} has more than the limit of {self._max_tokens} tokens; "
                "shorten it, or raise the reader's `max_tokens`"
            )
        return words, tree


@cache
def gold_fields(label: str, two_way: bool = False, weight: float = 1.0) -> dict[str, Field]:
    """The fields for a relation's key, or for an NLI label, whose `relation` is then -1."""
    relation = None if label in LABELS else Relation.parse(label)
    return {
        **label_fields(label if relation is None else relation.label, two_way, weight),
        "relation": LabelField(-1 if relation is None else int(relation), skip_indexing=True),
    }


def _instance(pair: Pair, *sentences: Bracketing) -> Instance:
    fields: dict[str, Field] = {}
    metadata = {"id": pair.id}
    for role, (words, tree) in zip(ROLES, sentences, strict=True):
        fields[role] = words_field(words)
        fields[f"{role}_tree"] = _tree_field(tree)
        metadata[role] = words, tree
    if pair.label is not None:
        fields.update(gold_fields(pair.label, pair.two_way, pair.weight))
        fields["auxiliary"] = _FLAGS[pair.section == AUXILIARY]
    return Instance({**fields, "metadata": MetadataField(metadata)})
