import pytest

from nnl_allennlp.documents.limits import MAX_PAGES
from nnl_allennlp.documents.reading import read_source
from nnl_allennlp.errors import InputError

PICTURE = "q 400 0 0 600 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def lines(*texts, top=760):
    return [(60, top - 12 * number, 10, text) for number, text in enumerate(texts)]


def test_a_sentence_runs_over_the_end_of_a_page_and_its_furniture(write_pdf):
    def page(number, *texts):
        return [(60, 810, 10, "Staff guide"), *lines(*texts), (280, 30, 12, f"Guide - {number}")]

    path = write_pdf(
        page(1, "Some say that the shop is shut, but it is not true that"),
        page(2, "Ann stole the book. The policy covers acci-", "dental damage."),
    )
    [block] = read_source(path).blocks
    assert block.text == (
        "Some say that the shop is shut, but it is not true that Ann stole the book. "
        "The policy covers accidental damage."
    )
    assert [block.page_at(block.text.index(word)) for word in ("that Ann", "Ann")] == [1, 2]


def test_a_sentence_that_recurs_at_the_top_of_some_pages_is_kept(write_pdf, outline):
    pages = [lines("Ann sang."), lines("It is free.", "Bob left."), lines("It is free.", "Cy won.")]
    assert outline(write_pdf(*pages)).count("paragraph: It is free.") == 2


def test_columns_are_read_one_after_the_other(write_pdf, outline):
    left = [f"The clerk files note {n} in the" if n % 2 else "hall." for n in range(1, 11)]
    right = [(320, y, size, text.replace("clerk", "judge")) for _, y, size, text in lines(*left)]
    found = outline(write_pdf([*lines(*left), *right]))
    assert found[::5] == [
        f"paragraph: The {who} files note 1 in the hall." for who in ("clerk", "judge")
    ]


def test_a_centred_header_names_its_columns(write_pdf, outline):
    rows = [(150, 350, "Plan", "Price"), (60, 260, "Basic", "$10"), (60, 260, "Plus", "$25")]
    cells = [
        (x, 700 - 20 * number, 10, text)
        for number, row in enumerate(rows)
        for x, text in zip(row[:2], row[2:], strict=True)
    ]
    assert outline(write_pdf(cells))[-1] == "record: Plan: Plus; Price: $25"


def test_a_table_may_be_typed_with_bars(write_pdf, outline):
    page = lines("The fees are below.", "Plan | Price", "Basic | $10", "Plus | $25")
    assert outline(write_pdf(page))[-1] == "record: Plan: Plus; Price: $25"


@pytest.mark.parametrize(
    "unseen",
    [
        ["1 g", (60, 700, 10, "Bob left.")],
        ["3 Tr", (60, 700, 10, "Bob left.")],
        [(60, 700, 1, "Bob left.")],
        [(60, 900, 10, "Bob left.")],
        [(60, 700, 10, "Bob left."), "58 703 m 120 703 l S"],
    ],
    ids=["white", "invisible", "tiny", "off the page", "struck out"],
)
def test_what_a_reader_cannot_see_is_not_read(write_pdf, outline, unseen):
    assert outline(write_pdf([*lines("Ann sang."), *unseen])) == ["paragraph: Ann sang."]


@pytest.mark.parametrize("turn", ["0 1 -1 0 800 100", "-1 0 0 -1 500 900", "0 -1 1 0 -400 700"])
def test_a_page_that_is_set_sideways_reads_as_an_upright_one(write_pdf, outline, turn):
    page = lines("Some say so, but it is not true that", "Ann stole the book. The fee is 15%.")
    assert outline(write_pdf([f"{turn} cm", *page])) == outline(write_pdf(page, name="b.pdf"))


def test_a_watermark_is_left_out_with_a_warning(write_pdf):
    page = [*lines("Ann sang in the choir."), "0.7 0.7 -0.7 0.7 200 300 cm", (0, 0, 60, "DRAFT")]
    document = read_source(write_pdf(page))
    assert [block.text for block in document.blocks] == ["Ann sang in the choir."]
    assert "watermark" in document.warnings[0]


def test_a_scan_is_read_only_where_it_has_a_layer_of_text(write_pdf):
    document = read_source(write_pdf([PICTURE, "3 Tr", (60, 400, 10, "Ann sang.")], [PICTURE]))
    assert [block.text for block in document.blocks] == ["Ann sang."]
    assert "page 2 is a picture" in document.warnings[0]
    with pytest.raises(InputError, match="source.pdf: every page is a picture.*OCR"):
        read_source(write_pdf([PICTURE]))


def test_an_encrypted_file_is_named_as_such(write_pdf):
    key = "ab" * 32
    trailer = f"/ID[<{key}><{key}>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>"
    with pytest.raises(InputError, match="source.pdf: it is encrypted"):
        read_source(write_pdf(lines("Ann sang."), trailer=trailer))


@pytest.mark.parametrize("length", [0, 60, 300])
def test_a_file_that_is_cut_short_is_named_as_damaged(write_pdf, length):
    path = write_pdf(lines("Ann sang."))
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(InputError, match="source.pdf: it is damaged"):
        read_source(path)


def test_too_many_pages_are_refused(write_pdf):
    with pytest.raises(InputError, match="2,000 pages"):
        read_source(write_pdf(*[[]] * (MAX_PAGES + 1)))
