import re
from pathlib import Path


def test_the_example_of_the_page_prints_what_it_shows(capsys):
    page = (Path(__file__).parents[3] / "docs/verify.md").read_text(encoding="utf-8")
    code, output = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)[:2]
    exec(code, {})
    assert capsys.readouterr().out == output
