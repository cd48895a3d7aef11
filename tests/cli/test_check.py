import json

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.cli.main import main
from nnl_allennlp.generators.monotonicity import generate_monotonicity


@pytest.fixture
def rows():
    return list(generate_monotonicity(count=5, seed=3))


def check(tmp_path, *lines):
    path = tmp_path / "predictions.jsonl"
    path.write_text("".join(f"{x if isinstance(x, str) else json.dumps(x)}\n" for x in lines))
    return main(["check", str(path)])


def test_sound_proofs_pass_and_error_lines_are_counted(tmp_path, rows, capsys):
    assert check(tmp_path, *rows, "", {"error": "the premise is empty"}) == 0
    assert capsys.readouterr().out == "5 of 5 proofs replay; error lines skipped: 1\n"


def test_a_step_that_does_not_follow_fails_with_its_line(tmp_path, rows, capsys):
    rows[2]["proof"][0]["state"] = "cover"
    assert check(tmp_path, *rows) == 1
    output = capsys.readouterr().out
    assert "line 3: step 1: `state` is cover" in output and "4 of 5 proofs replay" in output


def test_a_line_that_is_not_json_fails(tmp_path, rows, capsys):
    assert check(tmp_path, rows[0], '{"label": "neu') == 1
    assert "line 2: not JSON" in capsys.readouterr().out


def test_a_file_without_proofs_does_not_pass(tmp_path, capsys):
    assert check(tmp_path) == 2
    assert "no proof to check" in capsys.readouterr().err


def test_an_assessment_has_its_claims_and_its_verdict_checked(tmp_path, capsys):
    answer = "Sure! No cats may enter. Owls eat mice."
    assessment = Reasoner(judge=None).assess("No animals may enter.", answer)
    assert check(tmp_path, assessment) == 0
    assert capsys.readouterr().out == "3 of 3 proofs replay\n"
    assert check(tmp_path, assessment | {"verdict": "supported"}) == 1
    assert "`verdict` is supported, but the claims give unsupported" in capsys.readouterr().out
    assessment["claims"][1]["proof"][0]["state"] = "cover"
    assert check(tmp_path, assessment) == 1
    assert "line 1, claim 2: step 1: `state` is cover" in capsys.readouterr().out
