import gzip

import pytest
from allennlp.data import Vocabulary

from nnl_allennlp.dataset_readers.bracketed import BracketedReader
from nnl_allennlp.dataset_readers.cached_loader import CachedDataLoader
from nnl_allennlp.errors import InputError
from nnl_allennlp.logic.relations import LABELS, Relation


def read(tmp_path, text, **settings):
    (tmp_path / "pairs").write_text(text, encoding="utf-8")
    return list(BracketedReader(**{"pipeline": None, **settings}).read(tmp_path / "pairs"))


def shown(instance, role="premise"):
    words, tree = instance["metadata"][role]
    return tree.brackets(words)


def test_all_seven_symbols_are_labels_and_a_fourth_column_is_not_read(tmp_path):
    instances = read(tmp_path, "".join(f"{r.ascii}\t3\t ( not q )\tsecret\n\n" for r in Relation))
    assert [each["relation"].label for each in instances] == list(Relation)
    assert [LABELS[each["label"].label] for each in instances] == [r.label for r in Relation]
    assert (shown(instances[0]), shown(instances[0], "hypothesis")) == ("3", "( not q )")
    assert "secret" not in repr([each["metadata"].metadata for each in instances])


@pytest.mark.parametrize("header", ["", "%entailment_judgment\tsentence_A\tsentence_B\n"])
def test_parsed_sick_keeps_its_own_trees(tmp_path, header):
    text = f"{header}CONTRADICTION\t( An ( owl hoots ) )\t( ( No owl ) hoots )\t3.1\t9\n"
    [instance] = read(tmp_path, text, pipeline="en_core_web_md")
    assert (shown(instance), instance["label"].label) == ("( An ( owl hoots ) )", 1)


def test_plain_sick_is_parsed(tmp_path):
    text = "pair_ID\tsentence_A\tsentence_B\tentailment_judgment\n"
    text += "1\tThe dog is eating an apple\tThe dog (brown) eats\tNEUTRAL\n"
    [instance] = read(tmp_path, text, pipeline="en_core_web_md")
    assert shown(instance) == "( ( The dog ) ( is ( eating ( an apple ) ) ) )"
    assert len(instance["hypothesis"]) == 6


def test_compressed_utf16_and_joined_paths(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress("<\ta\t( a ( or b ) )\r\n".encode("utf-16")))
    (tmp_path / "b").write_text("#\tb\tc")
    instances = BracketedReader(pipeline=None).read(f"{tmp_path / 'a.gz'},{tmp_path / 'b'}")
    assert [shown(each, "hypothesis") for each in instances] == ["( a ( or b ) )", "c"]


@pytest.mark.parametrize("pipeline", [None, "en_core_web_md"])
@pytest.mark.parametrize(
    "row, cause",
    [
        ("<\t( a ( or b )\ta", "in the premise, unbalanced"),
        ("<\ta\tnot a )", "in the hypothesis, unbalanced"),
        ("<\t( a", "too few cells"),
        ("!\ta\tb", "not a label"),
        ("<\t\tb", "premise is empty"),
        ("<\t( ( ( ( a b ) ) ) )\tb", "limit of 3"),
        ("<\t( ( ( a b ) c ) ( d e ) )\tb", "limit of 4 tokens"),
    ],
)
def test_a_bad_row_names_its_line(tmp_path, pipeline, row, cause):
    with pytest.raises(InputError, match=f"pairs, line 3: .*{cause}"):
        read(tmp_path, f"=\ta\ta\n\n{row}\n", pipeline=pipeline, max_depth=3, max_tokens=4)


def test_the_main_file_is_repeated_and_the_others_are_auxiliary(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(f"=\t{name}\t{name}\n")
    reader = BracketedReader(pipeline=None, main_repeats=2)
    instances = reader.read(f"{tmp_path / 'a'},{tmp_path / 'b'}")
    found = [(shown(each), bool(each["auxiliary"].tensor)) for each in instances]
    assert found == [("a", False), ("a", False), ("b", True)]


def test_the_cached_loader_reorders_the_same_batches(tmp_path):
    (tmp_path / "pairs").write_text("".join(f"=\tp{n}\tp{n}\n" for n in range(41)))
    reader = BracketedReader(pipeline=None)
    loader = CachedDataLoader(reader, str(tmp_path / "pairs"), batch_size=2, shuffle=True)
    loader.index_with(Vocabulary.from_instances(loader.iter_instances()))
    first, second = list(loader), list(loader)
    assert len(first) == len(loader) == 21 and sum(len(b["label"]) for b in first) == 41
    assert list(map(id, first)) != list(map(id, second))
    assert set(map(id, first)) == set(map(id, second))
