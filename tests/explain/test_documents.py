"""Reports on real answers: the source keeps its layout, and evidence is found in it."""

from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from nnl_allennlp import Reasoner
from nnl_allennlp.documents.document import Block, Document, Kind, Origin
from nnl_allennlp.explain.assessments import Assessed, render_assessments
from nnl_allennlp.explain.claims import render_claims, render_claims_report
from nnl_allennlp.files.assessment_rows import Request

POLICY = """# Shop

No **animals** may enter. The shop does not sell wine.

1. Ring the bell.

| Method | Cost |
|---|---|
| Standard | $4.99 |
| Express | $12.99 |
"""


@pytest.fixture(scope="module")
def reasoner():
    return Reasoner(judge=None)


def texts(page, selector):
    return [element.text for element in BeautifulSoup(page, "html.parser").select(selector)]


def citing(**item):
    """An answer whose only feature is its evidence."""
    claim = {"index": 0, "span": [0, 3], "text": "So."}
    sides = {"premise_tokens": [], "hypothesis_tokens": [], "proof": []}
    return {"claim": claim, "label": "entailment", "evidence": [{"index": 0, **item}], **sides}


def test_markdown_is_laid_out_and_its_evidence_marked(reasoner):
    text = "Sure!\n\n- No **cats** may enter.\n- Express costs **$15.99**."
    page = render_claims_report(POLICY, reasoner.verify(POLICY, text), text=text)
    assert texts(page, "#source .heading") == ["Shop"]
    assert texts(page, "#source [data-marker='1.']") == ["Ring the bell."]
    assert texts(page, "#source th") == ["Method", "Cost"]
    assert "No animals may enter." in texts(page, "#source p .cited")
    assert "$12.99" in texts(page, "#source td .cited")
    assert "$4.99" not in texts(page, "#source td .cited")
    assert texts(page, ".claim .text") == ["Sure!", "No cats may enter.", "Express costs $15.99."]
    assert texts(page, "#text .flagged") == texts(page, ".claim .flagged") == ["$15.99"]
    assert "$12.99" in texts(page, "#claim-3 .fault")[0]
    assert "Express" in texts(page, "#claim-3 .context")[0]


def test_a_calculation_is_shown_and_its_cells_are_marked(reasoner):
    [answer] = reasoner.verify(POLICY, "Express costs $8 more than Standard.")
    page = render_claims_report(POLICY, [answer])
    assert texts(page, "#source td .cited") == ["$4.99", "$12.99"]
    assert texts(page, ".chain .sentence")[0] == "12.99 − 4.99 = 8"
    first, second = sorted(item["index"] + 1 for item in answer["evidence"])
    assert f"12.99 − 4.99 = 8 (From [{first}] and [{second}]." in render_claims([answer])


def test_a_long_sum_quotes_a_few_cells_and_marks_them_all(reasoner):
    source = [{"item": f"lamp{number}", "price": 2} for number in range(40)]
    answers = reasoner.verify(source, "The total price is 80.")
    printed, page = render_claims(answers, 300), render_claims_report(source, answers)
    assert printed.count("“2”") == 12 and printed.count("and 28 more") == 2
    assert len(texts(page, "#claim-1 blockquote")) == 12 and "… and 28 more." in page
    assert texts(page, "#source .cited") == ["2"] * 40


@pytest.mark.parametrize(
    "claim", ["The shop sells fish.", "Owls eat mice.", "Most cats may enter."]
)
def test_a_step_from_which_nothing_follows_is_not_shown_as_a_guess(reasoner, claim):
    answer = reasoner.prove("Most animals may enter the shop.", claim)
    assert "independence" in [step["projected"] for step in answer["proof"]]
    assert texts(answer._repr_html_(), ".guess") == [] and "not always" not in answer.explain()


def test_a_reason_and_a_heading_are_each_shown_once(reasoner):
    source = "# Returns\n\nDo not:\n\n- Return opened food.\n- Send cash."
    answers = reasoner.verify(source, "Return opened food.")
    [span], page = answers[0]["spans"], render_claims_report(source, answers)
    assert render_claims(answers, 300).count(span["reason"]) == 1
    assert texts(page, "#claim-1 blockquote .context") == ["Returns › Do not:"]


def test_a_table_of_one_row_stays_a_row_and_an_object_is_listed():
    table = render_claims_report("| Part | Price |\n|---|---|\n| Bulb | $4 |", [])
    record = render_claims_report({"Part": "Bulb", "Price": "$4"}, [])
    assert texts(table, "#source [scope=col]") == ["Part", "Price"]
    assert texts(record, "#source [scope=row]") == ["Part", "Price"]


def test_a_value_is_found_by_its_pointer_in_a_long_list():
    source = [{"name": f"lamp {number}", "price": 5} for number in range(300)]
    page = render_claims_report(source, [citing(text="5", place={"pointer": "/250/price"})])
    assert texts(page, "tr:has(.cited) td:first-child") == ["lamp 250"]
    assert texts(page, "#source p.quiet") == ["Not shown: 99 rows that no claim cites."]


def test_a_repeated_sentence_is_found_by_its_page_and_its_heading():
    sentence = Block(Kind.PARAGRAPH, "It is covered. Ask us.")
    blocks = [
        replace(block, page=page)
        for page, heading in ((1, "Rugs"), (2, "Lamps"), (2, "Rugs"))
        for block in (Block(Kind.HEADING, heading, level=1), sentence)
    ]
    answer = citing(text="Ask us.", context=["Rugs"], place={"source": "a.pdf", "page": 2})
    page = render_claims_report(Document(tuple(blocks), (Origin("a.pdf"),)), [answer])
    assert texts(page, ".document .page") == ["Page 1", "Page 2"]
    assert texts(page, ".document > :last-child .cited") == texts(page, ".cited") == ["Ask us."]
    assert texts(page, "a.cite") == ["[1] a.pdf, page 2"]


def test_each_chunk_is_named_and_holds_its_own_evidence(reasoner):
    chunks = ["We open at noon.", "Bo sings. No animals may enter."]
    page = render_claims_report(chunks, reasoner.verify(chunks, "No cats may enter."))
    assert texts(page, ".origin") == ["source 1", "source 2"]
    assert texts(page, ".document > :last-child .cited") == ["No animals may enter."]


def test_a_step_shows_its_licence(reasoner):
    page = reasoner.prove("A tall boy sang.", "A boy sang.")._repr_html_()
    assert texts(page, ".licence")[0].startswith("Licence ")


@pytest.mark.slow
def test_many_answers_are_listed_worst_first(reasoner, open_page):
    hostile = "`<img src=x onerror=alert(1)>`"
    answers = ["Thanks!", "No cats may enter.", f"Owls eat {hostile}.", "The shop sells wine."]
    entries = [
        Assessed(reasoner.assess(POLICY, answer), Request(POLICY, answer, hostile), f"line {line}")
        for line, answer in enumerate(answers, 1)
    ]
    entries.append(Assessed({"id": hostile, "error": hostile}, None, "line 5"))
    page = open_page("".join(render_assessments(entries)))
    titles = page.locator(".answer .title").all_text_contents()
    assert [title[5] for title in titles] == list("43521") and page.locator("img").count() == 0
    page.click(".answer > summary")
    assert "The shop does not sell wine." in page.inner_text(".answer[open] blockquote")
    page.check("[value=entailment]")
    assert page.locator(".answer:visible .opening").all_text_contents() == ["No cats may enter."]
