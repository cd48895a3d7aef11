"""The manual's links lead somewhere, its names exist, and its reference pages are complete."""

import json
import pkgutil
import re
import shlex
from pathlib import Path

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.cli.main import main
from nnl_allennlp.logic import answer as written
from nnl_allennlp.logic.projectivity import Signature
from nnl_allennlp.logic.relations import RELATIONS

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"


def read(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", read(name), re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", sorted([*ROOT.glob("*.md"), *DOCS.glob("*.md")]), ids=lambda page: page.name
)
def test_every_link_leads_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_python_page_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("".join(blocks("python.md", "python")), names)
    assert "No animals may enter." in names["page"]
    assert (tmp_path / "proof.png").is_file()


def test_the_python_pages_names_exist():
    packages = "errors|explain|files|judges|logic|predictors|proving"
    names = re.findall(rf"`((?:{packages})(?:\.\w+)+)", read("python.md"))
    assert len(names) > 30
    for name in names:
        assert pkgutil.resolve_name(f"nnl_allennlp.{name}")


@pytest.mark.parametrize("kind", ["Answer", "WrittenStep", "WrittenEvidence", "WrittenClaim"])
def test_the_formats_page_has_every_key(kind):
    page = read("formats.md")
    assert [key for key in getattr(written, kind).__annotations__ if f"`{key}`" not in page] == []


def test_the_formats_page_shows_a_true_answer():
    shown = json.loads(blocks("formats.md", "json")[0])
    answer = Reasoner(judge=None).prove("No animals sleep", "No cats sleep")
    [step], [shown_step] = answer["proof"], shown.pop("proof")
    assert {key: answer[key] for key in shown} == shown
    assert {key: step[key] for key in shown_step} == shown_step


def test_the_table_of_signatures_is_the_provers():
    rows = re.findall(r"^\| `(\w+)` \| (up|down|flat) \| (.+?) \| ", read("how-it-works.md"), re.M)
    assert {key: (polarity, shown.replace("\\", "")) for key, polarity, shown in rows} == {
        each.key: (each.polarity, " ".join(each.project(r).symbol for r in RELATIONS))
        for each in Signature
    }


def test_the_knowledge_page_shows_true_polarity(capsys):
    command, shown = blocks("knowledge.md", "console")[0].split("\n", 1)
    assert main(shlex.split(command)[2:]) == 0
    assert capsys.readouterr().out == shown
