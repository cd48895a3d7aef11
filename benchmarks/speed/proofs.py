"""From raw text to proofs and verdicts, against a black-box cross-encoder and the judge alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from allennlp.common.util import lazy_groups_of
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from benchmarks.speed.timing import Result, Work, in_turns, seconds, side_by_side, spread
from nnl_allennlp import Reasoner
from nnl_allennlp.files.assessment_rows import RequestFormat
from nnl_allennlp.files.lexicon import load_lexicon
from nnl_allennlp.files.pairs import PairFormat, read_pairs
from nnl_allennlp.files.row import Row
from nnl_allennlp.judges.loading import load_judge
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.predictors.loading import load_predictor

CROSS_ENCODER = "cross-encoder/nli-MiniLM2-L6-H768"

_BATCH = 256  # as in `nnl predict`
_CROSS_ENCODER_BATCH = 32
_JUDGE_BATCH = 64  # as in `nnl prove`
_ROWS_AT_ONCE = 8  # as in `nnl assess`
_LEXICON_ROWS = 100_000
_WARM_UP = ("No animals sleep.", "No cats sleep.")  # finishes all lazy loading, WordNet's too

Pairs = Sequence[tuple[str, str]]
Prove = Callable[[list[dict[str, str]]], Iterable[dict[str, Any]]]


def measure_rules(data: Path, sample: int | None) -> Iterator[Result]:
    yield _against_cross_encoder("`Reasoner(judge=None)`", Reasoner(None).prove_all, data, sample)


def measure_archive(archive: Path, data: Path, sample: int | None) -> Iterator[Result]:
    prove = load_predictor(archive).predict_batch_json
    yield _against_cross_encoder("A `prover` archive", prove, data, sample)


def measure_judged(data: Path, sample: int | None, name: str) -> Iterator[Result]:
    """Both sides use one judge, so its precision is the same, and they read the same pairs."""
    pairs, judge = spread(_pairs(data), sample), load_judge(name)
    judge.judge([_WARM_UP])
    judging = [partial(judge.judge, batch) for batch in lazy_groups_of(pairs, _JUDGE_BATCH)]
    ours, alone = in_turns(_proving(Reasoner(judge).prove_all, pairs, _JUDGE_BATCH), judging)
    yield Result(_work("`Reasoner()`", data, pairs, ours), "its judge alone", ours, alone)


def measure_assessing(data: Path, sample: int | None, name: str) -> Iterator[Result]:
    """The baseline is handed each claim with the evidence that we found, and does no search."""
    rows, judge = (
        spread([row.cells for row in RequestFormat().rows(data)], sample),
        load_judge(name),
    )
    reasoner = Reasoner(judge)
    reasoner.assess("It weighs 2 kg. The council backed the plan.", "The plan got a big welcome.")
    ours = alone = 0.0
    for batch in lazy_groups_of(rows, _ROWS_AT_ONCE):
        found: list[dict[str, Any]] = []
        ours += seconds(partial(found.extend, reasoner.assess_all(batch)))
        claims = [answer for assessment in found for answer in assessment["claims"]]
        alone += seconds(partial(judge.judge, list(_with_evidence(claims))))
    work = f"`assess`, {len(rows):,} answers of {data.stem} ({ours / len(rows):.1f} s each)"
    yield Result(work, "its judge, once on each claim with its evidence", ours, alone)


def _with_evidence(answers: Iterable[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for answer in answers:
        if answer.get("evidence"):
            claim = answer["claim"].get("meaning") or answer["claim"]["text"]
            yield " ".join(item["text"] for item in answer["evidence"]), claim


def _against_cross_encoder(name: str, prove: Prove, data: Path, sample: int | None) -> Result:
    """A file repeats its sentences, so we answer it all. The cross-encoder's time is scaled up."""
    pairs = _pairs(data)
    read = spread(pairs, sample)
    ours, theirs = in_turns(_proving(prove, pairs, _BATCH), _classifying(read))
    work = _work(name, data, pairs, ours)
    return Result(work, "the cross-encoder", ours, theirs * len(pairs) / len(read))


def measure_lexicon(archive: Path, med: Path) -> Iterator[Result]:
    """Every made-up term is a kind of person, so that common words reach a very wide entry."""
    rows = spread(list(PairFormat().rows(med)), _BATCH)
    lexicon = load_lexicon([f"wug {number}", "<", "person"] for number in range(_LEXICON_ROWS))
    yield _with_lexicon("`Reasoner(judge=None)`", Reasoner(judge=None), rows, lexicon)
    yield _with_lexicon("A `prover` archive", load_predictor(archive), rows, lexicon)


def _with_lexicon(name: str, prover: Any, rows: Sequence[Row], lexicon: TermLexicon) -> Result:
    prover.predict_rows(rows)  # both sides then find the parses in memory
    times = side_by_side(
        lambda: prover.predict_rows(rows, lexicon), lambda: prover.predict_rows(rows), 5
    )
    work = f"{name}, {len(rows)} pairs, {_LEXICON_ROWS:,} terms"
    return Result(work, "no lexicon", *times)


def _pairs(data: Path) -> Pairs:
    return [(pair.premise, pair.hypothesis) for pair in read_pairs(data)]


def _work(prover: str, data: Path, pairs: Pairs, time: float) -> str:
    name = f"{data.parent.name}/{data.name}"
    return f"{prover}, {len(pairs):,} pairs of {name} ({len(pairs) / time:.0f} a second)"


def _proving(prove: Prove, pairs: Pairs, size: int) -> list[Work]:
    def answer(batch: Pairs) -> None:
        for found in prove([{"premise": p, "hypothesis": h} for p, h in batch]):
            if "proof" not in found:
                raise RuntimeError(f"the prover gave no proof: {found}")

    answer([_WARM_UP])
    return [partial(answer, batch) for batch in lazy_groups_of(pairs, size)]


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
