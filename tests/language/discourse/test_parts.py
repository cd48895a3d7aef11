import pytest

from nnl_allennlp.language.discourse.parts import split_claim


@pytest.mark.parametrize(
    "claim, parts, is_sure",
    [
        ("Ann sang and Bob danced.", "Ann sang.|Bob danced.", True),
        ("Ann sang; Bob danced.", "Ann sang.|Bob danced.", True),
        ("Ann bought a car but sold a bike.", "Ann bought a car.|Ann sold a bike.", True),
        (
            "The drug was tested in adults and approved by the board.",
            "The drug was tested in adults.|The drug was approved by the board.",
            True,
        ),
        ("Ann, who sings, left.", "Ann left.|Ann sings.", True),
        ("The box is red and heavy.", "The box is red.|The box is heavy.", True),
        ("Ann, a singer, left early.", "Ann left early.|Ann is a singer.", False),
        ("Sales rose, while profits fell.", "Sales rose.|Profits fell.", False),
        (
            "In May, sales rose and profits fell.",
            "In May, sales rose.|In May, profits fell.",
            False,
        ),
        ("Ann mixed the flour and the milk.", "Ann mixed the flour.|Ann mixed the milk.", False),
        ("Dogs barked at Ann and chased Bob.", "Dogs barked at Ann.|Dogs chased Bob.", False),
    ],
)
def test_parts(marker, claim, parts, is_sure):
    split = split_claim(marker.mark([claim])[0])
    assert (list(split.parts), not split.doubts) == (parts.split("|"), is_sure)


@pytest.mark.parametrize(
    "claim",
    [
        "A man sang and danced.",
        "Two men sang and danced.",
        "Nobody sang and danced.",
        "Only Ann sang and danced.",
        "Ann did not sing and dance.",
        "Ann rarely sings and dances.",
        "Ann never drinks and drives.",
        "The flag is not red and blue.",
        "Ann sang or Bob danced.",
        "Ann bought and sold cars.",
        "Ann sang and Bob did too.",
        "Ann said that Bob sang and Sue danced.",
        "It is false that Ann sang and Bob danced.",
        "If it rains, Ann stays and Bob leaves.",
        "Did Ann sing and dance?",
        "The men who sing left.",
    ],
)
def test_a_claim_that_is_no_plain_conjunction_is_never_split_for_sure(marker, claim):
    split = split_claim(marker.mark([claim])[0])
    assert split is None or split.doubts
