"""One source, saved as text, Markdown, HTML, PDF and .docx."""

import textwrap

import pytest

from nnl_allennlp import Reasoner

LOANS = (
    "Members may borrow up to six books at a time from any branch of the Harbourview Library in "
    "the city. A poodle guards the gate. It is not true that the library sells old books."
)
BLOCKS = [
    ("H2", "Loans"),
    ("", LOANS),
    ("H2", "Rugs"),
    ("", "Covered for 5 years."),
    ("H2", "Rules"),
    ("", "Do not:"),
    ("Bullet", "Eat food in the hall."),
    ("Bullet", "Lend your card."),
    ("H2", "Prices"),
]
TABLE = [["Plan", "Price"], ["Basic", "$10"], ["Plus", "$25"]]
CLAIMS = {
    "A dog guards the gate.": True,
    "Rugs are covered for 5 years.": True,
    "The price of Plus is $25.": True,
    "The library sells old books.": False,
    "Lamps are covered for 5 years.": False,
    "Eat food in the hall.": False,
    "The price of Basic is $25.": False,
}


def as_text():
    blocks = (f"• {text}" if style == "Bullet" else textwrap.fill(text) for style, text in BLOCKS)
    return "\n\n".join([*blocks, "\n".join(f"{plan:8}{price}" for plan, price in TABLE)])


def as_markdown():
    blocks = ({"H2": "## ", "Bullet": "- ", "": ""}[style] + text for style, text in BLOCKS)
    rows = (f"| {plan} | {price} |" for plan, price in [TABLE[0], ["---"] * 2, *TABLE[1:]])
    return "\n\n".join([*blocks, "\n".join(rows)])


def as_html():
    tags = {"H2": "<h2>{}</h2>", "Bullet": "<ul><li>{}</li></ul>", "": "<p>{}</p>"}
    rows = "".join(f"<tr><td>{plan}</td><td>{price}</td></tr>" for plan, price in TABLE)
    return "".join(tags[style].format(text) for style, text in BLOCKS) + f"<table>{rows}</table>"


def as_page():
    y = 780
    for style, text in BLOCKS:
        for line in textwrap.wrap(f"• {text}" if style == "Bullet" else text):
            yield 60, y, 15 if style == "H2" else 10, line
            y -= 12
        y -= 14
    for number, (plan, price) in enumerate(TABLE):
        yield from [(60, y - 18 * number, 10, plan), (160, y - 18 * number, 10, price)]
    yield 290, 30, 10, "1"


def as_word_table():
    cell = "<w:tc><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>"
    rows = "".join(f"<w:tr>{''.join(map(cell.format, row))}</w:tr>" for row in TABLE)
    return f"<w:tbl>{rows}</w:tbl>"


@pytest.fixture
def files(tmp_path, write_pdf, write_word):
    texts = {"a.txt": as_text(), "a.md": as_markdown(), "a.html": as_html()}
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    binary = [write_pdf(as_page()), write_word(*BLOCKS, as_word_table())]
    return [*(tmp_path / name for name in texts), *binary]


def test_the_blocks_are_the_same(files, outline):
    expected = outline(as_markdown())
    assert {"heading: Rugs", "item: Lend your card.", "record: Plan: Plus; Price: $25"} < {
        *expected
    }
    assert [outline(path) for path in files] == [expected] * 5


def test_the_verdicts_are_the_same(files):
    reasoner = Reasoner(judge=None)
    verdicts = [
        [(a["label"], a["status"]) for a in reasoner.verify(path, "\n\n".join(CLAIMS))]
        for path in files
    ]
    assert verdicts == verdicts[:1] * 5
    assert [label == "entailment" for label, _ in verdicts[0]] == list(CLAIMS.values())
