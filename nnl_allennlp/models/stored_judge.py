"""A prover's judge. The weights hold its name and revision, and nothing of its own weights."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from nnl_allennlp.judges.registry import Judge
from nnl_allennlp.modules.stored import StoredText
from nnl_allennlp.proving.judge import Verdict


class StoredJudge(StoredText):
    """Meets `PairJudge`. While `remembers` is set it keeps the verdicts, for later epochs."""

    def __init__(self, judge: Judge) -> None:
        super().__init__()
        self._judge = judge
        self._verdicts: dict[tuple[str, str], Verdict] = {}
        self.remembers = False

    @property
    def name(self) -> str:
        return getattr(self._judge, "name", type(self._judge).__name__)

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        new = [pair for pair in pairs if pair not in self._verdicts]
        fresh = dict(zip(new, self._on_device().judge(new) if new else (), strict=True))
        if self.remembers:
            self._verdicts.update(fresh)
        return [fresh.get(pair) or self._verdicts[pair] for pair in pairs]

    def fits(self, premise: str, hypothesis: str) -> bool:
        pair = premise, hypothesis
        return pair in self._verdicts or self._on_device().fits(*pair)

    def loaded(self) -> None:
        super().loaded()
        self._judge.restore(json.loads(self.text))

    def _on_device(self) -> Judge:
        device = self.utf8.device
        self._judge.use_device(device.index if device.type == "cuda" else -1)
        return self._judge

    def _save_to_state_dict(self, *args: Any, **kwargs: Any) -> None:
        self.store(json.dumps(self._on_device().record()))
        super()._save_to_state_dict(*args, **kwargs)
