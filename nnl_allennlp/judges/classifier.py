"""A frozen Hugging Face classifier of sentence pairs, as a judge."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer

from nnl_allennlp.errors import InputError
from nnl_allennlp.judges.deberta import PackedDeberta, can_pack
from nnl_allennlp.proving.judge import Verdict

_PRECISIONS = ("auto", "float32", "bfloat16")
_BATCH_TOKENS = 1024
_LENGTH_STEP = 4
_LABEL_NAMES = {
    "entailment": ("entailment", "entails", "entailed", "supports"),
    "contradiction": ("contradiction", "contradicts", "refutes"),
    "neutral": ("neutral", "not_entailment", "non_entailment", "not_enough_info"),
}


class NliClassifier:
    """Meets `PairJudge`. Make one with `load_judge`.

    `revision` is the hub's commit, or None for a folder. `window` is the most tokens it reads.
    """

    def __init__(
        self, name: str, revision: str | None, cuda_device: int, precision: str, may_download: bool
    ) -> None:
        self._device = _device(cuda_device)
        dtype = _dtype(precision, self._device)
        source: dict[str, Any] = {
            "revision": revision,
            "local_files_only": not may_download,
            "trust_remote_code": False,
        }
        try:
            config = AutoConfig.from_pretrained(name, **source)
        except ValueError as error:
            raise InputError(
                f"The judge {name!r} is no model that transformers itself defines, and a model's "
                f"own code is never run. Choose another judge. ({str(error).splitlines()[0]})"
            ) from None
        self._columns = _label_columns(name, config.id2label).to(self._device)
        with warnings.catch_warnings():  # of torch.jit inside transformers: nothing to act on
            warnings.simplefilter("ignore", FutureWarning)
            model = AutoModelForSequenceClassification.from_pretrained(name, **source)
        self._model = model.to(self._device, dtype).eval()
        self._packed = PackedDeberta(self._model) if can_pack(self._model) else None
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name, **source)
        except TypeError:  # how transformers meets a missing vocabulary
            raise OSError("Its tokenizer's files are missing.") from None
        self._lock = threading.Lock()
        self.name = name
        self.revision: str | None = getattr(config, "_commit_hash", None)
        # RoBERTa counts two positions that hold no token.
        positions = getattr(config, "max_position_embeddings", 514) - 2
        self.window: int = min(self._tokenizer.model_max_length, positions)

    def fits(self, premise: str, hypothesis: str) -> bool:
        return len(self._encode([(premise, hypothesis)])["input_ids"][0]) <= self.window

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        distinct = list(dict.fromkeys(pairs))
        if not distinct:
            return []
        encoded = self._encode(distinct)
        lengths = [len(ids) for ids in encoded["input_ids"]]
        if max(lengths) > self.window:
            raise InputError(
                f"A pair has {max(lengths)} tokens, and the judge {self.name!r} reads at most "
                f"{self.window}. Split the premise into sentences."
            )
        verdicts = {}
        with self._lock, torch.inference_mode():
            for rows in self._batches(lengths):
                logits = self._logits({k: [v[row] for row in rows] for k, v in encoded.items()})
                shares = logits.float().softmax(-1) @ self._columns
                for row, share in zip(rows, shares.tolist(), strict=True):
                    verdicts[distinct[row]] = Verdict(*share)
        return [verdicts[pair] for pair in pairs]

    def _encode(self, pairs: Sequence[tuple[str, str]]) -> Mapping[str, list[list[int]]]:
        premises, hypotheses = map(list, zip(*pairs, strict=True))
        return self._tokenizer(premises, hypotheses, truncation=False, verbose=False)

    def _logits(self, encoded: Mapping[str, list[list[int]]]) -> torch.Tensor:
        if self._packed:
            return self._packed.logits(encoded["input_ids"])
        length = self._padded(len(encoded["input_ids"][0]))
        fills = {"input_ids": self._tokenizer.pad_token_id}
        inputs = {
            key: torch.tensor([row + [fills.get(key, 0)] * (length - len(row)) for row in rows])
            for key, rows in encoded.items()
        }
        return self._model(**{key: ids.to(self._device) for key, ids in inputs.items()}).logits

    def _batches(self, lengths: list[int]) -> Iterator[list[int]]:
        """Rows from short to long. Those that must be padded share a batch only with their like."""
        most = _BATCH_TOKENS * (16 if self._device.type == "cuda" else 1)
        ordered = sorted(range(len(lengths)), key=lengths.__getitem__)
        for _, rows in groupby(ordered, lambda r: 0 if self._packed else self._padded(lengths[r])):
            batch: list[int] = []
            for row in rows:
                if batch and (len(batch) + 1) * lengths[row] > most:
                    yield batch
                    batch = []
                batch.append(row)
            yield batch

    def _padded(self, length: int) -> int:
        """It depends on the row alone, so that a verdict does not vary with its company."""
        return min(length + -length % _LENGTH_STEP, self.window)


def _label_columns(name: str, labels: Mapping[int, str]) -> torch.Tensor:
    """(the model's labels, 3): which of a verdict's fields each of them is."""
    keys = [labels[i].lower().replace("-", "_").replace(" ", "_") for i in range(len(labels))]
    columns = torch.tensor([[key in _LABEL_NAMES[f] for f in Verdict._fields] for key in keys])
    if len(keys) < 2 or not columns.any(1).all() or not columns[:, 0].any():
        raise InputError(
            f"The judge {name!r} is no NLI model: its labels are {', '.join(labels.values())}. "
            "Choose a model trained on NLI or, if this is one, set `id2label` in its config.json "
            "to entailment, neutral and contradiction, in the model's order."
        )
    return columns.float()


def _device(cuda_device: int) -> torch.device:
    if cuda_device < 0:
        return torch.device("cpu")
    if cuda_device >= torch.cuda.device_count():
        raise InputError(
            f"There is no CUDA device {cuda_device}: torch sees {torch.cuda.device_count()}. "
            "Pass -1 to use the CPU."
        )
    return torch.device("cuda", cuda_device)


def _dtype(precision: str, device: torch.device) -> torch.dtype:
    if precision not in _PRECISIONS:
        raise InputError(f"Unknown precision {precision!r}. Choose among {', '.join(_PRECISIONS)}.")
    if precision != "auto":
        return getattr(torch, precision)
    if device.type == "cuda":
        is_native = torch.cuda.get_device_capability(device)[0] >= 8
    else:  # emulated bfloat16 is slower than float32
        is_native = getattr(getattr(torch, "cpu", None), "_is_avx512_bf16_supported", bool)()
    return torch.bfloat16 if is_native else torch.float32
