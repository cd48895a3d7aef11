"""The examples of the prover's pages give what the pages say."""

import re
from pathlib import Path

from nnl_allennlp import Reasoner

DOCS = Path(__file__).parents[2] / "docs"


def test_each_row_of_the_page_of_rules():
    page = (DOCS / "rules.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| .+ \| (.+[.?]) \| (.+[.?]) \| (.+) \|$", page, re.MULTILINE)
    assert len(rows) == page.count("\n| ") - page.count("\n| Kind")
    pairs = [{"premise": premise, "hypothesis": hypothesis} for premise, hypothesis, _ in rows]
    wrong = [
        (row[0], answer["status"], answer["label"])
        for row, answer in zip(rows, Reasoner(judge=None).prove_all(pairs), strict=True)
        if not set(row[2].split()) <= {answer["status"], answer["label"]}
    ]
    assert wrong == []
