"""Text that is not Unicode is read as named, and never in silence."""

import gzip
import lzma

import pytest

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.bracketed import BracketedFormat
from nnl_allennlp.files.lexicon import read_lexicon
from nnl_allennlp.files.pairs import PairFormat, read_pairs
from nnl_allennlp.files.text import read_text

SENTENCES = {
    "mac_roman": "He didn’t pay at the café.",
    "cp1250": "Dvořák doesn’t visit Łódź.",
    "shift_jis": "The dog in 東京 doesn’t bark.",
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "pairs.csv"


def premises(path, **options):
    return [pair.premise for pair in read_pairs(path, **options)]


@pytest.mark.parametrize("encoding", SENTENCES)
def test_a_named_encoding_is_read_without_a_warning(path, caplog, encoding):
    path.write_bytes(f"premise,hypothesis\n{SENTENCES[encoding]},b\n".encode(encoding))
    assert premises(path, encoding=encoding) == [SENTENCES[encoding].replace("’", "'")]
    assert not caplog.text


@pytest.mark.parametrize("encoding", SENTENCES)
def test_one_warning_says_what_was_taken_and_how_to_name_another(path, caplog, encoding):
    path.write_bytes(("premise,hypothesis\n" + f"{SENTENCES[encoding]},b\n" * 3).encode(encoding))
    assert len(list(PairFormat().rows(path))) == 3
    [warning] = caplog.messages
    assert warning.startswith(f"{path}: ")
    assert "Windows-1252" in warning and "--encoding" in warning


def test_bytes_that_cannot_be_read_spoil_only_their_row(path):
    path.write_bytes(b"premise,hypothesis\nIt doesn\x81ft.,b\nIt does.,b\n")
    pair_format = PairFormat()
    bad, good = pair_format.rows(path)
    with pytest.raises(InputError, match="premise is not valid Unicode.*--encoding"):
        pair_format.pair(bad)
    assert pair_format.pair(good).premise == "It does."


@pytest.mark.parametrize(
    "text", ["é", "A fee of €300 million .", "€5–£3 ½", "Ünïcödé", "“…”", "ÀÈÌ ×÷ ¿¡"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-32"])
def test_short_texts_full_of_symbols(path, text, encoding):
    path.write_bytes(f"a,b\n{text}\n".encode(encoding))
    assert read_text(path) == f"a,b\n{text}\n"


def test_a_late_line_in_windows_1252_leaves_the_others_alone(path, caplog):
    start = "premise,hypothesis\n" + "The café shut.,b\n" * 5000
    path.write_bytes(start.encode() + "The café shut.,b\n".encode("cp1252"))
    assert set(premises(path)) == {"The café shut."}
    assert "Windows-1252" in caplog.text


def test_a_long_file_in_utf_8_is_read_wherever_its_first_megabyte_ends(path, caplog):
    for padding in range(3):
        text = "x" * padding + "東京 is far.\n東京" * 70_000
        path.write_bytes(text.encode())
        assert read_text(path) == text
    assert not caplog.text


def test_stray_zero_bytes_do_not_make_utf_16(path):
    path.write_bytes("premise,hypothesis\nA\0café,b\0\n".encode())
    assert premises(path) == ["A café"]


def test_a_whole_text_keeps_its_line_ends_and_drops_the_mark(path):
    text = "Refunds\r\n\r\nWe pay.\rSoon. " + "x" * 1_000_000 + "\n"
    path.write_bytes(gzip.compress(text.encode("utf-8-sig")))
    assert read_text(path) == text


@pytest.mark.parametrize("read", [read_text, read_lexicon])
def test_whole_files_refuse_bytes_that_cannot_be_read(path, read):
    path.write_bytes("a\t<\tb\nit’s\t<\tb\n".encode("shift_jis"))
    with pytest.raises(InputError, match="line 2: .*--encoding"):
        read(path)
    assert "it" in str(read(path, "shift_jis"))


def test_bracketed_files_take_an_encoding(path):
    path.write_bytes("<\t( Łódź x )\tx\n".encode("cp1250"))
    assert [pair.premise for pair in BracketedFormat(encoding="cp1250").read(path)] == [
        "( Łódź x )"
    ]


@pytest.mark.parametrize("name", ["klingon", "hex", 7])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(InputError, match="is not an encoding"):
        PairFormat(encoding=name)


def test_the_wrong_wide_encoding_is_named(path):
    path.write_text("premise,hypothesis\na,b\n")
    with pytest.raises(InputError, match="is not utf-32.*--encoding"):
        premises(path, encoding="utf-32")


@pytest.mark.parametrize(
    "name, pack",
    [
        ("unpacked.csv.gz", bytes),
        ("pairs.lzma", lambda data: lzma.compress(data, lzma.FORMAT_ALONE)),
        ("joined.gz", lambda data: gzip.compress(data[:9]) + gzip.compress(data[9:])),
    ],
)
def test_compression_goes_by_the_content(tmp_path, name, pack):
    (tmp_path / name).write_bytes(pack(b"premise,hypothesis\na,b\n"))
    assert premises(tmp_path / name) == ["a"]


def test_zstandard(path):
    from xopen import xopen

    with xopen(path, "wb", format="zst", threads=0) as file:
        file.write(b"premise,hypothesis\na,b\n")
    assert premises(path) == ["a"]
