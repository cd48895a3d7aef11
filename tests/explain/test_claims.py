import pytest

from nnl_allennlp.explain.claims import claim_cells, render_claims, render_claims_report

EXPECTED = """\
1.  Ann lends maps.
    CONTRADICTED, PROVED
    Evidence    [1] “Ann does not lend maps.”
    Differs     The claim leaves out “not”.
    Conflict    [65] “Ann lends maps.” (supported, proved)

2.  Bo is a member and loans last 28 days.
    CONTRADICTED, LIKELY
    Part        Bo is a member. (supported, proved)
      Evidence    [64] “Bo is a member.”
    Part        Loans last 28 days. (contradicted, likely)
      Evidence    [2] “Loans last 21 days.”
      Guess       This usually holds, but not always.
    Differs     The claim says “28” in place of “21”.

3.  Bo votes.
    SUPPORTED, PROVED
    Evidence    [63] “All members vote.”
                [64] “Bo is a member.”
    Derived     Step 1: Bo votes. (From [63] and [64]. All means each.)

4.  Owls eat mice.
    UNSUPPORTED

5.  On and on.
    ERROR
    Cause       the claim is too long

5 claims: 1 supported (1 proved), 2 contradicted (1 proved, 1 likely), 1 unsupported, 1 with an error."""  # noqa: E501


def test_the_claims_in_a_terminal(claims):
    assert render_claims(claims, 120) == EXPECTED


def test_a_warning_about_the_source_is_shown_once(claims, source):
    for claim in claims[:4]:
        claim["warnings"] = ["Sentence 9 is too long."]
    claims[2]["warnings"].append("The search stopped.")
    for text in (render_claims(claims), render_claims_report(source, claims)):
        assert text.count("Sentence 9 is too long.") == text.count("The search stopped.") == 1


def test_sentences_that_contradict_each_other_have_no_verdict(claims, source):
    claims[3]["conflict"] = claims[0]["evidence"] + claims[1]["evidence"]
    assert "UNSUPPORTED\n    Conflict    [1] “Ann does not lend maps.”\n" in render_claims(claims)
    page = render_claims_report(source, claims[3:4])
    assert page.count("This sentence is at odds with another") == 2 and "No sentence" not in page


def test_a_reason_for_finding_nothing_is_printed(claims):
    claims[3]["evidence"] = claims[2]["evidence"]
    claims[3]["proof"][0]["reason"] = "“Owls” is nowhere in the source."
    assert "    Reason      “Owls” is nowhere in the source." in render_claims(claims)


def test_a_flagged_claim_names_its_words_its_reading_and_the_place_of_its_evidence(claims):
    answer = claims[1]["parts"][1]
    answer["claim"] = {"index": 0, "span": [7, 15], "text": "28 days.", "meaning": "It is 28 days."}
    answer["spans"] = [{"start": 7, "end": 9, "reason": "The source says 21."}]
    answer["evidence"][0] |= {
        "context": ["Library", "Books"],
        "place": {"source": "rules.pdf", "page": 2},
        "doubt": "It stands in a quotation.",
    }
    greeting = {"claim": {"index": 1, "text": "Enjoy!", "checked": False}, "label": "neutral"}
    assert render_claims([answer, greeting]).splitlines() == [
        "1.  28 days.",
        "    CONTRADICTED, LIKELY",
        "    Read as     It is 28 days.",
        "    Flagged     “28”: The source says 21.",
        "    Evidence    [2] “Loans last 21 days.” (rules.pdf, page 2; Library › Books)",
        "    Guess       This usually holds, but not always.",
        "    Doubt       It stands in a quotation.",
        "",
        "2.  Enjoy!",
        "    NO CLAIMS",
        "",
        "1 claim: 1 contradicted (1 likely). 1 sentence with no claims.",
    ]


def test_control_characters_do_not_reach_the_terminal(claims):
    claims[0]["evidence"][0]["text"] = "\x1b[2J\u202eAnn"
    assert "[1] “?[2J?Ann”" in render_claims(claims)


def test_the_cells_of_a_claim(claims):
    assert list(claim_cells(claims[1]).values()) == [
        2,
        "Bo is a member and loans last 28 days.",
        "contradicted",
        "says “28” in place of “21”",
    ]
    assert claim_cells(claims[4])["verdict"] == "error"


def chosen(page):
    """The open claims, and the highlighted sentences of the source."""
    page.evaluate("new Promise(requestAnimationFrame)")  # `toggle` comes after the click
    numbers = page.locator(".claim[open] .number").all_inner_texts()
    return numbers, page.locator(".cited.chosen").all_inner_texts()


def cited(text):
    return f".cited:text-is('{text}')"


VOTE = cited("All members vote.")


def is_in_view(page, selector):
    box = page.locator(selector).bounding_box()
    return 0 <= box["y"] <= page.viewport_size["height"] - box["height"]


@pytest.mark.slow
def test_a_click_on_a_claim_shows_its_evidence_beside_it(open_page, source, claims):
    page = open_page(render_claims_report(source, claims))
    left, right = (page.locator(name).bounding_box() for name in ("#claims", "#source"))
    assert left["y"] == right["y"] and left["x"] + left["width"] < right["x"]
    assert chosen(page) == ([], []) and not is_in_view(page, VOTE)
    page.click("#claim-3 > summary")
    assert chosen(page) == (["3"], ["All members vote.", "Bo is a member."])
    assert is_in_view(page, VOTE)
    assert "From [63] and [64]." in page.inner_text("#claim-3")
    page.click("#claim-2 > summary")
    assert chosen(page) == (["2"], ["Loans last 21 days.", "Bo is a member."])
    assert page.locator("#claim-2 em:visible").all_inner_texts() == ["28", "21", "28"]
    page.click("#claim-2 > summary")
    assert chosen(page) == ([], [])
    page.check("[value=neutral]")
    assert page.locator(".claim:visible .text").all_inner_texts() == ["Owls eat mice."]
    page.click(cited("Ann lends maps.") + " + a")
    assert chosen(page) == (["1"], ["Ann does not lend maps.", "Ann lends maps."])
    assert "The evidence points both ways." in page.inner_text("#claim-1 .conflict")


@pytest.mark.slow
def test_the_keyboard_reaches_claims_and_evidence(open_page, source, claims):
    page = open_page(render_claims_report(source, claims))

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
        return page.evaluate("(e = document.activeElement).id || e.parentElement.id")

    assert press("Tab", "Tab", "Tab", "Enter") == "claim-1"
    assert chosen(page)[0] == ["1"]
    assert press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp") == "claim-3"
    assert press("Tab", "Enter") == page.get_attribute(VOTE, "id")
    assert press("Tab", "Enter") == "claim-3"
    assert chosen(page)[0] == ["3"]


@pytest.mark.slow
def test_on_a_phone_links_lead_to_the_source_and_back(open_page, source, claims):
    page = open_page(render_claims_report(source, claims), width=320)
    page.click("#claim-1 > summary")
    page.click("#claim-1 .logic summary")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.click("#claim-3 > summary")
    page.click("#claim-3 a.cite")
    assert is_in_view(page, VOTE) and not is_in_view(page, "#claim-3 > summary")
    page.click(f"{VOTE} + a")
    assert is_in_view(page, "#claim-3 > summary")


@pytest.mark.slow
def test_verdicts_need_neither_colour_nor_a_script(open_page, source, claims):
    page = open_page(render_claims_report(source, claims), java_script_enabled=False)
    assert page.locator(".outcome .verdict").all_inner_texts() == [
        "✗ contradicted",
        "✗ contradicted",
        "✓ supported",
        "? unsupported",
        "! error",
    ]
    assert page.locator(".outcome .status").all_inner_texts() == ["proved", "likely", "proved"]
    page.click("#claim-1 > summary")
    assert page.locator("#claim-1 .chain .sentence").all_inner_texts() == [
        "Ann lends maps. is ruled out"
    ]


@pytest.mark.slow
def test_markup_stays_text(open_page, markup):
    hostile = " ".join(markup["premise_tokens"])
    source = f"```\n{hostile}\n</div></main>{{{{7*7}}}}\n```"
    place = {"source": hostile, "pointer": hostile}
    cited = {"index": 1, "span": [4, 4 + len(hostile)], "text": hostile}
    cited |= {"context": [hostile], "place": place, "doubt": hostile}
    markup["proof"][1].update(reason=hostile, doubt=hostile, asked=[hostile] * 2, sentence=hostile)
    lemma = {"statement": hostile, "from": [], "reason": hostile, "doubt": hostile, "sure": False}
    answer = {
        **markup,
        "label": "entailment",
        "claim": {
            "index": 0,
            "span": [0, len(hostile)],
            "text": hostile,
            "meaning": f"So {hostile}",
        },
        "spans": [{"start": 0, "end": len(hostile), "reason": f'" onclick="{hostile}'}],
        "evidence": [cited],
        "conflict": [{**cited, "label": "contradiction", "status": "likely"}],
        "lemmas": [lemma],
        "assumptions": [hostile],
        "warnings": [hostile],
    }
    failed = {"claim": {"index": 1, "text": hostile}, "error": hostile}
    page = open_page(render_claims_report(source, [answer, failed], hostile))
    assert page.title() == hostile
    assert (
        page.locator("main :is(img, script, u, s, h1, [onclick]), b:text-is('bold')").count() == 0
    )
    assert page.text_content("#claim-1").count(hostile) == 22
    page.evaluate("document.querySelectorAll('.back, .note').forEach((mark) => mark.remove())")
    assert page.inner_text("#source .pane").split() == source.strip("`").split()
