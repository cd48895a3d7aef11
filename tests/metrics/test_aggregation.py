from itertools import accumulate

import pytest
import spacy

from nnl_allennlp.dataset_readers.gold_positions import on_our_tokens
from nnl_allennlp.logic.gold_step import GoldStep
from nnl_allennlp.logic.relations import Relation, join
from nnl_allennlp.metrics.aggregation import count_aggregations, score_pair


def step(start, end, symbol):
    return {"hypothesis_span": [start, end], "state": Relation.parse(symbol).key}


def token_proof(states):
    return [step(index, index + 1, symbol) for index, symbol in enumerate(states)]


def gold(*edits):
    """From each edit's positions and projected relation."""
    relations = [Relation.parse(symbol) for _, symbol in edits]
    return [
        GoldStep(edit[0], state.key, relation.key)
        for edit, state, relation in zip(edits, accumulate(relations, join), relations, strict=True)
    ]


TWO_CHANGES = gold(((1,), "<"), ((3, 4), "#"))
ONE_CHANGE = gold(((1,), "<"), ((3, 4), "<"))


@pytest.mark.parametrize(
    "states, steps, expected",  # expected: correct, predicted, gold
    [
        ("=<<##", TWO_CHANGES, (2, 2, 2)),
        ("=<<<#", TWO_CHANGES, (2, 2, 2)),  # any of the edit's positions
        ("=====", TWO_CHANGES, (0, 0, 2)),  # staying at equivalence is no aggregation
        ("<<<##", TWO_CHANGES, (1, 2, 2)),  # too early
        ("=>>##", TWO_CHANGES, (1, 2, 2)),  # the wrong state
        ("=<###", TWO_CHANGES, (1, 2, 2)),  # holding the gold state is not reaching it
        ("=<<<<", ONE_CHANGE, (1, 1, 1)),  # the second edit changes nothing
        ("===<<", ONE_CHANGE, (1, 1, 1)),
        ("=<|<<", ONE_CHANGE, (1, 3, 1)),  # credited once
    ],
)
def test_a_step_per_token(states, steps, expected):
    assert count_aggregations(token_proof(states), steps) == expected


@pytest.mark.parametrize(
    "second, correct",
    [
        (step(2, 4, "#"), 2),  # a phrase that overlaps the edit
        (step(2, 3, "#"), 1),  # spans are half-open
        (step(3, 3, "#"), 2),  # a deletion counts after its gap
        (step(5, 5, "#"), 2),  # and before it
        (step(2, 2, "#"), 1),
        (step(6, 6, "#"), 1),
    ],
)
def test_a_step_per_edit(second, correct):
    proof = [step(0, 1, "="), step(1, 2, "<"), second]
    assert count_aggregations(proof, TWO_CHANGES) == (correct, 2, 2)


def test_edits_listed_out_of_hypothesis_order_keep_their_listed_states():
    steps = gold(((3,), "<"), ((1,), "#"))
    assert count_aggregations([step(3, 4, "<"), step(1, 2, "#")], steps) == (2, 2, 2)
    assert count_aggregations(token_proof("=>>#"), steps) == (0, 2, 2)


@pytest.mark.parametrize(
    "words, states, positions",
    [
        ("bakers don't own sea-going boats", "====<", (4,)),
        ("bakers do n ' t own sea - going bo ats", "=" * 10 + "<", (9, 10)),
    ],
)
def test_a_tokenisation_that_differs_from_the_file_s(words, states, positions):
    text = "bakers don't own sea-going boats"
    assert spacy.blank("en")(text)[7].text == "boats"
    steps = gold(((7,), "<"))
    moved = on_our_tokens(steps, text, words.split())
    assert moved[0].positions == positions
    assert count_aggregations(token_proof(states), moved) == (1, 1, 1)
    assert count_aggregations(token_proof(states), steps) == (0, 1, 1)


@pytest.mark.parametrize(
    "states, steps, precision, recall",
    [
        ("=<<##", TWO_CHANGES, 1, 1),
        ("=====", TWO_CHANGES, 0, 0),  # no change of state
        ("=<###", TWO_CHANGES, 0.5, 1),  # holding the gold state counts for recall alone
        ("=>>##", TWO_CHANGES, 0.5, 0.5),
        ("===<<", ONE_CHANGE, 1, 0.5),  # each edit counts, whether or not it changes the state
        ("=>>||", gold(((1,), ">"), ((3,), "|")), 1, 1),  # though these two join to independence
        ("=>>##", gold(((1,), ">"), ((3,), "|")), 0.5, 0.5),
    ],
)
def test_one_pair_as_the_authors_score_it(states, steps, precision, recall):
    assert score_pair(token_proof(states), steps) == (precision, recall)
