import csv
import json
from pathlib import Path

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.cli.main import main
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.logic.projectivity import IDENTITY
from nnl_allennlp.logic.proof import Step
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.logic.writing import write_proof
from nnl_allennlp.proving.checking import DeepChecker

FIXTURES = Path(__file__).parents[2] / "fixtures"


def check(tmp_path, capsys, answers, *options):
    path = tmp_path / "answers.jsonl"
    path.write_text("".join(json.dumps(answer) + "\n" for answer in answers))
    return main(["check", str(path), *options]), capsys.readouterr().out


def test_each_forged_proof_is_rejected(capsys):
    assert main(["check", str(FIXTURES / "forged.jsonl")]) == 1
    assert capsys.readouterr().out.endswith("0 of 4 proofs replay\n")


@pytest.mark.parametrize("name", ["phenomena.tsv", "traps.tsv"])
def test_both_checks_accept_what_the_prover_writes(name, tmp_path, capsys):
    with open(FIXTURES / name, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    answers = Reasoner(judge=None).prove_all(rows)
    expected = f"{len(rows)} of {len(rows)} proofs replay\n"
    assert check(tmp_path, capsys, answers, "--deep") == (0, expected)


def one_step(premise, hypothesis, spans, relation, source, **keys):
    [step] = write_proof([Step(*spans, relation, IDENTITY, source)])
    tokens = {"premise_tokens": premise.split(), "hypothesis_tokens": hypothesis.split()}
    return {"label": relation.label, "proof": [step | keys], "step_unit": "edit", **tokens}


SAME, NARROWS = Relation.EQUIVALENCE, Relation.FORWARD_ENTAILMENT
WHOLE, NOUN = ((0, 3), (0, 3)), ((1, 2), (1, 2))


@pytest.mark.parametrize(
    "forged, problem",
    [
        (
            one_step("No dogs bark", "All cats fly", WHOLE, SAME, "wordnet", rule="synonym"),
            "do not give",
        ),
        (
            one_step("Dogs chase cats", "cats chase Dogs", WHOLE, SAME, "rule", rule="passive"),
            "do not give",
        ),
        (
            one_step("No dogs barked", "No animals barked", NOUN, NARROWS, "wordnet"),
            "signature anti_additive",
        ),
        (
            one_step(
                "Ann may eat plums",
                "Ann may eat fruit",
                ((3, 4), (3, 4)),
                NARROWS,
                "wordnet",
                rule="hypernym",
                licence="hypernym",
                sure=True,
            ),
            "only guess",
        ),
    ],
)
def test_only_the_deep_check_knows_the_words(forged, problem):
    assert check_prediction(forged) == []
    assert problem in "\n".join(DeepChecker().check(forged))


def test_a_rewrite_cannot_hide_a_step_that_was_left_out():
    answer = Reasoner(judge=None).prove("A dog chased the cat.", "The cat was chased by a poodle.")
    answer["proof"] = [step for step in answer["proof"] if step["state"] == "equivalence"]
    forged = {**answer, "label": "entailment", "status": "proved"}
    assert check_prediction(forged) == []
    assert DeepChecker().check(forged) == ["the steps leave out a difference between the sentences"]


def test_a_cited_entry_is_trusted_aloud_or_checked_against_the_lexicon(tmp_path, capsys):
    answer = Reasoner(judge=None, lexicon=[["wug", "<", "zorb"]]).prove("A wug ran.", "A zorb ran.")
    status, printed = check(tmp_path, capsys, [answer], "--deep")
    assert (status, "1 rest on lexicon entries" in printed) == (0, True)
    (tmp_path / "terms.tsv").write_text("wug\t|\tzorb\n")
    assert (
        check(tmp_path, capsys, [answer], "--deep", "--lexicon", str(tmp_path / "terms.tsv"))[0]
        == 1
    )


@pytest.mark.parametrize(
    "source, sure, problem",
    [("judge", True, "cannot be sure"), ("judge", False, "the status is proved, but")],
)
def test_a_guess_cannot_be_called_a_proof(source, sure, problem):
    forged = one_step("A dog ran", "A cat ran", NOUN, NARROWS, source, sure=sure)
    assert problem in "\n".join(check_prediction({**forged, "status": "proved"}))
