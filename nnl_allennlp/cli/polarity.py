"""`nnl polarity`: show which words of a sentence are upward, downward or neither."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from nnl_allennlp.cli.pair_options import add_encoding_option
from nnl_allennlp.errors import InputError
from nnl_allennlp.files.text import UNDECODED, read_lines, read_text, whole_lines
from nnl_allennlp.language.marking.sentences import MAX_TOKENS, SentenceMarker
from nnl_allennlp.language.parsing.parser import DEFAULT_PIPELINE
from nnl_allennlp.language.text.cleaning import NAME_THE_ENCODING
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.projectivity import ARROWS

_BATCH = 256


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sentences", nargs="*", help="default: one a line from standard input")
    parser.add_argument("--json", action="store_true", help="write a JSON object a sentence")
    parser.add_argument(
        "--same-referent",
        action="store_true",
        help='let "a", "the" and numerals refer to fixed things, as the readers do by default',
    )
    parser.add_argument(
        "--operators",
        metavar="FILE",
        help="further operators: a JSON or jsonnet list of them, or a config whose reader has some",
    )
    add_encoding_option(parser)
    parser.add_argument("--pipeline", default=DEFAULT_PIPELINE, help="default: %(default)s")
    parser.add_argument("--max-tokens", type=int, default=MAX_TOKENS, help="default: %(default)s")


def run(args: argparse.Namespace) -> int:
    """Writes one line for each sentence, and exits with 1 if any of them was refused."""
    operators = _read_operators(args.operators) if args.operators else []
    marker = SentenceMarker(args.pipeline, operators, args.same_referent, args.max_tokens)
    texts = args.sentences or (line.text for line in whole_lines(read_lines("-", args.encoding)))
    status = 0
    for result in _mark(marker, texts, 1 if sys.stdin.isatty() else _BATCH):
        if isinstance(result, InputError):
            status = 1
            print(json.dumps({"error": str(result)}) if args.json else f"error: {result}")
        else:
            print(json.dumps(_columns(result)) if args.json else _arrows(result))
    return status


def _mark(
    marker: SentenceMarker, texts: Iterable[str], batch_size: int
) -> Iterator[MarkedSentence | InputError]:
    remaining = iter(texts)
    while batch := list(islice(remaining, batch_size)):
        refusals = {}
        for text in batch:
            try:
                if UNDECODED.search(text):
                    raise InputError(f"the sentence is not valid Unicode; {NAME_THE_ENCODING}")
                marker.check_length(text, "sentence")
            except InputError as error:
                refusals[text] = error
        marked = iter(marker.mark([text for text in batch if text not in refusals]))
        yield from (refusals.get(text) or next(marked) for text in batch)


def _columns(sentence: MarkedSentence) -> dict[str, Any]:
    return {
        "tokens": sentence.words,
        "polarity": [signature.polarity for signature in sentence.signatures],
        "signatures": [signature.key for signature in sentence.signatures],
    }


def _arrows(sentence: MarkedSentence) -> str:
    marks = (ARROWS[signature.polarity] for signature in sentence.signatures)
    return " ".join(word + mark for word, mark in zip(sentence.words, marks, strict=True))


def _read_operators(path: str) -> list[Any]:
    import _jsonnet

    try:
        value = json.loads(_jsonnet.evaluate_snippet(path, read_text(path)))
    except RuntimeError as error:
        raise InputError(f"Cannot read the operators in {path}: {error}") from None
    if isinstance(value, dict):
        value = value.get("dataset_reader", value).get("operators")
    if not isinstance(value, list):
        raise InputError(f"{path} must be a list of operators, or have `dataset_reader.operators`.")
    return value
