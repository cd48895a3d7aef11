"""The prover, from raw text to proofs, against a black-box cross-encoder and against spaCy."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import torch
from allennlp.common.util import lazy_groups_of
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from benchmarks.speed.timing import Result, empty_cache, seconds, side_by_side
from nnl_allennlp.files.lexicon import load_lexicon
from nnl_allennlp.files.pairs import PairFormat, read_pairs
from nnl_allennlp.language.parsing.fast_pipeline import FastPipeline
from nnl_allennlp.language.parsing.parser import forget_pipelines, load_pipeline
from nnl_allennlp.predictors.loading import load_predictor

CROSS_ENCODER = "cross-encoder/nli-MiniLM2-L6-H768"

_BATCH = 256  # as in `nnl predict`
_CROSS_ENCODER_BATCH = 32
_LEXICON_ROWS = 100_000
_WARM_UP = ("No animals sleep.", "No cats sleep.")  # finishes all lazy loading, WordNet's too

Pairs = Sequence[tuple[str, str]]


def measure(archive: Path, med: Path) -> Iterator[Result]:
    pairs = [(pair.premise, pair.hypothesis) for pair in read_pairs(med)]
    sentences = [sentence for pair in pairs for sentence in pair]
    distinct = list(dict.fromkeys(sentences))
    floor, ours = _spacy_seconds(distinct), _prover_seconds(archive, pairs)
    repeated = _spacy_seconds(sentences)
    work = f"`prover`, text to proofs, {len(pairs):,} MED pairs"
    yield Result(work, f"`{CROSS_ENCODER}`", ours, _cross_encoder_seconds(pairs), target=10)
    yield Result(
        "The same", f"spaCy, the {len(distinct):,} distinct sentences", ours, floor, 1 / 1.5
    )
    yield Result("The same", f"spaCy, all {len(sentences):,} sentences", ours, repeated, 1 / 1.5)
    parsing = _own_parser_seconds(distinct)
    yield Result("Its parsing alone", "spaCy, the distinct sentences", parsing, floor, target=None)


def measure_lexicon(archive: Path, med: Path) -> Iterator[Result]:
    """Every made-up term is a kind of person, so that common words reach a very wide entry."""
    rows = list(islice(PairFormat().rows(med), _BATCH))
    predictor = load_predictor(archive)
    large, small = (
        load_lexicon([f"wug {number}", "<", "person"] for number in range(size))
        for size in (_LEXICON_ROWS, 1)
    )
    predictor.predict_rows(rows, small)
    times = side_by_side(
        lambda: predictor.predict_rows(rows, large), lambda: predictor.predict_rows(rows, small), 5
    )
    work = f"{len(rows)} MED pairs with a lexicon of {_LEXICON_ROWS:,} rows"
    yield Result(work, "a lexicon of one row", *times, target=1 / 1.2)


def _prover_seconds(archive: Path, pairs: Pairs) -> float:
    requests = [{"premise": premise, "hypothesis": hypothesis} for premise, hypothesis in pairs]
    forget_pipelines()  # spaCy's tokeniser has a cache too
    with empty_cache():
        predictor = load_predictor(archive)
        predictor.predict(*_WARM_UP)

        def prove() -> None:
            for batch in lazy_groups_of(requests, _BATCH):
                for prediction in predictor.predict_batch_json(batch):
                    if "proof" not in prediction:
                        raise RuntimeError(f"the prover gave no proof: {prediction}")

        return seconds(prove)


def _spacy_seconds(sentences: Sequence[str]) -> float:
    """As spaCy ships, with only the components that the prover uses."""
    forget_pipelines()
    pipeline = load_pipeline()
    list(pipeline.pipe(_WARM_UP))
    return seconds(lambda: sum(map(len, pipeline.pipe(sentences, batch_size=_BATCH))))


def _own_parser_seconds(sentences: Sequence[str]) -> float:
    forget_pipelines()
    fast = FastPipeline(load_pipeline())
    fast.parse(_WARM_UP)
    return seconds(lambda: fast.parse(sentences))


def _cross_encoder_seconds(pairs: Pairs) -> float:
    tokenizer = AutoTokenizer.from_pretrained(CROSS_ENCODER)
    model = AutoModelForSequenceClassification.from_pretrained(CROSS_ENCODER).eval()

    @torch.inference_mode()
    def classify(some: Pairs) -> None:
        encoded = sorted(tokenizer(list(some))["input_ids"], key=len)
        for batch in lazy_groups_of(encoded, _CROSS_ENCODER_BATCH):
            model(**tokenizer.pad({"input_ids": batch}, return_tensors="pt")).logits.argmax(-1)

    classify([_WARM_UP])
    return seconds(lambda: classify(pairs))
