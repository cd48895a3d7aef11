"""The tables beside this file were written for this project and are model-labelled."""

import csv
from pathlib import Path

import pytest

from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.logic.first_order import refutation
from nnl_allennlp.logic.lemma_checker import check_lemmas
from nnl_allennlp.proving.chaining.recheck import recheck


def rows_of(name):
    with (Path(__file__).parent / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


PROBLEMS = rows_of("problems.tsv")


def label_of(outcome):
    return outcome.answer["label"] if outcome.answer else "neutral"


def steps_of(outcome):
    return [(each["statement"], each["rule"], each["from"]) for each in outcome.answer["lemmas"]]


@pytest.fixture(scope="module")
def outcomes(solve):
    return solve(*((row["premises"], row["hypothesis"]) for row in PROBLEMS))


def test_every_problem_gets_its_label(outcomes):
    pairs = zip(PROBLEMS, outcomes, strict=True)
    assert [row for row, outcome in pairs if label_of(outcome) != row["label"]] == []


@pytest.mark.parametrize("row", rows_of("lemma_rules.tsv"), ids=lambda row: row["hypothesis"])
def test_each_rule_proves_its_example(row, solve):
    [outcome] = solve((row["premises"], row["hypothesis"]))
    found = label_of(outcome), outcome.answer["status"], outcome.answer["lemmas"][-1]["rule"]
    assert found == ("entailment", "proved", row["rule"])


@pytest.mark.parametrize(
    "premises, hypothesis",
    [
        ("The ingredients are flour, eggs and milk.", "The ingredients are flour and eggs."),
        ("The boy has a horse that is made of wood.", "The boy has a horse."),
        ("We were partners at no time.", "We were partners."),
        ("It deleted files older than 90 days.", "It deleted files older than 9 days."),
        (
            "A pupil with under 3 absences passes.",
            "A pupil with under 9 absences passes.",
        ),
        ("Ann is taller than Bob was. Bob is taller than Cy.", "Ann is taller than Cy."),
        ("Every father has a child. Tom is a father in name only.", "Tom has a child."),
        ("Every king has a crown. Elvis is the king of rock.", "Elvis has a crown."),
    ],
)
def test_what_logic_alone_misreads_is_not_proved(premises, hypothesis, solve):
    [outcome] = solve((premises, hypothesis))
    assert not (outcome.conclusion and outcome.conclusion.is_proved)


def test_no_chain_runs_through_a_word_that_changes_its_noun(solve):
    [outcome] = solve(("Every president signs laws. Joe is a vice president.", "Joe signs laws."))
    assert label_of(outcome) == "neutral"


def test_the_deep_check_knows_a_warning_that_was_struck_out(solve, prover):
    [outcome] = solve(
        ("The ingredients are rice, eggs and milk.", "The ingredients are rice and eggs.")
    )
    forged = {**outcome.answer, "status": "proved", "doubt": ""}
    assert "the chain is not sure" in "".join(recheck(forged, prover.marker, prover.prove))


def test_every_answer_passes_both_checks(outcomes, prover):
    answers = [outcome.answer for outcome in outcomes if outcome.answer]
    assert len(answers) > 100
    for answer in answers:
        assert check_lemmas(answer) + check_prediction(answer) == []
        assert recheck(answer, prover.marker, prover.prove) == []
        is_sure = all(lemma["sure"] for lemma in answer["lemmas"]) and "doubt" not in answer
        assert answer["status"] == ("proved" if is_sure else "likely")


@pytest.mark.parametrize("row", read_table("logic_words"), ids=lambda row: row["class"])
def test_every_listed_word_does_what_its_example_says(row, solve):
    def filled(text, words):
        sentences = text.replace("{}", "I" if words == "i" else words).split(". ")
        return [sentence[0].upper() + sentence[1:] for sentence in sentences]

    phrases = row["words"].split("|")
    found = solve(*((filled(row["premises"], p), *filled(row["hypothesis"], p)) for p in phrases))
    *status, label = row["label"].split()
    assert [p for p, each in zip(phrases, found, strict=True) if label_of(each) != label] == []
    assert all(each.answer["status"] == "likely" for each in found if status)


@pytest.mark.parametrize("row", read_table("orders"), ids=lambda row: row["scale"])
def test_every_order_is_transitive_and_has_its_converse(row, solve):
    pairs = [(more, less) for more in row["more"].split("|") for less in row["less"].split("|")]
    problems = (
        (f"The hut is {more} the inn. The mill is {less} the inn.", f"The mill is {more} the hut.")
        for more, less in pairs
    )
    assert {label_of(outcome) for outcome in solve(*problems)} == {"contradiction"}


def test_each_lemma_cites_what_it_follows_from(solve):
    premises = [
        "If the fuse blew, the lamp is dark.",
        "Ada owns a kettle.",
        "Either the fuse blew or the bulb broke.",
        "The lamp is not dark.",
        "If the bulb broke, Ben goes shopping.",
    ]
    [outcome] = solve((premises, "Ben does not go shopping."))
    steps = [(text, rule, sorted(map(str, cited))) for text, rule, cited in steps_of(outcome)]
    assert steps == [
        ("The fuse did not blow.", "modus tollens", ["{'premise': 0}", "{'premise': 3}"]),
        ("The bulb broke.", "disjunctive syllogism", ["{'lemma': 0}", "{'premise': 2}"]),
        ("Ben goes shopping.", "modus ponens", ["{'lemma': 1}", "{'premise': 4}"]),
    ]
    assert outcome.used == [0, 2, 3, 4]
    assert (outcome.answer["label"], outcome.answer["status"]) == ("contradiction", "proved")
    assert outcome.answer["premise_text"] == "Ben goes shopping."
    assert [step["relation"] for step in outcome.answer["proof"]] == ["negation"]


def test_a_long_syllogism_is_cut_into_short_ones(solve):
    premises = "All bakers are singers. All singers are voters. No voter is a thief."
    [outcome] = solve((premises, "No baker is a thief."))
    assert [step[:2] for step in steps_of(outcome)] == [
        ("Whatever is a baker is a voter.", "syllogism"),
        ("No baker is a thief.", "syllogism"),
    ]


@pytest.mark.parametrize(
    ("premises", "hypothesis", "rule"),
    [
        (
            "Mia walks or runs. If Mia walks, she smiles. If Mia runs, she smiles.",
            "Mia smiles.",
            "cases",
        ),
        ("Ada is older than Ben. Cy is younger than Ben.", "Ada is older than Cy.", "comparison"),
        ("Only Ada and Ben passed.", "Cy did not pass.", "only"),
        ("Ada is a pilot. Ben is a pilot.", "There are at least two pilots.", "counting"),
        ("Ada is the mayor. The mayor sings.", "Ada sings.", "identity"),
        ("Ada sings. Ada is a pilot.", "A pilot sings.", "conjunction"),
    ],
)
def test_the_last_lemma_names_its_rule(premises, hypothesis, rule, solve):
    [outcome] = solve((premises, hypothesis))
    assert (steps_of(outcome)[-1][1], outcome.answer["status"]) == (rule, "proved")


@pytest.mark.parametrize(
    ("premises", "hypothesis", "doubt"),
    [
        ("Cats purr. Tom is a cat.", "Tom purrs.", "bare plural"),
        ("A cat purrs. Tom is a cat.", "Tom purrs.", "“any”"),
        ("Ada is a pilot. She sings.", "A pilot sings.", "“She” is taken to be Ada"),
        ("If it rains, Ada will stay. It rained.", "Ada will stay.", "tense"),
        ("Ada has seen Rome and Oslo.", "Ada has seen fewer than three cities.", "complete"),
        ("The cat chases only the mouse.", "The cat does not chase the bird.", "descriptions"),
        ("Every cat purrs.", "The cat purrs.", "Only the hypothesis"),
        ("The flag is red and white.", "The flag is red.", "partly"),
        ("Ada and Ben own a boat.", "Ada owns a boat.", "each"),
    ],
)
def test_a_doubtful_reading_makes_the_answer_likely(premises, hypothesis, doubt, solve):
    [outcome] = solve((premises, hypothesis))
    assert outcome.answer["status"] == "likely"
    assert any(doubt in lemma.get("doubt", "") for lemma in outcome.answer["lemmas"])


def test_what_is_taken_for_granted_is_listed(solve):
    [outcome] = solve(("All cats are pets. All pets are tame.", "Some cat is tame."))
    assert outcome.answer["assumptions"] == ["Something is a cat."]


def test_word_meaning_comes_with_a_pair_proof(solve):
    [outcome] = solve(("Every dog barks. Fido is a poodle.", "Fido barks."))
    [lemma] = [each for each in outcome.answer["lemmas"] if each["rule"] == "word meaning"]
    assert lemma["statement"] == "Whatever is a poodle is a dog."
    assert [step["relation"] for step in lemma["proof"]] == ["forward_entailment"]


@pytest.mark.parametrize(
    ("premises", "hypothesis", "is_settled"),
    [
        ("All roses are flowers. Some flowers fade.", "Some roses fade.", True),
        ("If Ada sings, Ben leaves. Ben leaves.", "Ada sings.", True),
        ("Ada is older than Ben. Ada is older than Cy.", "Ben is older than Cy.", True),
        ("Ada is big. All big things are red. All red things are hot.", "Ada is wet.", True),
        ("All roses are flowers. Some flowers fade.", "Some roses lose their colour.", False),
        ("Ada plays the cello. Ben listens.", "Ada makes music.", False),
        ("All pilots fly. Ada, it seems, got her wings.", "Ada flies.", False),
        ("Ada is 2 meters tall. Ben is 150 cm tall.", "Ada is taller than Ben.", False),
    ],
)
def test_neutral_is_settled_only_where_all_was_understood(premises, hypothesis, is_settled, solve):
    [outcome] = solve((premises, hypothesis))
    assert (outcome.answer, outcome.settled) == (None, is_settled)


def test_premises_that_clash_prove_nothing(solve):
    [outcome] = solve(
        (["Ben hums.", "Ada sings.", "", "Ada does not sing."], "Ben hums and sings.")
    )
    assert (outcome.answer, outcome.clash, outcome.settled) == (None, [1, 3], False)


def test_an_endless_world_is_reported_as_a_bound(solve):
    [outcome] = solve(("Every elf likes an elf. Ada is an elf.", "Ada likes Ada."))
    assert (outcome.answer, outcome.settled) == (None, False)
    assert "3 unnamed individuals" in outcome.bound


def test_a_search_that_runs_out_says_so(solve, monkeypatch):
    monkeypatch.setattr(refutation, "MAX_INSTANCES", 3)
    [outcome] = solve(("All cats are pets. All pets are tame. Tom is a cat.", "Tom is tame."))
    assert outcome.answer is None
    assert outcome.bound == "The search stopped after 3 uses of the premises."


def test_lists_within_lists_are_left_whole_before_they_multiply(solve):
    premise = "Ada gave " + " to ".join(["Ben, Cy, Di, Ed and Flo"] * 14)
    [outcome] = solve((premise, "Ada gave Ben to Cy."))
    assert (outcome.answer, outcome.settled, outcome.bound) == (None, False, "")
