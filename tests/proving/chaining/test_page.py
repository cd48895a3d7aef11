"""Runs the examples of docs/chaining.md as they are written there."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[3] / "docs" / "chaining.md").read_text(encoding="utf-8")


def test_the_first_example_prints_what_is_shown(capsys):
    program, shown = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)
    exec(program)
    assert capsys.readouterr().out == shown


def test_each_row_of_what_it_proves_is_proved_by_its_rule(solve):
    section = PAGE.split("## What it proves")[1].split("## ")[0]
    rows = re.findall(r"^\| (.+\.) \| (.+\.) \| (.+) \|$", section, re.MULTILINE)
    answers = [outcome.answer for outcome in solve(*(row[:2] for row in rows))]
    found = [(each["label"], each["status"], each["lemmas"][-1]["rule"]) for each in answers]
    assert len(rows) > 10
    assert found == [("entailment", "proved", rule) for *_, rule in rows]
