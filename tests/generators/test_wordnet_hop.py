from collections import Counter

import pytest

from nnl_allennlp.files.pairs import Pair
from nnl_allennlp.generators.wordnet_hop import add_wordnet_hop
from nnl_allennlp.generators.wordnet_nouns import NounSubstitutes
from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.logic.relations import Relation


@pytest.fixture(scope="module")
def nouns():
    return NounSubstitutes(open_wordnet())


def variants(*pair):
    found = list(add_wordnet_hop([Pair(*pair, id="7")], per_pair=50))
    assert [problem for variant in found for problem in check_prediction(variant)] == []
    return found


def labels_by_hop(found):
    return {
        (step["relation"], variant["label"])
        for variant in found
        for step in variant["proof"]
        if step["source"] == "wordnet"
    }


def test_under_no_a_hyponym_keeps_the_entailment():
    found = variants("No dogs barked.", "No dogs barked loudly.", "entailment")
    assert labels_by_hop(found) == {
        ("reverse_entailment", "entailment"),
        ("forward_entailment", "neutral"),
        ("alternation", "neutral"),
    }
    assert {(v["monotonicity"], v["original_id"]) for v in found} == {("downward", "7")}
    assert all(v["premise"].endswith("s barked.") for v in found)


def test_hops_join_from_left_to_right():
    after = variants("The tall doctor saw a dog.", "The doctor saw a dog.", "entailment")
    assert ("alternation", "contradiction") in labels_by_hop(after)
    before = variants("A dog saw the tall doctor.", "A dog saw the doctor.", "entailment")
    assert ("alternation", "neutral") in labels_by_hop(before)


def test_articles_agree_and_the_modified_noun_is_left_alone():
    found = variants("An old doctor ate an apple", "A doctor ate an apple.", "entailment")
    assert all("doctor" in v["premise"] and "doctor" in v["hypothesis"] for v in found)
    endings = {" ".join(v["hypothesis_tokens"][3:5]) for v in found}
    assert "an apple" in endings and any(ending.startswith("a ") for ending in endings)
    assert all((ending[:3] == "an ") == (ending.split()[1][0] in "aeiou") for ending in endings)


def test_unusable_pairs_are_counted_by_reason():
    pairs = {
        "that are not one phrase apart": Pair("No dogs bark.", "No cats bark.", "neutral"),
        "whose label the logic does not give": Pair("A dog ran.", "A dog ran fast.", "entailment"),
        "whose edit changes an operator": Pair("A dog is wet.", "A dog is not wet.", "neutral"),
        "with no noun to replace": Pair("She sang loudly.", "She sang.", "entailment"),
        "with no label": Pair("A dog ran fast.", "A dog ran."),
        "over 5000 characters": Pair("dog " * 2000, "A dog ran.", "neutral"),
    }
    skipped = Counter()
    assert list(add_wordnet_hop(pairs.values(), skipped=skipped)) == []
    assert skipped == dict.fromkeys(pairs, 1)


def test_substitutes_keep_to_the_usual_sense(nouns):
    dog = nouns.of("dog")
    assert "animal" in dog[Relation.FORWARD_ENTAILMENT]
    assert "terrier" in dog[Relation.REVERSE_ENTAILMENT]
    assert "wolf" in dog[Relation.ALTERNATION] and "stray" not in dog[Relation.ALTERNATION]
    assert Relation.ALTERNATION not in nouns.of("teacher")
    assert nouns.of("idea") == nouns.of("qzxv") == {}


def test_kinds_of_person_are_occupations_and_relatives(nouns):
    kinds = set(nouns.of("people")[Relation.REVERSE_ENTAILMENT])
    assert {"lawyer", "aunt"} <= kinds and not kinds & {"fool", "idiot", "savage"}


def test_plurals(nouns):
    singulars = ["wolf", "fireman", "human", "puppy", "fox", "person"]
    assert " ".join(map(nouns.plural, singulars)) == "wolves firemen humans puppies foxes people"
