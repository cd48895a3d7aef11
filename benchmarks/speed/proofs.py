"""From raw text to proofs, against a black-box cross-encoder, the judge alone, and spaCy."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from allennlp.common.util import lazy_groups_of
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from benchmarks.speed.timing import Result, seconds, side_by_side
from nnl_allennlp.files.lexicon import load_lexicon
from nnl_allennlp.files.pairs import PairFormat, read_pairs
from nnl_allennlp.files.row import Row
from nnl_allennlp.judges.loading import load_judge
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.parsing.parser import forget_pipelines, load_pipeline
from nnl_allennlp.predictors.loading import load_predictor
from nnl_allennlp.proving.reasoner import Reasoner

CROSS_ENCODER = "cross-encoder/nli-MiniLM2-L6-H768"

_BATCH = 256  # as in `nnl predict`
_CROSS_ENCODER_BATCH = 32
_LEXICON_ROWS = 100_000
_WARM_UP = ("No animals sleep.", "No cats sleep.")  # finishes all lazy loading, WordNet's too

Pairs = Sequence[tuple[str, str]]
Prove = Callable[[list[dict[str, str]]], Iterable[dict[str, Any]]]


def measure_rules(data: Path, sample: int | None, target: float | None) -> Iterator[Result]:
    pairs = _pairs(data)
    ours = _proving_seconds(Reasoner(judge=None).prove_all, pairs)
    work = _work("`Reasoner(judge=None)`", data, pairs, ours)
    yield Result(work, "the cross-encoder", ours, _cross_encoder_seconds(pairs, sample), target)


def measure_judged(
    data: Path, sample: int | None, precision: str, target: float
) -> Iterator[Result]:
    """`precision` is that of the judge alone. The reasoner's judge runs as it does by default."""
    pairs, judge = _spread(_pairs(data), sample), load_judge(precision=precision)
    judge.judge([_WARM_UP])
    alone = seconds(lambda: judge.judge(pairs))
    own = load_judge()
    own.judge([_WARM_UP])
    ours = _proving_seconds(Reasoner(own).prove_all, pairs)
    baseline = "its judge alone" if precision == "auto" else f"its judge alone, in {precision}"
    yield Result(_work("`Reasoner()`", data, pairs, ours), baseline, ours, alone, target)


def measure_archive(
    archive: Path, data: Path, sample: int | None, has_targets: bool
) -> Iterator[Result]:
    pairs = _pairs(data)
    ours = _proving_seconds(load_predictor(archive).predict_batch_json, pairs)
    work = _work("A `prover` archive", data, pairs, ours)
    theirs = _cross_encoder_seconds(pairs, sample)
    yield Result(work, "the cross-encoder", ours, theirs, 10 if has_targets else None)
    if has_targets:
        every = [sentence for pair in pairs for sentence in pair]
        for which, sentences in (("distinct ", list(dict.fromkeys(every))), ("", every)):
            baseline = f"spaCy, {len(sentences):,} {which}sentences"
            yield Result("The same", baseline, ours, _spacy_seconds(sentences), 1 / 1.5)


def measure_lexicon(archive: Path, med: Path) -> Iterator[Result]:
    """Every made-up term is a kind of person, so that common words reach a very wide entry."""
    rows = _spread(list(PairFormat().rows(med)), _BATCH)
    lexicon = load_lexicon([f"wug {number}", "<", "person"] for number in range(_LEXICON_ROWS))
    yield _with_lexicon("`Reasoner(judge=None)`", Reasoner(judge=None), rows, lexicon)
    yield _with_lexicon("A `prover` archive", load_predictor(archive), rows, lexicon)


def _with_lexicon(name: str, prover: Any, rows: Sequence[Row], lexicon: TermLexicon) -> Result:
    prover.predict_rows(rows)  # both sides then find the parses in memory
    times = side_by_side(
        lambda: prover.predict_rows(rows, lexicon), lambda: prover.predict_rows(rows), 5
    )
    work = f"{name}, {len(rows)} pairs, {_LEXICON_ROWS:,} terms"
    return Result(work, "no lexicon", *times, target=1 / 1.2)


def _pairs(data: Path) -> Pairs:
    return [(pair.premise, pair.hypothesis) for pair in read_pairs(data)]


def _spread(items: Sequence[Any], count: int | None) -> Sequence[Any]:
    """Evenly spaced items, since a file may be sorted by kind."""
    count = min(count or len(items), len(items))
    return [items[index * len(items) // count] for index in range(count)]


def _work(prover: str, data: Path, pairs: Pairs, time: float) -> str:
    name = f"{data.parent.name}/{data.name}"
    return f"{prover}, {len(pairs):,} pairs of {name} ({len(pairs) / time:.0f} a second)"


def _proving_seconds(prove: Prove, pairs: Pairs) -> float:
    def answer(some: Pairs) -> None:
        for batch in lazy_groups_of(some, _BATCH):
            for found in prove([{"premise": p, "hypothesis": h} for p, h in batch]):
                if "proof" not in found:
                    raise RuntimeError(f"the prover gave no proof: {found}")

    answer([_WARM_UP])
    return seconds(lambda: answer(pairs))


def _spacy_seconds(sentences: Sequence[str]) -> float:
    """As spaCy ships, with only the components that the prover uses."""
    forget_pipelines()
    pipeline = load_pipeline()
    list(pipeline.pipe(_WARM_UP))
    return seconds(lambda: sum(map(len, pipeline.pipe(sentences, batch_size=_BATCH))))


def _cross_encoder_seconds(pairs: Pairs, sample: int | None) -> float:
    """For all the pairs, at the rate of the sample."""
    tokenizer = AutoTokenizer.from_pretrained(CROSS_ENCODER)
    model = AutoModelForSequenceClassification.from_pretrained(CROSS_ENCODER).eval()

    @torch.inference_mode()
    def classify(some: Pairs) -> None:
        encoded = sorted(tokenizer(list(some))["input_ids"], key=len)
        for batch in lazy_groups_of(encoded, size):
            model(**tokenizer.pad({"input_ids": batch}, return_tensors="pt")).logits.argmax(-1)

    read = _spread(pairs, sample)
    # A small sample in full batches would hold more padding than the whole does.
    size = min(_CROSS_ENCODER_BATCH, max(1, len(read) // 16))
    classify([_WARM_UP])
    return seconds(lambda: classify(read)) * len(pairs) / len(read)
