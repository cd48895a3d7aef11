import pytest
import spacy

from nnl_allennlp.dataset_readers.gold_positions import on_our_tokens
from nnl_allennlp.files.two_hop import GoldStep
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.metrics.aggregation import count_aggregations


def step(start, end, symbol):
    return {"hypothesis_span": [start, end], "state": Relation.parse(symbol).key}


def token_proof(states):
    return [step(index, index + 1, symbol) for index, symbol in enumerate(states)]


def gold(*edits):
    return [GoldStep(positions, Relation.parse(symbol).key) for positions, symbol in edits]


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
