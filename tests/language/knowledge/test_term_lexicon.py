import pytest

from nnl_allennlp.errors import InputError
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon, as_term

LEXICON = TermLexicon(
    [
        ["Zorvex", "=", "zorvastatin"],
        ["zorvastatin", "<", "statin"],
        ["statin", "<", "drug"],
        ["drug", "|", "medical device"],
        ["X-7 stent", "<", "medical device"],
    ]
)


@pytest.mark.parametrize(
    "left, symbol, right",
    [
        ("statin", ">", "zorvastatin"),
        ("zorvex", "<", "drug"),
        ("drug", ">", "ZORVEX"),
        ("zorvex", "|", "x - 7 stent"),
    ],
)
def test_converses_and_chains_follow(left, symbol, right):
    assert LEXICON.relation(as_term(left), as_term(right)).ascii == symbol


def test_it_is_silent_on_other_terms():
    assert LEXICON.relation(as_term("statin"), as_term("pill")) is None


def test_entries_that_disagree_are_refused():
    with pytest.raises(InputError, match="'drug' to 'statin' by both reverse_entailment and forw"):
        TermLexicon([["statin", "<", "drug"], ["drug", "<", "statin"]])


CAPITALS = TermLexicon(
    [
        ["ALL", "<", "leukemia"],
        ["all", "=", "every"],
        ["NSAID", "<", "drug"],
        ["AIDS", "<", "illness"],
        ["WHO staff", "<", "official"],
        ["vitamin C", "<", "nutrient"],
    ]
)


@pytest.mark.parametrize(
    "written, kind",
    [
        ("ALL", "leukemia"),
        ("all", "every"),
        ("All", "every"),
        ("NSAIDs", "drug"),
        ("nsaid", None),
        ("AIDS", "illness"),
        ("aids", None),
        ("AID", None),
        ("WHO Staff", "official"),
        ("WHO STAFF", "official"),
        ("who staff", None),
        ("VITAMIN c", "nutrient"),
    ],
)
def test_capitals_match_only_capitals(written, kind):
    term = as_term(written)
    assert [above for above, _ in CAPITALS.above(term)][1:] == ([(kind,)] if kind else [])
    assert (term in CAPITALS) == bool(kind)
    assert (CAPITALS.relation(term, ("leukemia",)) is not None) == (written == "ALL")


def test_a_term_may_start_with_any_spelling_of_its_first_word():
    lexicon = TermLexicon([("NSAID", "<", "anti-inflammatory drug")])
    assert all(map(lexicon.may_start_with, ["nsaids", "NSAID", "Anti", "anti-inflammatory", "&"]))
    assert not any(map(lexicon.may_start_with, ["drug", "inflammatory", "ant"]))
