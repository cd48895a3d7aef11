"""What a judge said of an edit, as the numbers that the prover's network reads."""

from __future__ import annotations

from collections.abc import Mapping
from math import log
from zlib import crc32

from nnl_allennlp.logic.relations import RELATIONS, Relation
from nnl_allennlp.models.hearing import Heard
from nnl_allennlp.modules.verdict_scorer import VERDICT_FEATURES

_LEAST_SHARE = 1e-4  # no verdict rules a relation out altogether


def verdict_features(heard: Heard | None, slots: int) -> list[float]:
    """`VERDICT_FEATURES` numbers, and then the scorer's features, hashed into `slots` more."""
    if heard is None:
        return [0.0] * (VERDICT_FEATURES + slots)
    logs, blank = _log_shares(heard), [0.0] * len(RELATIONS)
    if heard.backward:
        return [*logs, *blank, 0.0, 0.0, 0.0, *[0.0] * slots]
    return [*blank, *logs, 1.0, *_distance(heard.features), *_hashed(heard.features, slots)]


def _log_shares(heard: Heard) -> list[float]:
    """Each relation's log probability, less their mean."""
    forward, back = heard.forward, heard.backward.entailment if heard.backward else 0.0
    shares = {
        Relation.EQUIVALENCE: forward.entailment * back,
        Relation.FORWARD_ENTAILMENT: forward.entailment * (1 - back),
        Relation.REVERSE_ENTAILMENT: (1 - forward.entailment) * back,
        Relation.ALTERNATION: forward.contradiction * (1 - back),
        Relation.INDEPENDENCE: forward.neutral * (1 - back),
    }
    logs = [log(shares.get(relation, 0.0) + _LEAST_SHARE) for relation in RELATIONS]
    return [value - sum(logs) / len(logs) for value in logs]


def _distance(features: Mapping[str, float]) -> tuple[bool, bool]:
    """Whether the sentences are only loosely about one thing, and whether they are about two."""
    is_denial = any(f"negation in the {side} alone" in features for side in ("claim", "passage"))
    are_two_scenes = "indefinite subjects" in features and not is_denial
    are_unrelated = "no related word" in features and "shared pronoun" not in features
    are_apart = are_two_scenes or are_unrelated or "other name" in features
    return "no shared word" in features and not are_apart, are_apart


def _hashed(features: Mapping[str, float], slots: int) -> list[float]:
    """Hashed, so that a new feature does not change the shape of old weights."""
    values = [0.0] * slots
    for name, value in features.items() if slots else ():
        values[crc32(name.encode()) % slots] += value
    return values
