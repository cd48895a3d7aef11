"""A judge that is not asked the same question twice."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.proving.judge import PairJudge, Verdict, fits

_REMEMBERED = 4096


class RememberingJudge:
    """Drafts of one summary share most of their sentences, and so most of their questions."""

    def __init__(self, judge: PairJudge) -> None:
        self._judge = judge
        self._verdicts: dict[tuple[str, str], Verdict] = {}

    def forget(self) -> None:
        self._verdicts.clear()

    def fits(self, premise: str, hypothesis: str) -> bool:
        return fits(self._judge, premise, hypothesis)

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        if len(self._verdicts) > _REMEMBERED:
            self.forget()
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in self._verdicts]:
            for pair, verdict in zip(new, self._judge.judge(new), strict=True):
                self._verdicts[pair] = Verdict(*verdict)
        return [self._verdicts[pair] for pair in pairs]
