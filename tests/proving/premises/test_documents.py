import json

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.documents.limits import MAX_WORDS
from nnl_allennlp.errors import InputError
from nnl_allennlp.language.parsing.parser import Parser
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.proving.checking import DeepChecker
from nnl_allennlp.proving.premises.outline import Outline

POLICY = """\
# Harbour  Pool

The pool opens at 7 a.m. on weekdays. Children need a pass unless they are with a teacher.
We don’t lend towels.

- Lockers cost 2 dollars
- Is the sauna free?

Dr. Ida Brandt manages the pool. She teaches a diving class. A poodle guarded the gate.
Every lifeguard swims. Tom is a lifeguard. the café is small.
"""
FILLER = [f"Shelf {number} holds paper." for number in range(300)]


def prove(reasoner, premise, claim):
    answer = reasoner.prove(premise, claim)
    assert check_prediction(json.loads(json.dumps(answer))) == []
    return answer


def outcome(answer):
    return answer["label"], answer["status"], [item["index"] for item in answer["evidence"]]


def test_each_sentence_of_a_source_is_proved_from_its_own_place(reasoner):
    source = POLICY.partition("\n")[2]
    answers = reasoner.verify(source, source)
    assert len(answers) == 11
    for answer in (a for a in answers if not a["claim"]["text"].startswith(("Is ", "She "))):
        (start, end), [evidence] = answer["claim"]["span"], answer["evidence"]
        assert (evidence["span"], evidence["text"]) == ([start, end], source[start:end])
        assert answer["status"] == "proved"


@pytest.mark.parametrize(
    "claim, expected",
    [
        ("A dog guarded the gate.", ("entailment", "proved", [8])),
        ("We lend towels.", ("contradiction", "proved", [3])),
        ("Children need a pass.", ("neutral", "unproved", [0, 2])),
        ("Tom swims.", ("entailment", "proved", [9, 10])),
        ("Dr. Ida Brandt teaches a class.", ("entailment", "likely", [6, 7])),
    ],
)
def test_claims_about_a_passage(reasoner, claim, expected):
    assert outcome(prove(reasoner, POLICY, claim)) == expected


def test_no_edit_runs_across_sentences(reasoner):
    answer = prove(reasoner, "The cat is black. The dog is white.", "The cat is white.")
    assert answer["label"] != "entailment"


@pytest.mark.parametrize(
    "lead_in, status",
    [("Do not assume that", "unproved"), ("Stop if", "unproved"), ("Facts", "proved")],
)
def test_the_items_of_a_list_depend_on_a_lead_in_that_denies_or_supposes(reasoner, lead_in, status):
    source = f"{lead_in}:\n- Ann sings\n\n- a poodle barked\n\nA poodle slept."
    claims = "A dog barked. A dog slept.\n\na poodle barked"
    assert [a["status"] for a in reasoner.verify(source, claims)] == [status, "proved", status]


@pytest.mark.parametrize(
    "source, is_proved",
    [
        ('Ann said, "Bob left. A poodle barked. Cy sang."', False),
        ("Ann said, “Bob left. A poodle barked.”", False),
        ('"A poodle barked. Bob left," Ann said.', False),
        ('Ann said, "Bob left. Cy sang." A poodle barked.', True),
        ('Ann said, "Bob left. Cy sang.\n\nA poodle barked.', True),
        ('Ann cut a 5" nail. A poodle barked.', True),
        ('Ann said, "Bob left. A poodle barked. Cy sang." A terrier barked.', True),
    ],
)
def test_what_follows_from_a_quotation_is_not_proved(reasoner, source, is_proved):
    answer = prove(reasoner, source, "A dog barked.")
    assert (answer["status"] == "proved") == is_proved
    assert ("quotation" in json.dumps(answer)) != is_proved


def test_a_resolved_pronoun_is_an_assumption_and_a_lemma(reasoner):
    answer = prove(reasoner, "The engine stopped. It was very old.", "The engine was very old.")
    assert outcome(answer) == ("entailment", "likely", [0, 1])
    assert answer["assumptions"][0] == "“It” stands for “the engine”."
    assert answer["lemmas"][0]["statement"] == answer["premise_text"] == "The engine was very old."


def test_a_pronoun_in_a_claim_refers_to_the_claims_before_it(reasoner):
    source = "The cook is tired. The engines stopped. The pilot left. The pilot is happy."
    _, answer = reasoner.verify(source, "The pilot left. She is happy.")
    assert outcome(answer) == ("entailment", "likely", [3])
    assert answer["assumptions"] == ["“She” stands for “the pilot”."]


@pytest.mark.parametrize(
    "second, label, status",
    [
        ("we don't lend towels", "entailment", "proved"),
        ("we lend towels", "contradiction", "proved"),
        ("penguins eat krill", "neutral", "unproved"),
    ],
)
def test_the_answer_names_the_part_that_fails(reasoner, second, label, status):
    answer = prove(reasoner, POLICY, f"A dog guarded the gate. {second.capitalize()}.")
    first, other = answer["parts"]
    assert (answer["label"], answer["status"], other["label"]) == (label, status, label)
    assert outcome(first) == ("entailment", "proved", [8])
    [step] = answer["proof"]
    assert (step.get("part") == 1) == (second[1:] in step["reason"]) == (label != "entailment")


def test_two_sentences_about_someone_are_not_proved_of_two_people(reasoner):
    source = "A pilot left. The engines stopped. A cook came. He sang."
    assert prove(reasoner, source, "A pilot left. He sang.")["status"] != "proved"
    assert prove(reasoner, source, "A cook came. He sang.")["label"] == "entailment"


def test_evidence_that_points_both_ways_is_reported(reasoner):
    source = [*FILLER[:20], "The bridge is not safe.", *FILLER[20:40], "The bridge is safe."]
    answer = prove(reasoner, source, "The bridge is safe.")
    assert outcome(answer) == ("neutral", "unproved", [20, 41])
    sides = {side["index"]: side["label"] for side in answer["conflict"]}
    assert sides == {20: "contradiction", 41: "entailment"}
    assert "conflict" not in prove(reasoner, source[:-1], "The bridge is safe.")


def test_a_conflict_may_take_a_chain(reasoner):
    source = ["Every bird flies.", "Pim is a bird.", "Pim does not fly."]
    answer = prove(reasoner, source, source[2])
    assert outcome(answer) == ("neutral", "unproved", [0, 1, 2])


def test_items_of_a_list_keep_their_indexes(reasoner):
    answer = prove(
        reasoner, ["", "Ann sings. Every otter swims.", "...", "Pim is an otter."], "Pim swims."
    )
    cited = [(evidence["index"], evidence["text"]) for evidence in answer["evidence"]]
    assert cited == [(1, "Every otter swims."), (3, "Pim is an otter.")]


def test_the_lexicon_leads_retrieval_to_a_sentence_with_other_words():
    entries = [["zorvastatin", "forward_entailment", "drug"]]
    source = [*(f"Ann takes bus {n}." for n in range(30)), "Ann takes a zorvastatin every day."]
    answer = prove(Reasoner(None, entries), source, "Ann takes a drug.")
    assert (answer["label"], answer["evidence"][0]["index"]) == ("entailment", 30)


def test_an_overlong_sentence_costs_only_itself(reasoner):
    long = "Ann " + "and Bob " * 400 + "left."
    answer = prove(reasoner, f"{long} A poodle barked.", "A dog barked.")
    assert outcome(answer) == ("entailment", "proved", [1])
    assert "index 0" in answer["warnings"][0] and "512 tokens" in answer["warnings"][0]
    refused, answered = reasoner.verify("A poodle barked.", f"{long} A dog barked.")
    assert "512 tokens" in refused["error"] and outcome(answered) == ("entailment", "proved", [0])
    with pytest.raises(InputError, match="512 tokens"):
        reasoner.prove(long, "Ann left.")


def test_a_source_past_the_limit_is_refused_before_it_is_split(reasoner, monkeypatch):
    monkeypatch.setattr(Outline, "__init__", None)
    with pytest.raises(InputError, match="limit of 200,000 words"):
        reasoner.verify("Ann sang. " * (MAX_WORDS // 2 + 1), "Ann sang.")


def test_a_source_is_split_once_and_few_of_its_sentences_are_parsed(monkeypatch):
    splits, parsed, parse, lay_out = [], [], Parser.parse, Outline.__init__
    monkeypatch.setattr(Parser, "parse", lambda self, x, *a: parsed.extend(x) or parse(self, x, *a))
    monkeypatch.setattr(Outline, "__init__", lambda *a: splits.append(a) or lay_out(*a))
    source = " ".join([*FILLER, "A poodle barked."])
    rows = [{"premise": source, "hypothesis": f"{a} barked."} for a in ("A dog", "An animal")]
    assert [outcome(a) for a in Reasoner(None).prove_all(rows)] == [
        ("entailment", "proved", [300])
    ] * 2
    assert len(splits) == 1 and len(parsed) == len(set(parsed)) < 30


def test_a_deep_check_finds_parts_that_are_not_the_claim_s(reasoner):
    answer = reasoner.prove("Ann sang. Bob danced.", "Ann sang. Bob danced.")
    assert answer["status"] == "proved" and DeepChecker().check(answer) == []
    assert DeepChecker().check({**answer, "parts": answer["parts"][:1]})
    doubtful = reasoner.prove("Sales rose. Profits fell.", "Sales rose, while profits fell.")
    assert DeepChecker().check({**doubtful, "proof": [{**doubtful["proof"][0], "sure": True}]})


def test_a_chain_does_not_read_a_pronoun_without_its_antecedent(reasoner):
    source = "Pro includes 500 GB. The trial is small. It is free."
    assert prove(reasoner, source, "Pro is free.")["label"] != "entailment"
    assert prove(reasoner, source, "The trial is free.")["label"] == "entailment"
