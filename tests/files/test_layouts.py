from collections import Counter
from pathlib import Path

import pytest

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.lexicon import read_lexicon
from nnl_allennlp.files.pairs import PairFormat, read_pairs

FIXTURES = Path(__file__).parents[2] / "fixtures" / "pairs"


def read(name, **options):
    skipped = Counter()
    return list(PairFormat(**options).read(FIXTURES / name, skipped)), skipped


@pytest.mark.parametrize("name", ["snli.jsonl", "snli.tsv"])
def test_snli(name):
    pairs, skipped = read(name)
    assert [(pair.id, pair.premise, pair.label) for pair in pairs] == [
        ("p1", "A tall baker kneads dough.", "entailment"),
        ("p2", "Two otters swim upstream.", "contradiction"),
        ("p4", '"Hush, says a librarian.', "neutral"),
        ("p5", 'A poster reads "Vote"', "entailment"),
    ]
    assert skipped == {"with no gold label (-)": 1}
    assert not any(pair.two_way for pair in pairs)


def test_med_is_two_way_and_multinli_with_the_same_columns_is_not(tmp_path):
    pairs, _ = read("med.tsv")
    assert [pair.monotonicity for pair in pairs] == ["downward", "upward", "non_monotone"]
    assert all(pair.two_way for pair in pairs)
    path = tmp_path / "multinli.tsv"
    path.write_text((FIXTURES / "med.tsv").read_text().replace("crowd:downward_monotone", "travel"))
    assert next(read_pairs(path))[3:5] == (False, None)
    assert next(read_pairs(path, layout="med")).two_way


def test_help():
    first, second = read("help.tsv")[0]
    assert first[2:5] == ("entailment", True, "downward")
    assert second[:5] == ('She hummed " la " or sang .', 'She hummed " la "', "neutral", True, None)


def test_sick_plain_and_bracketed(tmp_path):
    assert [pair.label for pair in read("sick.txt")[0]] == ["contradiction", "entailment"]
    path = tmp_path / "parsed.txt"
    path.write_text("%entailment_judgment\tsentence_A\tsentence_B\nNEUTRAL\t( a b )\t( c ( d e ) )")
    [pair] = read_pairs(path)
    assert (*pair[:3], pair.hypothesis_parse) == ("a b", "c d e", "neutral", "( c ( d e ) )")


def test_two_hop():
    (first, second), skipped = read("two_hop.tsv")
    assert first[1:3] == ("some animals swim", "entailment")
    forward, reverse = "forward_entailment", "reverse_entailment"
    assert first.gold_steps == (((1,), forward, forward), ((2,), forward, forward))
    assert second.gold_steps == (((0,), forward, forward), ((4, 5, 6), "independence", reverse))
    assert skipped == {"without usable gold steps": 3}


@pytest.mark.parametrize("old, new", [("->", ""), ("'ent_r']\t", "'huh']\t"), ("[6, 4", "[x, 4")])
def test_a_malformed_two_hop_row(tmp_path, old, new):
    path = tmp_path / "bad.tsv"
    path.write_text((FIXTURES / "two_hop.tsv").read_text().replace(old, new))
    with pytest.raises(InputError, match=r"bad.tsv, line [23]: cannot read `formula`"):
        list(read_pairs(path))


def test_fracas():
    pairs, skipped = read("fracas.xml")
    assert pairs[0].premise == "Every baker's oven is hot."
    assert [(pair.id, pair.label, pair.section) for pair in pairs] == [
        ("001", "entailment", "1 QUANTIFIERS"),
        ("003", "contradiction", "2 (PLAIN) ADJECTIVES"),
        ("005", "neutral", "2 (PLAIN) ADJECTIVES"),
    ]
    assert skipped == {"with several premises": 1, "with no gold label (-)": 1}


def test_a_pinned_layout_refuses_another():
    with pytest.raises(InputError, match="needs sentence_A and sentence_B"):
        read("med.tsv", layout="sick")


def test_own_columns_and_labels(tmp_path):
    path = tmp_path / "own.csv"
    path.write_text("Text,Claim,Verdict\na,b,0\nc,d,1.0\ne,f,-1\ng,h, Refuted\n")
    options = {
        "columns": {"premise": "text", "hypothesis": "CLAIM", "label": "verdict"},
        "label_map": {"0": "entailment", "1": "not_entailment", "-1": "-"}
        | {"refuted": "Contradiction"},
    }
    assert [pair[:4] for pair in read_pairs(path, **options)] == [
        ("a", "b", "entailment", False),
        ("c", "d", "neutral", True),
        ("g", "h", "contradiction", False),
    ]
    assert read("sick.txt", **options) == read("sick.txt")  # the known layouts still serve


def test_a_label_map_can_leave_a_label_out():
    pairs, _ = read("sick.txt", label_map={"contradiction": "-"})
    assert [pair.label for pair in pairs] == ["entailment"]


@pytest.mark.parametrize(
    "options", [{"layout": "rte"}, {"columns": {"claim": "x"}}, {"label_map": {"0": "yes"}}]
)
def test_bad_settings(options):
    with pytest.raises(InputError, match="use one of|it maps"):
        PairFormat(**options)


def test_lexicon(tmp_path):
    path = tmp_path / "lexicon.tsv"
    content = "Term\tRelation\tTerm\n# drugs\n\nstatin\t<\tdrug \nbenign\t|\tmalignant\n"
    path.write_text(content, encoding="utf-16")
    assert read_lexicon(path) == [
        ["statin", "forward_entailment", "drug"],
        ["benign", "alternation", "malignant"],
    ]
    path.write_text(content + "statin\tisa\tdrug\n")
    with pytest.raises(InputError, match="line 6: .*'isa' is not a relation"):
        read_lexicon(path)
