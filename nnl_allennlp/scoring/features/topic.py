"""Whether two texts speak of one thing, without which they cannot clash, and in what manner."""

from __future__ import annotations

from nnl_allennlp.language.parsing.clauses import (
    determiners_of,
    mood_of,
    own_subject,
    roots,
    tense_of,
)
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.proving.guessing.kinship import related_tokens
from nnl_allennlp.scoring.features.comparison import Comparison, Words, amount

_OPERATORS = ("negation", "modal", "focus", "superlative", "comparison", "conjunction", "attitude")
_INDEFINITE = ("a", "an", "some", "several")


def topic(pair: Comparison) -> dict[str, float]:
    """A judge takes unrelated sentences for a contradiction, as captions of two scenes would be."""
    passage, claim = pair.passage, pair.claim
    ours, theirs = _subject(passage), _subject(claim)
    features = {
        "no shared word": float(len(pair.new) == len(claim.content)),
        "no related word": float(not related_tokens(passage.marked, claim.marked)),
        "shared words": amount(len(claim.content) - len(pair.new)),
        "shared pronoun": float(bool(_pronouns(passage) & _pronouns(claim))),
        "passage names no subject": float(ours is None),
        "claim names no subject": float(theirs is None),
    }
    if theirs is not None:
        is_new = theirs in pair.new
        features["new subject"] = float(is_new)
        features["new name as subject"] = float(is_new and claim.is_name(theirs))
        features["share of new words in the predicate"] = _new_outside(pair, theirs)
    if ours is not None and theirs is not None:
        is_other = theirs in pair.new and passage.stems[ours] not in claim.stems
        features["other subject"] = float(is_other)
        features["other name"] = float(is_other and passage.is_name(ours) and claim.is_name(theirs))
        features["indefinite subjects"] = float(
            _is_indefinite(passage, ours) and _is_indefinite(claim, theirs)
        )
    return features


def manner(pair: Comparison) -> dict[str, float]:
    """The operators that either text has, and the claim's tense and mood."""
    ours, theirs = ({m.kind for m in side.marked.mentions} for side in (pair.passage, pair.claim))
    syntax = pair.claim.syntax
    tense = tense_of(syntax, roots(syntax)[0])
    features = {
        "claim in the past": float(tense == "past"),
        "claim without tense": float(not tense),
        "claim is a command": float(mood_of(syntax) == "command"),
        "speaker in the claim": float(bool(_pronouns(pair.claim) & {"i", "we", "you"})),
        "names in the claim": amount(sum(map(pair.claim.is_name, pair.claim.content))),
    }
    for kind in _OPERATORS:
        features[f"{kind} in the claim alone"] = float(kind in theirs - ours)
        features[f"{kind} in the passage alone"] = float(kind in ours - theirs)
    new = set(pair.claim.keys) - set(pair.passage.keys)
    features["new universal"] = float(not new.isdisjoint(word_class("wide quantifier")))
    return features


def _subject(words: Words) -> int | None:
    """The noun that is the subject of the first main clause."""
    noun = own_subject(words.syntax, roots(words.syntax)[0])
    return noun if noun is not None and words.syntax.tags[noun].startswith("NN") else None


def _is_indefinite(words: Words, noun: int) -> bool:
    return not determiners_of(words.syntax, noun).isdisjoint(_INDEFINITE)


def _pronouns(words: Words) -> set[str]:
    syntax = words.syntax
    return {syntax.lemmas[token] for token in words.tokens if syntax.tags[token].startswith("PRP")}


def _new_outside(pair: Comparison, subject: int) -> float:
    predicate = set(pair.claim.content) - pair.claim.syntax.subtree(subject)
    return len(predicate.intersection(pair.new)) / max(len(predicate), 1)
