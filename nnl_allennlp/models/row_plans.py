"""What the trained prover knows of a batch before its network runs: edits, and verdicts on them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.models.hearing import Hearer, Hearing
from nnl_allennlp.models.pair_model import Metadata
from nnl_allennlp.models.plan_tensors import plan_arrays
from nnl_allennlp.models.stored_judge import StoredJudge
from nnl_allennlp.models.stored_lexicon import StoredLexicon
from nnl_allennlp.proving.planning.planner import Planner
from nnl_allennlp.proving.planning.search import Problem, derive


@dataclass(frozen=True)
class RowPlans:
    planner: Planner
    lexicon: StoredLexicon
    judge: StoredJudge | None
    feature_slots: int

    def write(self, metadata: Metadata) -> dict[int, Hearing]:
        """Planning costs more than the network, so an instance keeps its plan for later epochs."""
        new = [
            i for i, row in enumerate(metadata) if row.get("plan", [None])[0] is not self.planner
        ]
        plans = self.find(metadata, new)
        for index, hearing in plans.items():
            plan, heard = hearing.written_plan()
            arrays = plan_arrays(plan, heard if self.judge else None, self.feature_slots)
            metadata[index]["plan"] = self.planner, arrays
            metadata[index]["is_proved"] = hearing.derivation.is_proved
        return plans

    def find(self, metadata: Metadata, wanted: list[int]) -> dict[int, Hearing]:
        if not wanted:
            return {}
        rows = [metadata[index] for index in wanted]
        problems = [Problem(row["premise"], row["hypothesis"], self.lexicons(row)) for row in rows]
        sentences = rows[0].get("marker") or SentenceMarker()
        found = derive(problems, self.planner, sentences)
        hearings = [Hearing(tried[0]) for tried in found]
        if self.judge:
            lexicons = [problem.lexicons for problem in problems]
            hearings = Hearer(self.judge, self.planner, sentences).hear(found, lexicons)
        return dict(zip(wanted, hearings, strict=True))

    def lexicons(self, row: Mapping[str, Any]) -> list[TermLexicon]:
        """A row may bring a lexicon, several, or the entries of one. They win over the stored."""
        own = row.get("lexicon") or ()
        if isinstance(own, TermLexicon):
            own = [own]
        elif own and not isinstance(own[0], TermLexicon):
            own = [TermLexicon(own)]
        return [*own, self.lexicon.terms]
