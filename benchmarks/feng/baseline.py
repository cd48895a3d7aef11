"""Table 5's baseline, which learns nothing and looks at no word's meaning or polarity."""

from collections.abc import Sequence
from typing import Any

from nnl_allennlp.logic.relations import LABELS, Relation

_STATE_AFTER_NEW_WORDS = (Relation.EQUIVALENCE, Relation.REVERSE_ENTAILMENT, Relation.INDEPENDENCE)


def counted_states(premise: Sequence[str], hypothesis: Sequence[str]) -> list[Relation]:
    """The state after each token: reverse entailment from the first word that the premise lacks,
    and independence from the second.

    "No cat naps" and "No big dog naps" give =, >, #, #.
    """
    known = {word.lower() for word in premise}
    states, new_words = [], 0
    for word in hypothesis:
        new_words += word.lower() not in known
        states.append(_STATE_AFTER_NEW_WORDS[min(new_words, 2)])
    return states


def score_baseline(path: str) -> dict[str, float]:
    """The metrics of `counted_states` on a 2-hop file, read as `nnl_paper` reads it."""
    import nnl_allennlp.plugin  # noqa: F401, I001
    import torch

    from nnl_allennlp.dataset_readers.pairs import PairsReader
    from nnl_allennlp.metrics.pair_metrics import PairMetrics

    metrics = PairMetrics()
    instance: Any
    for instance in PairsReader(two_hop_full_stops=False).read(path):
        row = instance["metadata"]
        states = counted_states(row["premise"].words, row["hypothesis"].words)
        proof = [
            {"hypothesis_span": (token, token + 1), "state": state.key}
            for token, state in enumerate(states)
        ]
        answer = torch.tensor([[float(label == states[-1].label) for label in LABELS]])
        metrics(answer, torch.tensor([instance["label"].label]), None, [row], [proof])
    return metrics.get_metrics(reset=True)
