import pytest

from nnl_allennlp.explain.report import NOT_ENTAILMENT, Entry, render_report


@pytest.fixture
def open_report(open_page):
    return lambda entries, title="Proofs", **options: open_page(
        render_report(entries, title), **options
    )


def test_a_two_way_gold_label_accepts_a_contradiction(tokenwise, edits):
    entries = [Entry(tokenwise, NOT_ENTAILMENT), Entry(tokenwise, "neutral"), Entry(edits)]
    report = render_report([*entries, Entry({"error": "empty"}, "neutral")])
    assert "4 pairs: 1 entailment, 2 contradiction, 1 error. Accuracy 50.0% (1 of 2" in report


def test_without_gold_labels_there_is_no_matrix(edits):
    assert 'id="confusion"' in render_report([Entry(edits, "neutral")])
    assert 'id="confusion"' not in render_report([Entry(edits)])


@pytest.mark.slow
def test_markup_stays_text(open_report, markup):
    title = "</title><i>pairs</i>.csv"
    page = open_report([Entry(markup), Entry({"error": "bad <hr> cell"})], title)
    assert page.title() == page.inner_text("h1") == title
    text = page.text_content("#cards")
    for token in [*markup["premise_tokens"], *markup["hypothesis_tokens"], markup["id"]]:
        assert token in text
    assert "<u>no</u>" in text and "bad <hr> cell" in text
    assert page.locator("#cards :is(img, script, h2, u, s, hr)").count() == 0
    page.fill("#search", "<B>bold")
    assert page.inner_text("#shown") == "1–1 of 1"
    page.fill("#search", "")
    page.select_option("#label", "error")
    assert page.locator("article .label").all_inner_texts() == ["error"]


@pytest.mark.slow
def test_a_card_aligns_the_sentences_and_draws_the_tree(open_report, edits, tokenwise):
    page = open_report([Entry(edits), Entry(tokenwise)])
    page.locator(".logic summary").first.click()
    above, below = (page.locator("mark", has_text=word).first for word in ("animals", "cats"))
    assert (above.inner_text(), below.inner_text()) == ("animals↓2", "cats↓2")
    assert above.bounding_box()["x"] == below.bounding_box()["x"]
    assert above.bounding_box()["y"] < below.bounding_box()["y"]
    assert page.locator("svg").count() == 1
    assert page.locator("svg circle").count() == 5


@pytest.mark.slow
def test_filters_and_pages(open_report, edits, tokenwise):
    kinds = [(edits, "entailment")] * 6 + [(edits, "neutral")] * 1
    kinds += [(tokenwise, "contradiction")] * 2 + [(tokenwise, "entailment")]
    page = open_report(Entry(*kinds[n % 10], place=f"line {n + 1}") for n in range(500))

    def shown():
        return page.inner_text("#shown"), page.locator(".title").first.inner_text()

    assert page.locator("article").count() == 25
    assert page.locator("#confusion button").all_inner_texts() == (
        ["300", "50", "0"] + ["0", "100", "0"] + ["50", "0", "0"]
    )
    page.click("#next")
    assert shown() == ("26–50 of 500", "line 26")
    page.check("#wrong")
    assert shown() == ("1–25 of 100", "line 7")
    page.select_option("#label", "contradiction")
    assert shown() == ("1–25 of 50", "line 10")
    cell = "#confusion [data-gold=contradiction][data-label=contradiction]"
    page.click(cell)
    assert shown() == ("1–25 of 100", "line 8")
    page.click(cell)
    assert shown() == ("1–25 of 500", "line 1")
    page.fill("#search", "unicorn")
    assert page.inner_text("#shown") == "0 of 0" and page.is_disabled("#next")


@pytest.mark.slow
def test_a_proof_reads_as_sentences_and_the_logic_opens_on_demand(open_report, guessed):
    page = open_report([Entry(guessed)])
    assert page.locator(".chain .sentence bdi").all_inner_texts() == [
        "The bill was signed by the mayor at noon.",
        "The bill was signed by the mayor.",
        "The bill was approved by the mayor.",
    ]
    assert page.locator(".standing").all_inner_texts() == ["follows"] + 2 * ["follows, probably"]
    text = page.inner_text("article")
    for words in ("likely", "It may be a deadline.", "was asked: Does", "It is the same mayor."):
        assert words in text
    assert not any(sign in text for sign in "↑↓⊏⊐≡")
    page.focus(".logic summary")
    page.keyboard.press("Enter")
    assert all(sign in page.inner_text("article") for sign in "↑⊏≡")
    assert page.locator("mark").all_inner_texts() == ["signed↑3", "at↑", "noon↑2", "approved↑3"]
    assert page.locator("mark.dropped").all_inner_texts() == ["at↑", "noon↑2"]


@pytest.mark.slow
def test_pairs_filter_by_status_and_fit_a_phone(open_report, guessed, denied, edits, claims):
    page = open_report(map(Entry, [guessed, denied, edits, claims[2]]), width=320)
    assert "Proved: 2. Likely: 1." in page.inner_text("#summary")
    page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.select_option("#status", "likely")
    assert page.locator("article dd").last.inner_text() == guessed["hypothesis_text"]
    assert page.inner_text("#shown") == "1–1 of 1"
