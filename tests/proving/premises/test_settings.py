"""A sentence supports a proof only where its setting is known to be plain.

In each source, the braces hold the sentence that is asked about.
"""

import re

import pytest

from nnl_allennlp.documents.reading import read_source
from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.proving.premises.premises import Premises

LICENSED = {
    "sole sentence": ["{The pool is heated.}"],
    "running text": [
        "{The mayor resigned.} Her deputy took over on Monday.",
        "{Ann sang.} Bob did not.",
        "{The hotel has a pool.} Guests must shower before swimming.",
        "{The kettle is red.} Loans last 21 days.",
        "{Unused days expire in December.} Managers approve all requests.",
        "{The cow is big.} The cow does not see the dog.",
        "The storm reached the coast. The harbour was closed. {Two boats sank.}",
        "The mayor said that the lane is safe. {The project costs $2 million.}",
    ],
    "plain heading": [
        "# Staff handbook\n\n## Holidays\n\n{Staff get 25 days of leave.}",
        "## Myths\n\nBats are blind.\n\n## Facts\n\n{Bats hunt at night.}",
        "## Evacuation\n\n{An evacuation takes ten minutes.}",
    ],
    "plain lead-in": ["Key findings:\n- {Sales rose by 4%.}\n- Costs fell."],
    "ticked task": ["- [x] {The venue is booked}\n- [ ] The caterer is paid"],
}
DOUBTED = {
    "denied setting": [
        "{Bats are blind.} That is a canard.",
        "{Bulls hate red.} They don't.",
        "{The trains run on time.} If only!",
        "{The shop opens at nine.} Scratch that, it opens at ten.",
        "{The concert starts at 7 pm.}\n\nUPDATE: The concert has been moved to 9 pm.",
        "{The earth is flat.} Pigs fly. None of this is true.",
        "The following statements are false:\n- Bats are blind.\n- {Pigs fly.}",
        "It would be a mistake to conclude that:\n- {The drug is safe.}",
        "## False claims\n\n{Bats are blind.}",
        "Never assume:\n- {The power is off.}",
        "Myth: Bats are blind. {They hunt by ear alone.}",
        "- [ ] {The invoice is paid}",
    ],
    "commented setting": [
        "{The drug is safe.} So claims its maker.",
        "{Sugar excites children.} Twelve trials found no such effect.",
        "{The museum is free.} It used to be, anyway.",
        "{The castle is haunted.} Nobody with any sense believes it.",
    ],
    "conditional setting": [
        "{The fee is waived.} This applies only if you ask.",
        "{You can cancel at any time.} There is one catch: the first year is locked in.",
        "{The office is open.} Mondays only.",
        "## For members\n\n{Parking is free.}",
        "{Calls are free.} On weekends only.",
        "Suppose that it rains. {The match is cancelled.}",
        "## Fiction\n\n{The moon is hollow.}",
        "## Adults\n{The dose is 10 mg.}\n## Children\nThe dose is 5 mg.",
        "Please check that:\n- {The door is locked.}",
        "Call a doctor in these cases:\n- {The child has a rash.}",
    ],
    "supposed setting": [
        "## Risks\n\n- {The supplier goes bankrupt.}",
        "## Option B\n\n{The school moves to Elm Street.}",
        "## Goals\n\n{Every child owns a book.}",
    ],
    "quoted setting": [
        "The liar wrote:\n\n> I was home. {Bob stole the car.}",
        'The liar said: "I was home. {Bob stole the car.} I saw it."',
        "## Urban legends\n\n{Alligators live in the sewers.}",
    ],
    "spoken setting": ["Caller: {My router is broken.}\nAgent: The cable was loose."],
    "linked neighbour": [
        "{The village has a well.} This means shorter walks.",
        "{The pump runs at night.} However, the motor is noisy.",
    ],
    "unknown setting": [
        "## Symptoms\n\n- {The screen flickers.}",
        "## Charges\n\n{The defendant stole a van.}",
        "## Rubbish\n\n{Bins are emptied on Monday.}",
        "## Myths\n\n{A myth explains the seasons.}",
        "## Critics\n\n{The tram wastes money.}",
    ],
    "unknown neighbour": [
        "{The factory closed.} Tom invented the whole thing.",
        "{Vikings wore horned helmets.} Archaeologists have never found one.",
        "{The scheme saved $4 million.} Auditors could not reproduce the number.",
        "{Gum stays in the stomach.} Doctors say there is nothing to it.",
        "{The firm is bankrupt.} The report turned out to be a forgery.",
        "{The cat can talk.} I am pulling your leg.",
        "{Employees get a bonus.} To qualify, they must have served two years.",
        "{The server is backed up nightly.} On paper.",
        "{The boss approved the budget.} Or did she?",
        "{Pets are allowed.} Large dogs are not.",
        "{The wall is ten metres high.}\n— a tourist leaflet, 1974",
        "People used to believe strange things. Tomatoes are poisonous. {Night air kills.}",
        "The novel opens in a ruined city. {A plague has killed the adults.}",
        "Mark each sentence true or false.\n\n1. Whales are fish.\n2. {Spiders have six legs.}",
    ],
    "broken line": ["The police had found no sign that\n\n{bob stole the car}\n\nOn Monday"],
}
# Only knowledge of the world tells that these are not asserted.
MISSED = [
    "We rehearsed an emergency. {A fire breaks out in the lab.}",
    "Cranks have an answer for everything. Gravity is an illusion. {NASA guards the ice wall.}",
    "The seller's pitch was simple. {The car has never broken down.}",
]


def rows(table):
    return [(name, source) for name, sources in table.items() for source in sources]


def evidence_in(marked, marker):
    sentence = re.search("{(.*)}", marked)[1]
    premises = Premises(read_source(re.sub("[{}]", "", marked)), marker)
    [position] = [p for p, text in enumerate(premises.sentences) if sentence in text]
    return premises.evidence(position)


@pytest.mark.parametrize("licence, source", rows(LICENSED))
def test_a_plain_setting_is_licensed(marker, licence, source):
    evidence = evidence_in(source, marker)
    assert (evidence.licence, evidence.doubts) == (licence, ())


@pytest.mark.parametrize("kind, source", rows(DOUBTED))
def test_any_other_setting_raises_a_doubt(marker, kind, source):
    evidence = evidence_in(source, marker)
    assert kind in {doubt.kind for doubt in evidence.doubts} and not evidence.licence


@pytest.mark.parametrize("source", [source for _, source in rows(DOUBTED)])
def test_not_even_a_copy_is_proved_there(reasoner, source):
    answer = reasoner.prove(re.sub("[{}]", "", source), re.search("{(.*)}", source)[1])
    assert (answer["label"], answer["status"]) != ("entailment", "proved")


@pytest.mark.xfail(strict=True, reason="the neighbour has no mark of speaking about words")
@pytest.mark.parametrize("source", MISSED)
def test_known_misses(marker, source):
    assert evidence_in(source, marker).doubts


@pytest.mark.parametrize("row", read_table("setting_words"), ids=lambda row: row["class"])
def test_every_class_of_the_table(marker, row):
    evidence = evidence_in(f"{{The pool is heated.}} {row['comment']}", marker)
    assert [doubt.kind.split()[0] for doubt in evidence.doubts] == (
        [] if row["force"] == "plain" else [row["force"]]
    )


@pytest.mark.parametrize("row", read_table("restrictions"), ids=lambda row: row["kind"])
def test_every_kind_of_restriction_is_missed_when_dropped(marker, row):
    sentence = row["example"].replace("_", row["phrases"].split("|")[0])
    claim = row["example"].partition("_")[0].rstrip(", ") + "."
    assert Premises(read_source(sentence), marker).objections(claim, [0])
