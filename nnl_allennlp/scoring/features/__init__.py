"""The numbers by which a case is scored. Most lie between 0 and 1, and one that is 0 is left out.

A name with a colon, such as "doubt on entailment: idiom", is one of an open set.
"""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.proving.judge import Verdict
from nnl_allennlp.scoring.case import Case
from nnl_allennlp.scoring.features import arrangement, figures, novelty, steps, topic, verdicts
from nnl_allennlp.scoring.features.comparison import Comparison, amount
from nnl_allennlp.scoring.questions import Inquiry

_OF_THE_WORDS = (
    novelty.new_words,
    novelty.spread,
    novelty.distances,
    novelty.quantities,
    arrangement.copying,
    arrangement.roles,
    arrangement.order,
    topic.topic,
    topic.manner,
)


def features_of(
    case: Case,
    words: Comparison,
    inquiry: Inquiry,
    heard: Sequence[Verdict],
    on_core: Sequence[Verdict],
) -> dict[str, float]:
    """Under a downward operator new words are no fault, so there the words are not compared."""
    features = {"bias": 1.0, **steps.attempts(case), **steps.edits(case), **figures.figures(case)}
    features |= steps.phrases(case)
    if inquiry.is_for_polarity:
        features |= {"turns on polarity": 1.0, **verdicts.on_edits(inquiry, heard)}
    else:
        features["further evidence"] = amount(max(len(case.evidence) - 1, 0))
        for measure in _OF_THE_WORDS:
            features |= measure(words)
        if heard:
            features |= verdicts.on_the_whole(heard[0]) | verdicts.on_the_core(
                (on_core or heard)[0]
            )
    return {name: value for name, value in features.items() if value}


def is_of_an_open_set(name: str) -> bool:
    """Such a feature is rare, so it has only linear weights."""
    return ":" in name
