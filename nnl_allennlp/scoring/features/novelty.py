"""What the claim has that its passage lacks, and what even the whole source lacks."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from math import log1p

import numpy as np

from nnl_allennlp.language.parsing.clauses import roots
from nnl_allennlp.language.parsing.parser import DEFAULT_PIPELINE, load_pipeline
from nnl_allennlp.proving.rules.quantity_counterparts import FAINT
from nnl_allennlp.proving.rules.quantity_matching import Outcome
from nnl_allennlp.scoring.features.comparison import Comparison, Words, amount, share

_PARTS_OF_SPEECH = {"nouns": ("NN", "NNS"), "verbs": ("VB",), "modifiers": ("JJ", "RB")}
_BORNE_OUT = {Outcome.SAME, Outcome.ENTAILED}


def new_words(pair: Comparison) -> dict[str, float]:
    claim, passage = pair.claim, pair.passage
    kinds = {"new": pair.new, "missing": pair.missing, "unexplained": pair.unexplained}
    features = {
        "claim length": log1p(len(claim.content)) - 2,
        "passage length": log1p(len(passage.content)) - 3,
        "share of the passage used": share(
            sum(passage.stems[token] in claim.stems for token in passage.content),
            len(passage.content),
        ),
        "longest missing run": amount(_longest_run(claim.content, pair.missing)),
        "opposites": amount(len(pair.opposites)),
    }
    for kind, tokens in kinds.items():
        features[f"{kind} words"] = amount(len(tokens))
        features[f"share of {kind} words"] = share(len(tokens), len(claim.content))
    features["many missing words"] = min(len(pair.missing) / 10, 2)
    for kind in ("new", "missing"):
        features[f"{kind} names"] = amount(sum(map(claim.is_name, kinds[kind])))
        features[f"{kind} figures"] = amount(sum(map(claim.is_figure, kinds[kind])))
    tags = [claim.syntax.tags[token] for token in pair.unexplained if not claim.is_name(token)]
    for name, prefixes in _PARTS_OF_SPEECH.items():
        features[f"unexplained {name}"] = amount(sum(tag.startswith(prefixes) for tag in tags))
    return features


def spread(pair: Comparison) -> dict[str, float]:
    """How much of the claim one sentence holds, and which of its clauses is borne out least."""
    claim, passage = pair.claim, pair.passage
    claimed = {claim.stems[token] for token in claim.content}
    held = [
        claimed.intersection(passage.stems[token] for token in passage.syntax.subtree(root))
        for root in roots(passage.syntax)
    ]
    most, in_all = max(map(len, held), default=0), len(set().union(*held))
    phrases = [
        own
        for token in claim.content
        if len(own := claim.syntax.subtree(token).intersection(claim.content)) > 1
    ]
    new_phrases = [len(own) for own in phrases if own <= set(pair.missing)]
    listed = [token for token in pair.missing if claim.syntax.deps[token] == "conj"]
    return {
        "share in one sentence": share(most, len(claimed)),
        "words from other sentences": amount(in_all - most),
        "largest missing phrase": amount(max(new_phrases, default=0)),
        "missing members of a list": amount(len(listed)),
        "missing main verb": float(roots(claim.syntax)[0] in pair.unexplained),
        "rarity of the missing words": amount(sum(_rarity(claim, t) for t in pair.unexplained)),
    }


def _rarity(words: Words, token: int) -> float:
    """From 0 for a common word to 1, by its vector's row, since those are in order of frequency."""
    vectors = load_pipeline(DEFAULT_PIPELINE).vocab.vectors
    row = vectors.find(key=words.syntax.forms[token])
    return (row / len(vectors)) ** 0.5 if row >= 0 else 1.0


def distances(pair: Comparison) -> dict[str, float]:
    """How far the new words lie from the passage's nearest, by their word vectors."""
    ours, theirs = _vectors(pair.passage, pair.passage.content), _vectors(pair.claim, pair.new)
    if not (len(ours) and len(theirs)):
        return {}
    gaps = 1 - (theirs @ ours.T).max(axis=1)
    return {
        "farthest new word": float(gaps.max()),
        "mean distance of the words": float(gaps.sum()) / len(pair.claim.content),
        "total distance of the words": amount(float(gaps.sum())),
    }


def quantities(pair: Comparison) -> dict[str, float]:
    """What the rules make of the claim's amounts and dates, at which a judge is weak."""
    matches = [
        m
        for m in pair.quantities
        if m.outcome is Outcome.SAME or m.closeness >= FAINT or not m.may_be_worked_out
    ]
    features = {}
    for outcome in Outcome:
        own = [match for match in matches if match.outcome is outcome]
        features[f"{outcome.value} quantity"] = float(bool(own))
        if outcome in (Outcome.ENTAILED, Outcome.CONFLICTING):
            closeness = max((match.closeness for match in own), default=0)
            features[f"closeness of the {outcome.value} quantity"] = min(closeness / 2, 1.5)
    bounds = {match.outcome for match in matches if match.claimed.quantity.is_bounded}
    outcomes = {match.outcome for match in matches}
    features["every bound holds"] = float(bool(bounds) and outcomes <= _BORNE_OUT)
    features["a bound fails"] = float(Outcome.CONFLICTING in bounds)
    return features


def _longest_run(tokens: Sequence[int], chosen: Sequence[int]) -> int:
    runs = groupby(tokens, set(chosen).__contains__)
    return max((len(list(run)) for is_chosen, run in runs if is_chosen), default=0)


def _vectors(words: Words, tokens: Sequence[int]) -> np.ndarray:
    """(words, size), each of length 1. A word that has no vector is left out."""
    vectors = load_pipeline(DEFAULT_PIPELINE).vocab.vectors
    rows = (vectors.find(key=words.syntax.forms[token]) for token in tokens)
    found = np.asarray(vectors.data[[row for row in rows if row >= 0]])
    return found / np.linalg.norm(found, axis=1, keepdims=True).clip(1e-6)
