import json
import pickle
from pathlib import Path

import pytest
import torch
from allennlp.common import Params
from allennlp.data import Batch, DatasetReader, Vocabulary
from allennlp.data.data_loaders import MultiProcessDataLoader

import nnl_allennlp.plugin  # noqa: F401
from nnl_allennlp.dataset_readers.pairs import PairsReader
from nnl_allennlp.errors import InputError
from nnl_allennlp.language.marking import mark_cache, sentences
from nnl_allennlp.language.marking.polarity import PolarityMarker
from nnl_allennlp.language.parsing.parser import Parser
from nnl_allennlp.language.parsing.trees import BinaryTree
from nnl_allennlp.logic.projectivity import SIGNATURES

FIXTURES = Path(__file__).parents[2] / "fixtures" / "pairs"
PINNED = {
    "nnl_snli": ("snli.tsv", 4),
    "nnl_med": ("med.tsv", 3),
    "nnl_help": ("help.tsv", 2),
    "nnl_sick": ("sick.txt", 2),
    "nnl_two_hop": ("two_hop.tsv", 2),
    "nnl_fracas": ("fracas.xml", 4),
}


def tensors(instances):
    batch = Batch(instances)
    batch.index_instances(Vocabulary.from_instances(instances))
    return batch.as_tensor_dict()


def metadata(instances):
    return [{**instance["metadata"].metadata, "marker": None} for instance in instances]


@pytest.fixture
def pairs_file(tmp_path):
    def write(*pairs):
        keys = ("premise", "hypothesis", "label", "id")
        lines = [json.dumps(dict(zip(keys, pair, strict=False))) + "\n" for pair in pairs]
        (tmp_path / "pairs.jsonl").write_text("".join(lines))
        return tmp_path / "pairs.jsonl"

    return write


@pytest.fixture
def parsed(monkeypatch):
    """The batches of texts that reach the parser."""
    batches, parse = [], Parser.parse
    monkeypatch.setattr(
        Parser, "parse", lambda self, x, *a: batches.append(x) or parse(self, x, *a)
    )
    return batches


@pytest.mark.parametrize("name", PINNED)
def test_a_pinned_reader_agrees_with_nnl_pairs(name):
    file, count = PINNED[name]
    pinned = metadata(DatasetReader.from_params(Params({"type": name})).read(FIXTURES / file))
    assert len(pinned) == count
    assert pinned == metadata(PairsReader().read(FIXTURES / file))


def test_fields():
    reader = PairsReader(trees="dependency")
    batch = tensors(list(reader.read(f"{FIXTURES / 'med.tsv'},{FIXTURES / 'snli.jsonl'}")))
    assert batch["label"].tolist() == [0, 2, 2, 0, 1, 2, 0]
    assert batch["two_way"].tolist() == [True] * 3 + [False] * 4
    assert batch["weight"].tolist() == [1.0] * 7
    assert batch["signatures"].dtype == torch.long
    assert batch["metadata"][0]["hypothesis"].words == ("No", "bakers", "own", "canoes", ".")
    assert SIGNATURES[batch["signatures"][0, 3]].polarity == "down"
    assert BinaryTree.from_table(batch["tree"][0].tolist()).leaves == 5
    assert reader.skipped == {"with no gold label (-)": 1}


def test_trees_from_the_file_are_reconciled_with_our_tokens():
    batch = tensors(list(PairsReader(trees="file").read(FIXTURES / "snli.tsv")))
    tree = BinaryTree.from_table(batch["tree"][2].tolist())  # A well - read librarian whispers .
    assert tree.nested() == [[0, [[[1, 2], 3], 4]], [5, 6]]
    with pytest.raises(InputError, match="med.tsv, line 2: .*no binary parse"):
        list(PairsReader(trees="file").read(FIXTURES / "med.tsv"))


def test_gold_positions_count_tokens_and_not_spaces():
    pair = metadata(PairsReader().read(FIXTURES / "two_hop.tsv"))[1]
    words = [pair["hypothesis"].words[position] for position in pair["gold_steps"][1].positions]
    assert words == ["any", "fast", "vehicles"]


def test_only_two_hop_rows_lose_their_full_stops():
    reader = PairsReader(two_hop_full_stops=False)
    first, second = metadata(reader.read(FIXTURES / "two_hop.tsv"))
    assert (first["premise"].words[-1], second["hypothesis"].words[-1]) == ("bay", "vehicles")
    assert metadata(reader.read(FIXTURES / "snli.tsv"))[2]["hypothesis"].words[-1] == "."


def test_labels_are_all_or_none(pairs_file):
    [instance] = PairsReader().read(pairs_file(("Otters swim.", "Otters move.")))
    assert "label" not in instance.fields
    with pytest.raises(InputError, match="line 2: the label is missing, though .*line 1"):
        list(PairsReader().read(pairs_file(("a", "b", "neutral"), ("a", "b", ""))))


@pytest.mark.parametrize(
    "text, message",
    [("a " * 513, "512 tokens"), ("a, " * 257, "512 tokens"), ("!" * 501, "a word of more")],
    ids=["words", "punctuation", "one word"],
)
def test_a_long_sentence_is_refused_unparsed(pairs_file, parsed, text, message):
    with pytest.raises(InputError, match=f"line 2: the hypothesis has .*{message}"):
        list(PairsReader().read(pairs_file(("a", "b"), ("a", text))))
    assert {text for batch in parsed for text in batch} <= {"a", "b"}


def test_the_limit_itself_is_allowed():
    reader = PairsReader(max_tokens=4)
    assert len(reader.text_to_instance("Otters don't swim", "Otters swim")["premise"]) == 4
    with pytest.raises(InputError, match="limit of 4 tokens"):
        reader.text_to_instance("Otters don't swim.", "Otters swim")


def test_each_distinct_sentence_is_parsed_once_in_batches(pairs_file, parsed, monkeypatch):
    monkeypatch.setenv("NNL_CACHE", "off")
    monkeypatch.setattr(sentences, "_REMEMBERED", 1)
    path = pairs_file(*[(f"Otter {i % 7} swims", f"Heron {i % 5} wades") for i in range(1100)])
    instances = list(PairsReader().read(path))
    assert len(instances) == 1100
    assert [len(batch) for batch in parsed if batch] == [12]


def test_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(sentences, "_REMEMBERED", 5)
    marker = sentences.SentenceMarker("en_core_web_md", (), True, 512)
    marker.mark([f"Otter {i} swims" for i in range(20)])
    assert len(marker._in_use) == 5


def test_stored_marks_are_exact_and_keyed_by_the_lexicon(tmp_path, monkeypatch):
    monkeypatch.setenv("NNL_CACHE", str(tmp_path))
    marks, mark = [], PolarityMarker.mark
    monkeypatch.setattr(PolarityMarker, "mark", lambda *args: marks.append(1) or mark(*args))

    def read(**options):
        marks.clear()
        return metadata(PairsReader(**options).read(FIXTURES / "med.tsv")), len(marks)

    first, count = read()
    assert count == 6
    assert read() == (first, 0)
    assert read(same_referent=False)[1] == 6
    monkeypatch.setattr(mark_cache, "lexicon_version", lambda: "edited")
    assert read() == (first, 6)


def test_generated_pairs_follow_the_file():
    config = {"type": "nnl_pairs", "generated": {"count": 5, "seed": 1, "hops": [1]}}
    reader = DatasetReader.from_params(Params(config))
    first, again = (list(reader.read(FIXTURES / "sick.txt")) for _ in range(2))
    assert len(tensors(first)["label"]) == 7
    assert metadata(first) == metadata(again)
    with pytest.raises(InputError, match="`generated`.*count, seed"):
        list(PairsReader(generated={"size": 5}).read(FIXTURES / "sick.txt"))


def test_a_reader_can_be_sent_to_a_spawned_worker():
    reader = PairsReader(max_instances=2)
    expected = metadata(reader.read(FIXTURES / "med.tsv"))
    assert len(expected) == 2
    assert metadata(pickle.loads(pickle.dumps(reader)).read(FIXTURES / "med.tsv")) == expected


def test_workers_read_every_pair_once(pairs_file):
    path = pairs_file(*[("Otters swim", "Otters move", "neutral", i) for i in range(65)])
    reader = PairsReader(trees="dependency")
    list(reader.read(path))  # so that the forked workers have the pipeline
    loader = MultiProcessDataLoader(reader, path, batch_size=32, num_workers=2, quiet=True)
    instances = sorted(loader.iter_instances(), key=lambda instance: instance["metadata"]["id"])
    assert metadata(instances) == metadata(reader.read(path))
    first, last = instances[0], instances[-1]  # words are shared again in this process
    assert first["premise"][0] is last["premise"][0]
    assert first["metadata"]["premise"].words[0] is last["metadata"]["premise"].words[0]
    assert first["metadata"]["marker"] is last["metadata"]["marker"]
    assert first["metadata"]["marker"].mark(["Otters swim"]) == [first["metadata"]["premise"]]


@pytest.mark.parametrize("count, ranks", [(65, 2), (64, 2), (1, 3), (10, 4)])
def test_ranks_shard_before_parsing_and_get_as_many(pairs_file, parsed, monkeypatch, count, ranks):
    path = pairs_file(*[(f"Otter {i}", f"Otter {i}", "neutral", i) for i in range(count + 3)])
    monkeypatch.setenv("NNL_CACHE", "off")
    monkeypatch.setattr(torch.distributed, "is_initialized", lambda: True)
    monkeypatch.setattr(torch.distributed, "get_world_size", lambda: ranks)
    counted, share = [], -(-count // ranks)
    for rank in range(ranks):
        monkeypatch.setattr(torch.distributed, "get_rank", lambda rank=rank: rank)
        instances = list(PairsReader(max_instances=count).read(path))
        assert len(instances) == share >= len(parsed[-1])
        counted += [x["metadata"]["id"] for x in instances if x["weight"].tensor]
    assert sorted(counted) == list(range(count))


def test_a_files_sentences_share_their_scopes_even_with_no_cache(monkeypatch):
    monkeypatch.setenv("NNL_CACHE", "off")
    marker = sentences.SentenceMarker("en_core_web_md", (), True, 512)
    cats, dogs = marker.mark(["No cats sleep.", "No dogs bark."], store=True)
    assert cats == PolarityMarker().mark(cats.sentence)
    assert cats.scopes and all(a is b for a, b in zip(cats.scopes, dogs.scopes, strict=True))


@pytest.mark.parametrize("name", ["nnl_pairs", "nnl_bracketed"])
def test_the_encoding_can_be_named(tmp_path, name):
    (tmp_path / "a.tsv").write_bytes("premise\thypothesis\nŁoś runs\tIt runs\n".encode("cp1250"))
    reader = DatasetReader.from_params(Params({"type": name, "encoding": "cp1250"}))
    [instance] = reader.read(tmp_path / "a.tsv")
    assert instance["premise"][0].text == "Łoś"
