"""Files as other programs export them."""

import gzip
import json
import re

import pytest

from nnl_allennlp.errors import InputError
from nnl_allennlp.files import json_rows, text
from nnl_allennlp.files.lexicon import load_lexicon, read_lexicon
from nnl_allennlp.files.pairs import PairFormat, read_pairs

ITEM = '{"premise": "a", "hypothesis": "b"}'


@pytest.fixture
def write(tmp_path):
    def write(content):
        (tmp_path / "data").write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "data"

    return write


@pytest.mark.parametrize("named", [1, 5])
def test_glue_has_the_gold_label_last_however_many_annotators(write, named):
    header = ["sentence1", "sentence2", *(f"label{n + 1}" for n in range(named)), "gold_label"]
    rows = [['"Hush', "b", *["neutral"] * votes, "entailment"] for votes in (1, 4, 5)]
    path = write("".join("\t".join(row) + "\n" for row in (header, *rows)))
    assert [pair[:3] for pair in read_pairs(path)] == [('"Hush', "b", "entailment")] * 3


def test_a_stray_tab_is_not_taken_for_an_annotator(write):
    path = write("sentence1\tsentence2\tlabel1\tgold_label\na\tb\tc\tneutral\tneutral\n")
    with pytest.raises(InputError, match="line 2: the row has 5 cells"):
        list(read_pairs(path))


def test_the_suggested_label_map_works_as_printed(write):
    rows = [{"premise": "a", "hypothesis": "b", "label": label} for label in (0, 2, -1, 1, 3)]
    path = write("\n".join(map(json.dumps, rows)))
    label_map = {}
    for line in (1, 5):
        with pytest.raises(InputError, match=f"line {line}: the integer label") as error:
            list(read_pairs(path, label_map=label_map))
        label_map |= json.loads(re.search(r"\{.*\}", str(error.value))[0])
    labels = [pair.label for pair in read_pairs(path, label_map=label_map)]
    assert labels == ["entailment", "contradiction", "neutral"]


@pytest.mark.parametrize("row", ["Otters swim.\tOtters move.", "otters swim\tthey move\tentails"])
def test_a_file_without_a_header_is_told_to_add_one(write, row):
    with pytest.raises(InputError, match="line 1: .*add a header line.*premise") as error:
        list(read_pairs(write(f"{row}\n{row}\n")))
    assert "`columns`" not in str(error.value)


def test_a_lexicon_that_contradicts_itself_names_both_lines(write):
    path = write("# terms\nzork\t<\tquux\nwug\t<\tquux\n\nquux\t|\tzork\n")
    for read in (read_lexicon, load_lexicon):
        with pytest.raises(InputError, match="data, lines 2 and 5: .*'quux' to 'zork'"):
            read(path)


def test_a_lexicon_with_a_header_may_have_a_title_and_notes(write):
    path = write(
        "Our terms, spring\n\nterm,relation,term,note\nzork,<,quux,seen twice\nwug,=,wog\n"
    )
    assert read_lexicon(path) == [
        ["zork", "forward_entailment", "quux"],
        ["wug", "equivalence", "wog"],
    ]


@pytest.mark.parametrize("second", ["term,relation,term", "zork,<,quux, the lesser"])
def test_no_part_of_a_lexicon_is_dropped_in_silence(write, second):
    with pytest.raises(InputError, match="line 2: "):
        read_lexicon(write(f"wug,=,wog\n{second}\n"))


def test_an_array_as_python_or_a_person_writes_it(write):
    item = '{"premise": "a\tb \\ud83d\\ude00 \\\\ud83d", "hypothesis": "b", "id": NaN}'
    [pair] = read_pairs(write(f"[{item},\n]"))
    assert (pair.premise, pair.id) == ("a b 😀 \\ud83d", None)


@pytest.mark.parametrize("bad", [b"\\ud83d", b"\\ude00", b"\x81"])
def test_a_bad_item_spoils_only_itself(write, bad):
    items = [ITEM.encode(), ITEM.encode().replace(b'"a"', b'"a%s"' % bad), b"7", ITEM.encode()]
    pair_format = PairFormat()
    rows = list(pair_format.rows(write(b"[\n" + b",\n".join(items) + b"\n]")))
    assert [row.line for row in rows] == [2, 3, 4, 5] and "not a number" in rows[2].problem
    assert pair_format.pair(rows[3]).premise == "a"
    with pytest.raises(InputError, match="not valid Unicode"):
        pair_format.pair(rows[1])


def test_an_escape_may_lie_across_two_parts_of_a_long_line(write, monkeypatch):
    monkeypatch.setattr(text, "MAX_LINE_LENGTH", 100)
    path = write(json.dumps([{"premise": "😀😀😀", "hypothesis": "b"}] * 50))
    assert [pair.premise for pair in read_pairs(path)] == ["😀😀😀"] * 50


@pytest.mark.parametrize("filler", ["x", "}"])
def test_an_overlong_item_is_refused(write, monkeypatch, filler):
    monkeypatch.setattr(json_rows, "MAX_LINE_LENGTH", 100)
    with pytest.raises(InputError, match="line 2: .*more than 100 characters"):
        list(read_pairs(write(f'[{ITEM},\n{{"premise": "{filler * 200}"}}]')))


def test_damage_under_an_array_is_called_damage(write):
    packed = gzip.compress(("[" + ",\n".join([ITEM] * 50_000) + "]").encode())
    with pytest.raises(InputError, match="the file is damaged"):
        list(read_pairs(write(packed[:200])))
