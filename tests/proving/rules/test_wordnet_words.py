"""Licences hold for words that are drawn from WordNet by their definitions, not from our tables."""

import re
from functools import cache
from random import Random

import pytest

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.logic.writing import write_answer
from nnl_allennlp.proving.pairs import PairProver

DRAWN = 120
KEEPS_AWAY = re.compile(
    r"^(prevent(?! from being)|avoid|forbid|prohibit|hinder|refrain|abstain|do without|ward off"
    r"|shun|exclude|evade|escape|ban|omit|lack|pretend|abolish|fail to (do|attend|notice|get))\b"
    r"|^(keep|stay|ward|protect) (\w+ )?(from|away|off|out|clear)\b"
)
UNREAL = re.compile(
    r"\b(not (genuine|real|actual|authentic|existing)|in name only|existing in possibility)\b"
    r"|^(imitating|counterfeit|feigned|pretended|fictitious|imaginary|supposed|illusory|spurious)\b"
    r"|\b(an imitation|(only|solely) in (the )?(imagination|mind|theory)|no longer in"
    r"|intended to deceive|hypothetical|appearing as such|not yet (realized|existing))\b"
)
HANDLES = re.compile(r"^(cut|hit|strike|rub|fasten|cover|clean|press|wash|attach|wrap|coat)\b")
COLOUR = re.compile(r"^of (a|the) colou?r\b|^of a .* colou?r$|^of something having the color")


@cache
def definitions(part_of_speech):
    """Of each single word, in its commonest sense."""
    wordnet = open_wordnet()
    words = sorted(word for word in wordnet.all_lemma_names(part_of_speech) if word.isalpha())
    return {word: wordnet.synsets(word, part_of_speech)[0].definition() for word in words}


def drawn(part_of_speech, meaning):
    words = [word for word, text in definitions(part_of_speech).items() if meaning.search(text)]
    assert len(words) > 20
    return Random(0).sample(words, min(DRAWN, len(words)))


@pytest.fixture(scope="module")
def proved():
    """Finds the words with which a sentence is proved to hold without its bracketed phrase."""
    rules = PairProver(SentenceMarker())

    def find(words, sentence):
        texts = [sentence.replace("_", word) for word in words]
        found = rules.prove([(re.sub(r"[][]", "", t), re.sub(r" \[.*\]", "", t)) for t in texts])
        assert [problem for each in found for problem in check_prediction(write_answer(each))] == []
        return [
            word
            for word, each in zip(words, found, strict=True)
            if each.is_proved and each.label == "entailment"
        ]

    return find


@pytest.mark.parametrize(
    "sentence", ["The vaccine did _ a [mild] infection.", "The farmer did _ [large] birds."]
)
def test_no_verb_of_keeping_away_lets_its_object_widen(proved, sentence):
    assert proved(drawn("v", KEEPS_AWAY), sentence) == []


@pytest.mark.parametrize(
    "sentence", ["The dealer sold some [_] diamonds.", "The clerk reported some [_] errors."]
)
def test_no_adjective_of_the_unreal_is_dropped(proved, sentence):
    assert proved(drawn("a", UNREAL), sentence) == []


def test_most_verbs_of_handling_let_their_object_widen(proved):
    verbs = drawn("v", HANDLES)
    assert len(proved(verbs, "The roofer did _ a [rotten] beam.")) > 0.7 * len(verbs)


def test_most_colours_are_dropped(proved):
    colours = drawn("a", COLOUR)
    assert len(proved(colours, "The dealer sold some [_] cars.")) > 0.7 * len(colours)
