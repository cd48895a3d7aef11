import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.documents import origins
from nnl_allennlp.documents.limits import MAX_FILE_BYTES, MAX_WORDS
from nnl_allennlp.documents.reading import read_source
from nnl_allennlp.errors import InputError


@pytest.fixture
def folder(tmp_path):
    for name in ("b.md", "old/a.txt", ".hidden.txt", "~$lock.docx", "logo.png"):
        path = tmp_path / "docs" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"A poodle is in room {len(name)}.")
    return tmp_path / "docs"


def names(source):
    return [origin.name for origin in read_source(source).origins]


def test_a_folder_gives_its_documents_in_order(folder, tmp_path):
    (tmp_path / "private.txt").write_text("Ann sang.")
    (folder / "link.txt").symlink_to(tmp_path / "private.txt")
    assert names(folder) == ["docs/b.md", "docs/old/a.txt"]


def test_chunks_are_named_by_their_number_or_their_label():
    assert names(["Ann sang.", "[7] Bob left."]) == ["1", "7"]


def test_a_string_is_never_opened(folder, outline):
    assert "poodle" not in str(outline(str(folder / "b.md")) + outline([str(folder / "b.md")]))


def test_evidence_names_its_file_and_its_page_or_offsets(folder, write_pdf):
    pdf = write_pdf([(60, 700, 10, "Ann sang.")], [(60, 700, 10, "Bob bought a car.")])
    answers = Reasoner(judge=None).verify([folder, pdf], "Bob bought a car. A dog is in room 4.")
    on_page, in_text = (answer["evidence"][0] for answer in answers)
    assert on_page["place"] == {"source": "source.pdf", "page": 2}
    assert (in_text["place"], in_text["span"]) == ({"source": "docs/b.md"}, [0, 22])


@pytest.mark.parametrize(
    "name, cause",
    [("a.doc", "save it as PDF"), ("a.png", "OCR"), ("gone.txt", "no such file"), ("", "no doc")],
)
def test_a_path_that_cannot_be_read_names_the_cause(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        read_source(tmp_path / name)


@pytest.mark.parametrize("source", [5, None, [], ["Ann sang.", 5]])
def test_what_is_no_source_is_refused(source):
    with pytest.raises(InputError, match="give"):
        read_source(source)


def test_the_limit_on_words_counts_all_chunks_together():
    chunk = "word " * (MAX_WORDS // 2 + 1)
    for source in (chunk * 2, [chunk, chunk]):
        with pytest.raises(InputError, match="200,000 words"):
            read_source(source)


def test_a_large_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.pdf").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="100 MB"):
        read_source(tmp_path / "a.pdf")


def test_a_folder_with_too_many_documents_is_refused(folder, monkeypatch):
    monkeypatch.setattr(origins, "MAX_FILES", 1)
    with pytest.raises(InputError, match="limit of 1 documents"):
        read_source(folder)
