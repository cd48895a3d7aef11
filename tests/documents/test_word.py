import pytest

from nnl_allennlp.documents.limits import MAX_MARKUP_BYTES
from nnl_allennlp.documents.reading import read_source
from nnl_allennlp.errors import InputError


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


@pytest.mark.parametrize(
    "gone",
    [
        run("not ", "<w:strike/>"),
        run("not ", "<w:dstrike/>"),
        run("not ", "<w:vanish/>"),
        "<w:del><w:r><w:delText>not </w:delText></w:r></w:del>",
    ],
)
def test_struck_hidden_and_deleted_words_are_not_read(write_word, outline, gone):
    path = write_word(f"<w:p>{run('It is ')}{gone}<w:ins>{run('free.')}</w:ins></w:p>")
    assert outline(path) == ["paragraph: It is free."]


def test_a_footnote_mark_goes_and_a_power_stays(write_word, outline):
    raised = run("2", '<w:vertAlign w:val="superscript"/>')
    path = write_word(f"<w:p>{run('The hall')}{raised}{run(' has 40 m')}{raised}{run('.')}</w:p>")
    assert outline(path) == ["paragraph: The hall has 40 m²."]


def test_a_quotation_is_marked_and_offsets_count_the_text(write_word):
    document = read_source(write_word(("H1", "News"), ("Quote", "Bob left.")))
    quoted = document.blocks[1]
    assert quoted.is_quoted
    assert document.origins[0].text[slice(*quoted.original((0, 3)))] == "Bob"


@pytest.mark.parametrize(
    "content, cause",
    [(b"\xd0\xcf\x11\xe0" + bytes(99), "encrypted"), (b"PK\x03\x04", "damaged"), (b"", "damaged")],
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, content, cause):
    (tmp_path / "a.docx").write_bytes(content)
    with pytest.raises(InputError, match=f"a.docx: it is {cause}"):
        read_source(tmp_path / "a.docx")


def test_a_file_without_text_may_be_a_scan(write_word):
    with pytest.raises(InputError, match="no text.*OCR"):
        read_source(write_word())


def test_a_small_file_that_unpacks_past_the_limit_is_refused(write_word):
    path = write_word(" " * MAX_MARKUP_BYTES)
    assert path.stat().st_size < 2**16
    with pytest.raises(InputError, match="unpacked.*30 MB"):
        read_source(path)
