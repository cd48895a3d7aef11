"""The trained prover puts the scorer's questions to its judge."""

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.models.hearing import Hearer
from nnl_allennlp.models.verdict_features import verdict_features
from nnl_allennlp.modules.verdict_scorer import VERDICT_FEATURES
from nnl_allennlp.proving.judge import Verdict
from nnl_allennlp.proving.planning.planner import Planner
from nnl_allennlp.proving.planning.search import Problem, derive
from nnl_allennlp.scoring.deciding import TOO_LONG

REWORDED = "The shop is packed with customers.", "Nobody came to the shop."
DOWNWARD = "Ann fed no wug.", "Ann fed no blicket."


class Unsure:
    def __init__(self, window=100):
        self.asked, self.window = [], window

    def fits(self, premise, hypothesis):
        return len(premise + hypothesis) <= self.window

    def judge(self, pairs):
        self.asked += pairs
        return [Verdict(0.2, 0.1, 0.7)] * len(pairs)


def hear(pair, search_orders=True, window=100):
    judge, planner, marker = Unsure(window), Planner(search_orders), SentenceMarker()
    found = derive([Problem(*marker.mark(pair))], planner, marker)
    return Hearer(judge, planner, marker).hear(found, [()])[0], judge.asked


def asked_by_the_scorer(pair):
    judge = Unsure()
    Reasoner(judge=judge).prove(*pair)
    return judge.asked


def test_a_reworded_pair_is_asked_about_whole():
    hearing, asked = hear(REWORDED)
    assert asked == asked_by_the_scorer(REWORDED) == [REWORDED]
    [heard] = hearing.heard.values()
    hashed = verdict_features(heard, 32)[VERDICT_FEATURES:]
    assert sum(hashed) == pytest.approx(sum(heard.features.values()))
    assert heard.features["judged neutral"] == 0.7


def test_an_edit_under_a_negation_is_asked_about_alone_and_both_ways():
    hearing, asked = hear(DOWNWARD)
    [question] = asked_by_the_scorer(DOWNWARD)
    assert asked == [question, question[::-1]] and hearing.wide is None


def test_from_left_to_right_only_small_edits_are_asked_about():
    hearing, asked = hear(("Ann fed a wug.", "Ann fed a blicket."), search_orders=False)
    assert len(asked) == 2 and "Ann" not in asked[0][0] and hearing.wide is None


@pytest.mark.parametrize(
    "pair",
    [
        ("No animals sleep.", "No cats sleep."),
        ("The fox chased the rabbit.", "The rabbit chased the fox."),
    ],
)
def test_what_the_rules_know_is_not_asked(pair):
    assert hear(pair)[1] == []


def test_a_pair_beyond_the_judges_window_gets_a_warning():
    hearing, asked = hear(REWORDED, window=10)
    assert (asked, hearing.warnings) == ([], (TOO_LONG,))


@pytest.mark.parametrize(
    "premise, hypothesis, is_apart",
    [
        (*REWORDED, False),
        ("A man is slicing a tomato.", "A man is singing in a choir.", True),
        ("Prices rose sharply.", "The kitten sleeps on the sofa.", True),
    ],
)
def test_the_network_is_told_of_sentences_about_different_things(premise, hypothesis, is_apart):
    [heard] = hear((premise, hypothesis))[0].heard.values()
    assert verdict_features(heard, 0)[-1] == is_apart
