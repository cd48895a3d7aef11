"""A sentence is read with its headings, lead-in, speaker and antecedents."""

import pytest

from nnl_allennlp.documents.reading import read_source
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.proving.premises.premises import Premises

WARRANTY = "# Warranty\n\n## Lamps\n\nCovered for 2 years.\n\n## Rugs\n\nCovered for 5 years."


@pytest.fixture
def premises(marker):
    return lambda source: Premises(read_source(source), marker)


@pytest.mark.parametrize(
    "source, reading",
    [
        (WARRANTY, "Rugs are covered for 5 years."),
        ("## Spades\nGuaranteed for ten years.", "Spades are guaranteed for ten years."),
        ("## Model B\nWeighs 5 kg.", "Model B weighs 5 kg."),
        ("# Harbour Pool\n\nWe lend towels.", "Harbour Pool: We lend towels."),
        ("Do not:\n- Drive.\n- Take the tablets.", "Do not take the tablets."),
        ("The kit contains:\n- a torch\n- a whistle", "The kit contains a whistle."),
        ("Side effects:\n- rash\n- nausea", "Side effects include nausea."),
        ("## Myths\n\nBats are blind.", "It is not true that bats are blind."),
        ("Maya: I finished it.\nOwen: I have paid the bill.", "Owen has paid the bill."),
        ("Agent: Hello.\nCustomer: I have paid the bill.", "The customer has paid the bill."),
        ("The oven is new. It reaches 450°F.", "The oven reaches 450°F."),
        ("Pro includes 500 GB. Starter is small. It is free.", "Starter is free."),
    ],
)
def test_the_last_sentence_is_completed_by_its_context(premises, source, reading):
    found = premises(source)
    readings = found.readings(len(found.sentences) - 1, reading)
    [completed] = [each for each in readings if each.text == reading]
    assert completed.doubts and completed.assumptions


def test_what_stands_under_one_heading_says_nothing_of_another(reasoner):
    rugs, lamps = reasoner.verify(
        WARRANTY, "Rugs are covered for 5 years. Lamps are covered for 5 years."
    )
    assert rugs["label"] == "entailment" != lamps["label"]
    assert rugs["evidence"][-1]["context"] == ["Warranty", "Rugs"]
    assert check_prediction(rugs) == check_prediction(lamps) == []


def test_the_checked_text_is_read_under_its_headings_too(reasoner):
    verdicts = [
        reasoner.assess(WARRANTY, f"## {heading}\nCovered for 5 years.")["verdict"]
        for heading in ("Rugs", "Lamps")
    ]
    assert verdicts[0] == "supported" != verdicts[1]


@pytest.mark.parametrize(
    "source, claim, passage",
    [
        ("## Ideas\n\nThe app works offline.", "The app works.", "Ideas: The app works offline."),
        ("Bats are blind. That is a myth.", "Bats are blind.", "Bats are blind. That is a myth."),
        ("- [ ] The bill is paid", "The bill is paid.", "Not done yet: The bill is paid."),
        (
            "The liar wrote this.\n\n> A poodle barked.",
            "A poodle barked.",
            "The liar wrote this. A poodle barked.",
        ),
        (
            'It rained. "The plant is safe. We checked," the owner said.',
            "The plant is safe.",
            'It rained. "The plant is safe. We checked," the owner said.',
        ),
        (
            "Doctor: Do you smoke?\nPatient: No, never.",
            "The patient smokes.",
            "Doctor: Do you smoke? Patient: No, never.",
        ),
        (
            "## The oven does not heat\n\nCheck the fuse.",
            "Check the fuse.",
            "The oven does not heat: Check the fuse.",
        ),
    ],
)
def test_the_judge_reads_a_sentence_with_its_context(premises, source, claim, passage):
    assert premises(source).passage(claim).text == passage


@pytest.mark.parametrize(
    "source, claim, kind",
    [
        ("You may park here if you pay.", "You may park here.", "dropped condition"),
        ("Shipping is free on orders over $50.", "Shipping is free.", "dropped condition"),
        ("The gym is open except on Sundays.", "The gym is open.", "dropped exception"),
        (
            "Claims must be filed within 30 days.",
            "Claims must be filed within 12 weeks.",
            "changed deadline",
        ),
        ("It shall be paid within 21 days.", "It is paid within 7 days.", "changed deadline"),
        ("Returns are accepted within 30 days.", "Returns are accepted within 7 days.", None),
        ("We allow 200 emails per day.", "We allow up to 200 emails an hour.", "changed rate"),
        ("Interest is 1.5% per month.", "Interest is 1.5% a year.", "changed rate"),
        ("We allow 200 emails per day.", "We allow 200 emails a day.", None),
        ("We allow 200 emails per day.", "We allow 200 emails per 24 hours.", None),
        ("The fee is $10 per month.", "The fee is $120 per year.", None),
        ("Calls are retried five times over 24 hours.", "Calls are retried five times.", None),
        ("Bats are blind. That is false.", "Bats are blind.", "denied setting"),
        (
            "Pick one:\n- The fuse blew.\n- The cable snapped.",
            "The fuse blew.",
            "conditional setting",
        ),
        (
            "## Weekends\n\nParking is free.\n\n## Weekdays\n\nA ticket costs $4.",
            "Parking is free on weekdays.",
            "conditional setting",
        ),
        ("You may park here if you pay.", "If you pay, you may park here.", None),
        ("The gym is open except on Sundays.", "The gym is closed on Sundays.", None),
        ("Claims must be filed within 14 days.", "Claims must be filed within two weeks.", None),
        ("Bats are blind. That is false.", "Bats are not blind.", None),
        ("Do not:\n- Open the casing.", "You should not open the casing.", None),
        (
            "## Old policy\n\nStaff get 20 days.\n\n## Current policy\n\nStaff get 26 days.",
            "Staff get 26 days.",
            None,
        ),
    ],
)
def test_a_claim_must_keep_what_the_source_says_around_a_sentence(premises, source, claim, kind):
    found = premises(source)
    objections = found.objections(claim, found.passage(claim).positions)
    assert {doubt.kind for doubt in objections} == ({kind} if kind else set())


def test_the_question_may_state_a_condition_for_its_answer(premises):
    found = premises("Members may park here if they pay.")
    assert found.objections("Members may park here.", [0])
    assert not found.objections("Members may park here.", [0], given="What if they pay?")


@pytest.mark.parametrize(
    "setting",
    [
        *(f"## {h}\n\n_" for h in ("In brief", "Under the hood", "Things not to miss")),
        *(f"## {h}\n\n_" for h in ("Don't panic", "False alarms", "Wrong item received")),
        *(f"_ {c}" for c in ("This may change.", "Do not forget this.", "Nobody doubts this.")),
        "_ Correction: an earlier version of this story said that twelve people were hurt.",
        "_ Sorry, dogs are not allowed.",
    ],
)
def test_a_harmless_setting_raises_no_objection(premises, setting):
    claim = "The office opens at nine."
    found = premises(setting.replace("_", claim))
    assert found.objections(claim, [found.positions[claim]]) == ()
