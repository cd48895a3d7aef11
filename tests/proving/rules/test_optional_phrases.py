"""Dropping the words in brackets is sure only where the rest must still be true."""

import re

import pytest

from nnl_allennlp import Reasoner

UNSURE = {
    "a bare noun names its kind": [
        "The state abolished [indirect] taxes.",
        "They boycotted [French] wine.",
        "She invented [electric] cars.",
        "The country phased out [leaded] petrol.",
        "We ran out of [white] paint.",
        "The town got rid of [old] buses.",
        "The firm reported a rise in [online] sales.",
        "She has an allergy to [raw] fish.",
        "She is an expert on [medieval] music.",
    ],
    "the noun does not hold": [
        "The park has a [bronze] horse.",
        "He ate a [gingerbread] man.",
        "He drew a [cartoon] mouse.",
        "She wore [faux] fur.",
        "They staged a [failed] coup.",
        "He faced a [perceived] threat.",
        "She met a [retired] judge.",
        "He ate a [hot] dog.",
    ],
    "the phrase is no setting": [
        "He succeeded [to some extent].",
        "He stole the money [in all likelihood].",
        "She won the race [in the film].",
        "She fell [in love].",
        "She burst [into tears].",
        "He ran [into a friend].",
        "They took him [for a spy].",
        "She left on Monday [at the earliest].",
    ],
    "a part is not the whole": [
        "Crime fell [in the capital].",
        "The firm made a profit [in Brazil].",
        "The candidate won [in Texas].",
        "The team finished first [among amateurs].",
    ],
    "the description picks out another thing": [
        "The firm cut its [marketing] budget.",
        "She won the [junior] title.",
        "He is the [local] champion.",
        "Headache was the most common side effect [in women].",
    ],
    "what is averted is no instance": [
        "He escaped a [long] sentence.",
        "The deal headed off a [long] strike.",
        "He fell short of a [clear] majority.",
        "He was acquitted of a [violent] crime.",
    ],
    "the phrase sets terms": [
        "The fee is waived [in July].",
        "The pipes will burst [in a frost].",
        "The plant will die [without water].",
    ],
    "the adverb does not say how": [
        "He [jokingly] resigned.",
        "She [plausibly] wrote the letter.",
        "The tank is [virtually] empty.",
    ],
    "the conjunct is not asserted alone": [
        "He is [anything but] honest.",
        "[One more mistake and] you are fired.",
        "Ann [and Bob] built a house.",
        "She compared cats [and dogs].",
    ],
    "the reason may be what is denied": ["He did not leave [because he was tired]."],
}
SURE = [
    "The children ate [fresh] apples.",
    "Some students read [long] books.",
    "A man in [black] shoes sang.",
    "A [baseball] player threw a ball.",
    "A [police] dog found a bag.",
    "An old man fixed a [wooden] chair.",
    "The firm released a [small] update.",
    "A dog is running [through the grass].",
    "The senator gave a speech [on Tuesday].",
    "Wages rose [in May].",
    "The fire started [in the kitchen].",
    "She [quickly] signed the contract.",
    "Ann [and Bob] saw a film.",
    "He did not leave[, because he was tired].",
]


@pytest.fixture(scope="module")
def reasoner():
    return Reasoner(judge=None)


def drop(reasoner, marked):
    rest = " ".join(re.sub(r"\[.*\]", "", marked).split()).replace(" .", ".")
    return reasoner.prove(re.sub(r"[][]", "", marked), rest[0].upper() + rest[1:])


@pytest.mark.parametrize("kind", UNSURE)
def test_a_phrase_that_may_be_needed_is_not_dropped_for_sure(reasoner, kind):
    assert [text for text in UNSURE[kind] if drop(reasoner, text)["status"] == "proved"] == []


@pytest.mark.parametrize("text", SURE)
def test_a_phrase_that_only_adds_detail_is(reasoner, text):
    answer = drop(reasoner, text)
    assert (answer["label"], answer["status"]) == ("entailment", "proved")


@pytest.mark.parametrize(
    "premises, hypothesis",
    [
        ("Items under 5 dollars ship free.", "Items under 50 dollars ship free."),
        ("The alarm sounds above 40 degrees.", "The alarm sounds above 10 degrees."),
        ("Beavers build dams.", "Dams are built by beavers."),
        ("Ann, then a student, moved to Rome.", "Ann is a student."),
        ("Ann met the deadline.", "The deadline met Ann."),
        ("All lions eat meat. Leo is a stone lion.", "Leo eats meat."),
        ("Every judge hears cases. Ann is a retired judge.", "Ann hears cases."),
        ("Everyone who fell was hurt. Bob fell in love.", "Bob was hurt."),
        ("All the players form a team. Bob is a player.", "Bob forms a team."),
    ],
)
def test_bounds_rewrites_and_chains_claim_no_more(reasoner, premises, hypothesis):
    assert reasoner.prove(premises, hypothesis)["status"] != "proved"
