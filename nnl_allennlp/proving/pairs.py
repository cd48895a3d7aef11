"""Proves a hypothesis from one sentence, by the rules alone."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.logic.conclusion import Conclusion
from nnl_allennlp.proving.concluding import conclude
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.planner import Planner
from nnl_allennlp.proving.planning.search import Problem, derive


class PairProver:
    """Takes texts that are clean and within the marker's limits, and answers them in one batch."""

    def __init__(self, marker: SentenceMarker) -> None:
        open_wordnet()  # if it is missing, say so now and not once a pair
        self.marker = marker
        self._planner = Planner()

    def prove(
        self, pairs: Sequence[tuple[str, str]], lexicons: Sequence[TermLexicon] = ()
    ) -> list[Conclusion]:
        return [conclude(tried[0]) for tried in self.derive(pairs, lexicons)]

    def derive(
        self, pairs: Sequence[tuple[str, str]], lexicons: Sequence[TermLexicon] = ()
    ) -> list[list[Derivation]]:
        """For each pair, the derivations that were tried, best first."""
        marked = iter(self.marker.mark([text for pair in pairs for text in pair]))
        problems = [Problem(next(marked), next(marked), lexicons) for _ in pairs]
        return derive(problems, self._planner, self.marker)
