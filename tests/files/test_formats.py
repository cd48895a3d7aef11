"""Every form of a file gives the same pairs, or an error that names the cause."""

import bz2
import csv
import functools
import gzip
import http.server
import io
import json
import lzma
import subprocess
import sys
import threading
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnl_allennlp.errors import InputError
from nnl_allennlp.files import json_rows, text
from nnl_allennlp.files.pairs import PairFormat, read_pairs

HEADER = ("premise", "hypothesis", "label")
PAIRS = [
    ("No otters sleep.", "No pups sleep.", "entailment"),
    ("The café, sadly; isn't open.", "The café is open.", "contradiction"),
    ('"Hush," said Mira.', 'Mira said "no"', "neutral"),
]
OBJECTS = [dict(zip(HEADER, pair, strict=True)) for pair in PAIRS]


def table(rows=(HEADER, *PAIRS), **options):
    output = io.StringIO()
    csv.writer(output, **{"lineterminator": "\n", **options}).writerows(rows)
    return output.getvalue()


def json_lines(objects=OBJECTS):
    return "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in objects)


def zipped(data, names=("pairs",)):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name in names:
            archive.writestr(name, data)
    return output.getvalue()


@pytest.fixture
def write(tmp_path):
    def write(content, name="data"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def triples(path, **options):
    return [pair[:3] for pair in read_pairs(path, **options)]


FORMS = {
    "csv": table(),
    "tsv": table(delimiter="\t"),
    "raw tsv": "".join("\t".join(row) + "\n" for row in (HEADER, *PAIRS)),
    "jsonl": json_lines(),
    "array": json.dumps(OBJECTS, ensure_ascii=False),
    "indented array": json.dumps(OBJECTS, ensure_ascii=False, indent=2),
}
SAVINGS = {
    "utf-8": str.encode,
    "byte-order mark": lambda s: s.encode("utf-8-sig"),
    "crlf": lambda s: s.replace("\n", "\r\n").encode(),
    "cr": lambda s: s.replace("\n", "\r").encode(),
    "utf-16": lambda s: s.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-le without a mark": lambda s: s.encode("utf-16-le"),
    "utf-16-be without a mark": lambda s: s.encode("utf-16-be"),
    "utf-32": lambda s: s.encode("utf-32"),
    "windows-1252": lambda s: s.replace("'", "’").encode("cp1252"),
    "no-break space": lambda s: s.replace("No otters", "No\u00a0otters").encode(),
    "decomposed accents": lambda s: s.replace("é", "e\u0301").encode(),
    "blank lines": lambda s: ("\n" + s.replace("\n", "\n \n")).encode(),
    "no last line end": lambda s: s.rstrip().encode(),
    "case and padding": lambda s: (
        s.replace("premise", " Premise ").replace("label", "Gold Label").replace("neu", " NEU")
    ).encode(),
    "gzip": lambda s: gzip.compress(s.encode("utf-16")),
    "bzip2": lambda s: bz2.compress(s.encode()),
    "xz": lambda s: lzma.compress(s.encode()),
    "zip": lambda s: zipped(s.encode()),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_every_form_reads_alike_however_it_is_saved(write, saving):
    for form, content in FORMS.items():
        assert triples(write(SAVINGS[saving](content))) == PAIRS, form


@pytest.mark.parametrize(
    "content",
    [
        table(delimiter=";"),
        table(quoting=csv.QUOTE_ALL),
        table(quoting=csv.QUOTE_ALL, delimiter="\t"),
        table(quoting=csv.QUOTE_ALL).replace('","', '" , "'),
        table([("[Draft] pairs, spring",), ("Exported", "today"), (), HEADER, *PAIRS]),
        "sep=;\n" + table(delimiter=";"),
        table([(*row, "") for row in (HEADER, *PAIRS)]) + ",,,\n",
        table([("note", *row[::-1]) for row in (HEADER, *PAIRS)]),
        table([HEADER, *[(a.replace(" ", "\n"), b, label) for a, b, label in PAIRS]]),
        table([HEADER, *[(a.replace(" ", "\n"), b, c) for a, b, c in PAIRS]], delimiter="\t"),
        table([(c, a, b.replace(" ", "\n")) for a, b, c in (HEADER, *PAIRS)], delimiter="\t"),
        table([HEADER, *PAIRS[:2], ("“Hush,” said Mira.", "Mira said “no”", "neutral")]),
        "".join(json.dumps(item, indent=2) for item in OBJECTS),
    ],
)
def test_arrangements(write, content):
    assert triples(write(content)) == PAIRS


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.tuples(*[st.text('ab" ,', max_size=6)] * 2), min_size=1, max_size=5))
def test_stray_quotes_in_a_tsv_swallow_no_row(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "stray.tsv"
    lines = [f"{a}\t{number}\t{b}\n" for number, (a, b) in enumerate(cells)]
    path.write_text("sentence1\tid\tsentence2\n" + "".join(lines))
    rows = list(PairFormat().rows(path))
    assert [(row.cells["id"], row.problem) for row in rows] == [
        (str(number), None) for number in range(len(cells))
    ]


def test_a_bad_row_spoils_only_itself(write):
    content = 'premise,hypothesis,id\n"Open, never closed,b,1\na,b,2\na,b,c,3\na,b,4\n'
    rows = list(PairFormat().rows(write(content)))
    assert [row.line for row in rows] == [2, 3, 4, 5]
    assert "quote" in rows[0].problem and "4 cells" in rows[2].problem
    assert [rows[1].cells["id"], rows[3].cells["id"]] == ["2", "4"]


@pytest.mark.parametrize("first", ["oops", "[1, 2]", "[]", '{"premise": "a"', "{", "7"])
def test_a_bad_first_line_does_not_hide_json_lines(write, first):
    rows = list(PairFormat().rows(write(f"{first}\n{json_lines()}")))
    assert rows[0].problem and [row.cells for row in rows[1:]] == OBJECTS


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_an_overlong_line_is_refused_and_the_next_is_read(write, form):
    content = FORMS[form].replace("otters", "o" * (2 * text.MAX_LINE_LENGTH))
    first, *rest = PairFormat().rows(write(content))
    assert "more than 1,000,000 characters" in first.problem
    assert [(row.line - first.line, row.cells) for row in rest] == list(enumerate(OBJECTS))[1:]


@pytest.mark.parametrize("indent", [None, 1])
def test_an_array_may_be_longer_than_a_line(write, monkeypatch, indent):
    monkeypatch.setattr(text, "MAX_LINE_LENGTH", 150)
    monkeypatch.setattr(json_rows, "MAX_LINE_LENGTH", 150)
    assert triples(write(json.dumps(OBJECTS * 20, indent=indent))) == PAIRS * 20


@pytest.mark.parametrize(
    "content, message",
    [
        (json_lines() + "{oops}\n", r"line 4: invalid JSON"),
        (json_lines() + '{"premise": "a"}\n', r"line 4: the key 'hypothesis' is missing"),
        (json_lines([{**OBJECTS[0], "premise": 7}]), r"line 1: the premise is a number"),
        (json_lines([{**OBJECTS[0], "hypothesis": " \u200b"}]), r"line 1: the hypothesis is empty"),
        (json_lines([{**OBJECTS[0], "label": 0}]), r"line 1: the integer label 0 is ambiguous"),
        ('{"premise": "\\ud83d", "hypothesis": "b"}', r"line 1: .* not valid Unicode"),
        ('{"id": ' + "[" * 200 + "]" * 200 + "}", r"line 1: .* more than 100 deep"),
        ('{"id": ' + "[" * 50_000, r"line 1: .* more than 100 deep"),
        (FORMS["indented array"][:-2], r"cut short"),
        (FORMS["indented array"].replace('"contra', "contra"), r"line 10: invalid JSON"),
        (table() + "a,b,maybe\n", r"line 5: 'maybe' is not a label.*label_map"),
        (table() + "a,\n", r"line 5: the hypothesis is empty"),
        (table() + "a;b;neutral\n", r"line 5: the row has one cell"),
        ("left,right\na,b\n", r"line 1: found the columns 'left', 'right'.*`columns`"),
        ("premise,Premise,hypothesis\na,b,c\n", r"same name"),
        (table([HEADER]), r"no pairs"),
        ("", r"no pairs"),
        ("<?xml version='1.0'?><a><b></a>", r"invalid XML.*line 1"),
        (gzip.compress(table().encode())[:-12], r"damaged"),
        (zipped(b"", ["[Content_Types].xml", "xl/workbook.xml"]), r"save it as CSV"),
        (zipped(b"", ["a", "b"]), r"2 files"),
        (b"PAR1\x15\x04", r"Parquet"),
    ],
    ids=lambda value: ascii(value[:20]) if isinstance(value, str) else None,
)
def test_errors_name_the_file_and_the_cause(write, content, message):
    path = write(content)
    with pytest.raises(InputError, match=message) as error:
        triples(path)
    assert str(error.value).startswith(str(path))


def test_paths_joined_with_commas(write):
    first, second, odd = write(table(), "a.csv"), write(json_lines()), write(table(), "b, c.csv")
    assert triples(f"{first},{second}") == triples([first, odd]) == PAIRS * 2
    assert triples(odd) == PAIRS
    with pytest.raises(InputError, match="absent: no such file"):
        triples(f"{first},absent")


def test_a_url_and_a_member_of_an_archive(write, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    write(gzip.compress(table().encode()), "pairs.csv.gz")
    write(zipped(json_lines(), ["train", "dev"]), "all.zip")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}"
        try:
            assert triples(f"{site}/pairs.csv.gz,{site}/all.zip!dev") == PAIRS * 2
            with pytest.raises(InputError, match="absent.csv"):
                triples(f"{site}/absent.csv")
        finally:
            server.shutdown()


def test_standard_input_without_torch():
    code = (
        "import sys; from nnl_allennlp.files.pairs import read_pairs;"
        "print(len(list(read_pairs('-'))), {'torch', 'allennlp', 'spacy'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", code], input=table().encode("utf-16"))
    assert output.decode().strip() == "3 set()"
