import subprocess
import sys
from pathlib import Path

import pytest
import spacy

from nnl_allennlp import Reasoner
from nnl_allennlp.errors import InputError, MissingResourceError
from nnl_allennlp.language.marking.sentences import SentenceMarker

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def prove():
    return Reasoner(judge=None).prove


@pytest.mark.parametrize(
    "premise, hypothesis, sentences",
    [
        (
            "No animals sleep.",
            "No cats sleep in boxes.",
            ["No cats sleep.", "No cats sleep in boxes."],
        ),
        (
            "A poodle chased the old cat.",
            "The cat was chased by a dog.",
            ["The old cat was chased by a poodle.", "The cat was chased by a dog."],
        ),
        (
            "Ann does not know that a poodle barked.",
            "A dog barked.",
            ["A poodle barked.", "A dog barked."],
        ),
    ],
)
def test_each_step_gives_the_sentence_as_it_then_stands(prove, premise, hypothesis, sentences):
    answer = prove(premise, hypothesis)
    found = list(dict.fromkeys(step["sentence"] for step in answer["proof"]))
    assert (answer["status"], found[0], found[-1]) == ("proved", *sentences)


def test_spans_count_the_written_tokens_after_a_rewrite(prove):
    answer = prove("Ann does not know that a poodle barked.", "A dog barked.")
    words = [answer["premise_tokens"][slice(*step["premise_span"])] for step in answer["proof"]]
    assert words == [["Ann", "does", "not", "know", "that"], ["poodle"]]


@pytest.mark.parametrize(
    "premise, hypothesis, status",
    [
        ("The man is singing.", "The man is not singing.", "proved"),
        ("A man is singing.", "A man is not singing.", "likely"),
    ],
)
def test_an_answer_says_that_it_takes_two_men_for_one(prove, premise, hypothesis, status):
    answer = prove(premise, hypothesis)
    assert (answer["label"], answer["status"]) == ("contradiction", status)
    assert answer["assumptions"] == ["Both sentences speak of the same man."]


@pytest.mark.parametrize(
    "premise, hypothesis",
    [
        ("Women should not take it.", "Pregnant women should not take it."),
        ("Three dogs barked.", "Two dogs barked."),
        ("Ann read the letters.", "Ann read all letters."),
        ("Ann saw a zorblish car.", "Ann saw a car."),
        ("Guests may park in the yard.", "Guests may park."),
    ],
)
def test_ambiguous_english_gets_the_better_label_and_a_doubt(prove, premise, hypothesis):
    answer = prove(premise, hypothesis)
    assert (answer["label"], answer["status"]) == ("entailment", "likely")
    assert any(step.get("doubt") for step in (*answer["proof"], *answer.get("lemmas", ())))


@pytest.mark.parametrize(
    "premise",
    ["He DIDN'T pay.", "HE DID NOT PAY.", "He didn’t pay.", "He didn´t pay.", "He didnʼt pay."],
)
def test_a_negation_is_found_however_it_is_typed(prove, premise):
    answer = prove(premise, "He paid.")
    assert (answer["label"], answer["status"]) == ("contradiction", "proved")


@pytest.mark.parametrize(
    "premise, hypothesis",
    [
        (
            "The shop closed because the rent did not fall.",
            "The shop did not close because the rent fell.",
        ),
        ("If you smoke, you pay.", "If you do not smoke, you do not pay."),
        ("Ann did not sing when Bob danced.", "Ann sang when Bob did not dance."),
        ("Ann stole the car, she claimed.", "Ann stole the car."),
        ("Ann and Bob lifted the piano together.", "Ann lifted the piano together."),
        ("Ann does not both sing and dance.", "Ann does not sing."),
        ("Nobody ate and cooked.", "Nobody ate."),
        ("Leo kept from laughing.", "Leo kept laughing."),
        ("Leo stopped to smoke.", "Leo stopped smoking."),
        ("Leo flew to Rome and Mia to Oslo.", "Leo flew to Oslo."),
        ("Leo bought a red car and a blue bike.", "Leo bought a red bike."),
        ("By his account, the driver stopped.", "The driver stopped."),
        ("Do that again and you are fired.", "You are fired."),
        ("A driver who speeds is fined.", "A driver is fined."),
        ("We will ship the order once payment clears.", "We will ship the order."),
        ("Leo gave up.", "Leo gave."),
        ("Ann sang, and if Bob left then Cy danced.", "Cy danced."),
    ],
)
def test_what_does_not_follow_is_not_proved_to(prove, premise, hypothesis):
    answer = prove(premise, hypothesis)
    assert (answer["label"], answer["status"]) != ("entailment", "proved")


def test_a_former_senator_was_a_senator(prove):
    assert prove("Ann was a former senator.", "Ann was a senator.")["label"] == "entailment"


def test_a_term_in_capitals_matches_only_in_capitals():
    prove = Reasoner(judge=None, lexicon=[["ALL", "<", "leukemia"]]).prove
    assert prove("Ann has ALL.", "Ann has leukemia.")["proof"][0]["source"] == "lexicon"
    assert prove("Ann has all.", "Ann has leukemia.")["label"] == "neutral"


def test_a_sentence_with_no_words_is_an_error(prove):
    with pytest.raises(InputError, match="hypothesis has no words"):
        prove("Ann left.", "...")


def test_a_pipeline_with_no_parser_is_refused(tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(MissingResourceError, match="has no parser"):
        SentenceMarker(str(tmp_path)).mark(["No dogs bark."])


@pytest.mark.slow
def test_the_rules_need_neither_allennlp_nor_torch():
    program = """
import sys
class Uninstalled:
    def find_spec(self, name, *_):
        if name in ("torch", "allennlp", "transformers"):
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Uninstalled())
from nnl_allennlp import Reasoner
print(Reasoner(judge=None).prove("No animals sleep.", "No cats sleep.")["status"])
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT)
    assert done.stdout == "proved\n", done.stderr
