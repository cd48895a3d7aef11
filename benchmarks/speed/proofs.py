"""From raw text to proofs, against a black-box cross-encoder, the judge alone, and spaCy."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from allennlp.common.util import lazy_groups_of
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from benchmarks.speed.timing import Result, Work, in_turns, side_by_side
from nnl_allennlp.files.lexicon import load_lexicon
from nnl_allennlp.files.pairs import PairFormat, read_pairs
from nnl_allennlp.files.row import Row
from nnl_allennlp.judges.loading import load_judge
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.parsing.parser import forget_pipelines, load_pipeline
from nnl_allennlp.predictors.loading import load_predictor
from nnl_allennlp.verifying.reasoner import Reasoner

CROSS_ENCODER = "cross-encoder/nli-MiniLM2-L6-H768"

_BATCH = 256  # as in `nnl predict`
_CROSS_ENCODER_BATCH = 32
_JUDGE_BATCH = 128
_LEXICON_ROWS = 100_000
_WARM_UP = ("No animals sleep.", "No cats sleep.")  # finishes all lazy loading, WordNet's too

Pairs = Sequence[tuple[str, str]]
Prove = Callable[[list[dict[str, str]]], Iterable[dict[str, Any]]]


def measure_rules(data: Path, sample: int | None, target: float | None) -> Iterator[Result]:
    pairs = _pairs(data)
    read = _spread(pairs, sample)
    ours, theirs = in_turns(_proving(Reasoner(judge=None).prove_all, pairs), _classifying(read))
    work = _work("`Reasoner(judge=None)`", data, pairs, ours)
    yield Result(work, "the cross-encoder", ours, theirs * len(pairs) / len(read), target)


def measure_judged(
    data: Path, sample: int | None, precision: str, target: float
) -> Iterator[Result]:
    """`precision` is that of the judge alone. The reasoner's judge runs as it does by default."""
    pairs, own, judge = _pairs(data), load_judge(), load_judge(precision=precision)
    read = _spread(pairs, sample)
    for each in (own, judge):
        each.judge([_WARM_UP])
    judging = [partial(judge.judge, batch) for batch in lazy_groups_of(read, _JUDGE_BATCH)]
    ours, alone = in_turns(_proving(Reasoner(own).prove_all, pairs), judging)
    work = _work("`Reasoner()`", data, pairs, ours)
    baseline = "its judge alone" if precision == "auto" else f"its judge alone, in {precision}"
    yield Result(work, baseline, ours, alone * len(pairs) / len(read), target)


def measure_archive(
    archive: Path, data: Path, sample: int | None, has_targets: bool
) -> Iterator[Result]:
    pairs = _pairs(data)
    read, every = _spread(pairs, sample), [sentence for pair in pairs for sentence in pair]
    texts = {"distinct ": list(dict.fromkeys(every)), "": every} if has_targets else {}
    spacy = list(map(_parsing, texts.values()))  # first, as it makes the prover load afresh
    proving = _proving(load_predictor(archive).predict_batch_json, pairs)
    ours, theirs, *parsing = in_turns(proving, _classifying(read), *spacy)
    work, theirs = _work("A `prover` archive", data, pairs, ours), theirs * len(pairs) / len(read)
    yield Result(work, "the cross-encoder", ours, theirs, 10 if has_targets else None)
    for (which, sentences), time in zip(texts.items(), parsing, strict=True):
        yield Result("The same", f"spaCy, {len(sentences):,} {which}sentences", ours, time, 1 / 1.5)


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


def _proving(prove: Prove, pairs: Pairs) -> list[Work]:
    def answer(batch: Pairs) -> None:
        for found in prove([{"premise": p, "hypothesis": h} for p, h in batch]):
            if "proof" not in found:
                raise RuntimeError(f"the prover gave no proof: {found}")

    answer([_WARM_UP])
    return [partial(answer, batch) for batch in lazy_groups_of(pairs, _BATCH)]


def _parsing(sentences: Sequence[str]) -> list[Work]:
    """spaCy as it ships, with only the components that the prover uses."""
    forget_pipelines()
    pipeline = load_pipeline()
    forget_pipelines()  # or the prover could find this one, and tune it

    def parse(batch: Sequence[str]) -> int:
        return sum(map(len, pipeline.pipe(batch, batch_size=_BATCH)))

    parse(_WARM_UP)
    return [partial(parse, batch) for batch in lazy_groups_of(sentences, _BATCH)]


def _classifying(pairs: Pairs) -> list[Work]:
    """The cross-encoder's batches, sorted by length so that they hold little padding."""
    tokenizer = AutoTokenizer.from_pretrained(CROSS_ENCODER)
    model = AutoModelForSequenceClassification.from_pretrained(CROSS_ENCODER).eval()

    @torch.inference_mode()
    def classify(batch: Pairs) -> None:
        model(**tokenizer(list(batch), padding=True, return_tensors="pt")).logits.argmax(-1)

    classify([_WARM_UP])
    ordered = sorted(pairs, key=lambda pair: len(tokenizer(*pair)["input_ids"]))
    # A small sample in full batches would hold more padding than the whole does.
    size = min(_CROSS_ENCODER_BATCH, max(1, len(pairs) // 16))
    return [partial(classify, batch) for batch in lazy_groups_of(ordered, size)]
