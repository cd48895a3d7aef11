"""The prover of pairs: rules first, and a judge for what they leave open."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.logic.writing import write_answer
from nnl_allennlp.proving.concluding import conclude
from nnl_allennlp.proving.judge import PairJudge
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.planner import Planner
from nnl_allennlp.proving.planning.search import Problem, derive
from nnl_allennlp.scoring.asking.dialogue import hold
from nnl_allennlp.scoring.asking.ladder import settle


class PairProver:
    """Takes texts that are clean and within the marker's limits, and answers them in one batch."""

    def __init__(self, sentences: SentenceMarker, judge: PairJudge | None = None) -> None:
        open_wordnet()  # if it is missing, say so now and not once a pair
        self.sentences = sentences
        self.judge = judge
        self._planner = Planner()

    def prove(
        self, pairs: Sequence[tuple[str, str]], lexicons: Sequence[TermLexicon] = ()
    ) -> list[dict[str, Any]]:
        if self.judge is None:
            return self.prove_by_rules(pairs, lexicons)
        found = self._derive(pairs, lexicons)
        dialogues = [settle(tried, self._planner, lexicons) for tried in found]
        return [ruling.answer() for ruling in hold(dialogues, self.judge, self.sentences)]

    def prove_by_rules(
        self, pairs: Sequence[tuple[str, str]], lexicons: Sequence[TermLexicon] = ()
    ) -> list[dict[str, Any]]:
        """The answers without the judge, which take a small part of its time."""
        return [write_answer(conclude(tried[0])) for tried in self._derive(pairs, lexicons)]

    def _derive(
        self, pairs: Sequence[tuple[str, str]], lexicons: Sequence[TermLexicon]
    ) -> list[list[Derivation]]:
        marked = iter(self.sentences.mark([text for pair in pairs for text in pair]))
        problems = [Problem(next(marked), next(marked), lexicons) for _ in pairs]
        return derive(problems, self._planner, self.sentences)
