"""A frozen Hugging Face classifier of sentence pairs, as a judge."""

from __future__ import annotations

import re
import threading
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

import torch

from nnl_allennlp.errors import InputError
from nnl_allennlp.judges.checkpoint import Checkpoint
from nnl_allennlp.judges.deberta import PackedDeberta, can_pack
from nnl_allennlp.proving.judge import Verdict

_PRECISIONS = ("auto", "float32", "bfloat16")
_BATCH_TOKENS = 1024
_LENGTH_STEP = 4


class NliClassifier:
    """Meets `PairJudge`. Make one with `load_judge`.

    `name` is the hub's name, by which the scorer picks its weights, or a folder. `revision` is the
    hub's commit, or None for a folder. `window` is the most tokens it reads.
    """

    def __init__(self, name: str, checkpoint: Checkpoint, cuda_device: int, precision: str) -> None:
        self.name, self.revision, self.window = name, checkpoint.revision, checkpoint.window
        self._device = _device(cuda_device)
        self._columns = checkpoint.columns.to(self._device)
        self._model = checkpoint.model.to(self._device, _dtype(precision, self._device)).eval()
        self._packed = PackedDeberta(self._model) if can_pack(self._model) else None
        self._can_pad = checkpoint.can_pad
        self._tokenizer = checkpoint.tokenizer
        controls = "|".join(map(re.escape, self._tokenizer.all_special_tokens)) or "(?!)"
        self._controls = re.compile(controls, re.IGNORECASE)
        self._lock = threading.Lock()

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
        premises, hypotheses = ([*map(self._as_text, side)] for side in zip(*pairs, strict=True))
        return self._tokenizer(premises, hypotheses, truncation=False, verbose=False)

    def _as_text(self, text: str) -> str:
        """A "[SEP]" in the text becomes "[ SEP]", which cannot end the premise."""
        plain = unicodedata.normalize("NFKC", text)  # as a tokenizer may read full-width brackets
        parted, count = self._controls.subn(lambda token: f"{token[0][0]} {token[0][1:]}", plain)
        return parted if count else text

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
        if not (self._packed or self._can_pad):  # such a model takes one row at a time
            most = 0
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
        return min(length + -length % _LENGTH_STEP, self.window) if self._can_pad else length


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
