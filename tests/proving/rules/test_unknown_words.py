import pytest

from nnl_allennlp import Reasoner


@pytest.mark.parametrize(
    "premise, hypothesis",
    [
        ("The drug is niet safe.", "The drug is safe."),
        ("The drug isnÕt safe.", "The drug is safe."),
        ("The library doesn?t lend laptops.", "The library lends laptops."),
        ("Ann didnÕt see a black dog.", "Ann didnÕt see a dog."),
        ("Der Hund schläft nicht.", "Der Hund schläft."),
    ],
)
def test_no_edit_is_made_in_a_sentence_that_cannot_be_read(premise, hypothesis):
    assert Reasoner(judge=None).prove(premise, hypothesis)["label"] == "neutral"
