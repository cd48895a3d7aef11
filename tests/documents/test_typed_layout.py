import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnl_allennlp.documents.reading import read_source
from nnl_allennlp.documents.text import read_blocks

PROSE = (
    "The old ferry leaves the quay at noon and then sails on to Hull, where Dr. Lee meets the "
    "crew. It is not true that Ann stole the book. A well-known firm in New York insures the boat."
)


@pytest.mark.parametrize("width", range(32, 100, 5))
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_wrapping_changes_nothing(outline, width, line_end):
    assert outline(textwrap.fill(PROSE, width).replace("\n", line_end)) == outline(PROSE)


@pytest.mark.parametrize(
    "typed, clean",
    [
        ("It is not true that\nAnn stole the book.", "It is not true that Ann stole the book."),
        ("It covers acci-\ndental damage.", "It covers accidental damage."),
        ("It covers acci\u00addental ﬁre.", "It covers accidental fire."),
        ("The fee is non-\nrefundable.", "The fee is non-refundable."),
        ("It is false that\n\nPage 2 of 9\n\nBob left.", "It is false that Bob left."),
        ("Guide\nIt is false that\n1\fGuide\nBob left.\n2", "It is false that Bob left."),
        ("Bikes are free.[3] Cars pay.² Dogs swim†.", "Bikes are free. Cars pay. Dogs swim."),
        ("Bring:\n\uf0b7\tA pen\n•A card", "Bring:\n\n- A pen\n- A card"),
        ("\x1b[32mBikes\x1b[0m are free.", "Bikes are free."),
        ("THE FEE IS NOT REFUNDABLE.", "The fee is not refundable."),
        ("Bikes are free.The trip takes 40 minutes.", "Bikes are free. The trip takes 40 minutes."),
        ("\ufeffBikes  are\u00a0free.", "Bikes are free."),
        ("Rugs\nCovered for 5 years.", "# Rugs\n\nCovered for 5 years."),
        (
            "The shop opened in the spring of 2019.\nRugs\nCovered for 5 years.",
            "The shop opened in the spring of 2019.\n\n# Rugs\n\nCovered for 5 years.",
        ),
        ("Fees:\nPlan   Price\nPlus   $25", "Fees:\n\n| Plan | Price |\n|-|-|\n| Plus | $25 |"),
    ],
)
def test_a_text_reads_as_its_clean_form_does(outline, typed, clean):
    assert outline(typed) == outline(clean)


@pytest.mark.parametrize(
    "text",
    [
        "- 5 degrees is cold.",
        "The hall has 40 m².",
        "The range is [1, 5].",
        "Use ASP.Net or 2*3*4.",
    ],
)
def test_what_only_looks_like_layout_is_kept(outline, text):
    assert outline(text) == [f"paragraph: {text}"]


def test_one_long_line_does_not_hide_that_the_others_are_wrapped(outline):
    text = PROSE + " Its mate lives in the quiet old country town of Market Weighton."
    wrapped = textwrap.fill(text, 62)
    assert "Market\nWeighton" in wrapped
    longer = "ferry, which was built at a yard on the Clyde,"
    assert outline(wrapped.replace("ferry", longer)) == outline(text.replace("ferry", longer))


def test_a_doubtful_line_break_is_marked():
    [block] = read_source("the cat sat\nthe dog ran").blocks
    assert block.breaks == (block.text.index("the dog"),)


def test_clauses_are_nested_by_their_numbers():
    text = "8. Termination\n8.1 Either party may leave if:\n(a) it pays; or\n(b) it asks.\n8.2 Go."
    found = [(block.kind.value, block.marker) for block in read_source(text).blocks]
    assert found == [("heading", "8."), *(("item", m) for m in ("8.1", "(a)", "(b)", "8.2"))]


def test_turns_have_speakers_and_the_fields_of_a_form_do_not():
    talk = read_source("[00:04] Agent: Hello.\nHow are you?\n[00:09] Ann Lee: I paid.").blocks
    assert [(turn.speaker, turn.text) for turn in talk] == [
        ("Agent", "Hello."),
        ("Agent", "How are you?"),
        ("Ann Lee", "I paid."),
    ]
    assert not any(block.speaker for block in read_source("Note: Go.\nWarning: Stop.").blocks)


PIECES = [*'.?!"-#*>|:()\n\n\r \t\x0c\u00a0\u2028…', "Ann", "sang", "1", "Dr", "é"]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_each_letter_that_is_read_stands_at_its_offset(text):
    for block in read_blocks(text):
        for offset, letter in enumerate(block.text if not block.fields else ""):
            if letter.isalpha():
                assert text[slice(*block.original((offset, offset + 1)))] == letter


def test_people_who_take_turns_are_speakers():
    talk = read_source("Ann: The launch is on Tuesday.\nBob: No, it moved.\nAnn: Right.").blocks
    assert [turn.speaker for turn in talk] == ["Ann", "Bob", "Ann"]
