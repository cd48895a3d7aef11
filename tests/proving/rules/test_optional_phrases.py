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
    "the past tells of a custom": [
        "The baby always cried [at night].",
        "[Sick] workers received full pay.",
        "Until 1950, a [female] teacher earned less.",
        "Prisoners were flogged [when they escaped].",
        "A [foreign] licence was not accepted.",
    ],
    "the object is the condition of a rule": [
        "You must report a [serious] accident.",
        "The police will arrest a [drunk] driver.",
        "The shop will give a discount [to students].",
    ],
    "the object is kept away": [
        "The vaccine precludes a [mild] infection.",
        "The mask filters out [large] particles.",
        "The fence kept away [stray] dogs.",
        "The town is far from a [big] city.",
    ],
    "a neighbour bears on the phrase": [
        "The box has little [fresh] fruit.",
        "The shop has just a [small] fridge.",
        "The store sold fewer [large] televisions.",
        "He is a famous [local] poet.",
        "Those who paid [early] got a discount.",
    ],
    "the phrase makes a figure of speech": [
        "The minister committed [political] suicide.",
        "The baker made a house [of gingerbread].",
        "The ranger saw a [mountain] lion.",
        "The chemist bought [dry] ice.",
        "She visited her [old] school.",
    ],
    "the phrase lies in an idiom or a title": [
        "The auditor raised a [red] flag.",
        "The repair cost [an arm and] a leg.",
        "She appeared in the series War [and Peace].",
        "She shops at Marks [and Spencer].",
        "We watched The [Great] Escape.",
    ],
    "the place or the time is not real": [
        "The general won a battle [on the chessboard].",
        "The singer died [on Twitter].",
        "[During the film,] the ship sank.",
        "The firm made a profit [before interest].",
        "[Ignoring one-off costs,] the branch was profitable.",
    ],
    "the list is complete": [
        "Water contains only hydrogen [and oxygen].",
        "The winners were Ann [and Bob].",
        "[Maybe the fuse blew and] the lamp broke.",
    ],
    "the subject is any such thing": ["A [cracked] helmet is a hazard."],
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
    "The roofer patched a [rotten] beam.",
    "[Angry] protesters blocked the road.",
    "The school hired a [chemistry] teacher.",
    "The farmer went to town [to buy seed].",
    "The match was cancelled [due to rain].",
    "The choir sang [in Rome].",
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
        ("Ann greeted everyone at the party.", "Ann greeted Tim."),
        ("Nobody in Oslo smokes.", "Tim smokes."),
        ("All trespassers will be prosecuted.", "Some trespassers will be prosecuted."),
        ("If you strike a match, it lights.", "If you strike a wet match, it lights."),
        ("The parcel was left by the door.", "The door left the parcel."),
        ("The report was finished by Friday.", "Friday finished the report."),
        ("She gave the key to the safe to Bob.", "She gave the safe the key."),
        ("Happily, the old man died.", "The old man died happily."),
        ("Ann or Bob left.", "Ann or Bob did not leave."),
        ("On some days the shop opens.", "On some days the shop does not open."),
        ("The tank is partly full.", "The tank is partly empty."),
        ("The house was being built.", "The house was built."),
        ("The law compels drivers to stop.", "Drivers stop."),
        ("The paper wrongly revealed that the star was ill.", "The star was ill."),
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
