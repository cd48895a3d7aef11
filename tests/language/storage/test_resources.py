import zipfile
from concurrent.futures import ThreadPoolExecutor

import nltk.data
import pytest

from nnl_allennlp.errors import MissingResourceError
from nnl_allennlp.language.storage import resources
from nnl_allennlp.language.storage.resources import WORDNET_FILES, find_wordnet, open_wordnet

open_afresh = open_wordnet.__wrapped__


@pytest.fixture
def bare_machine(monkeypatch, tmp_path):
    monkeypatch.setenv("NNL_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk_data")])
    monkeypatch.setattr(resources, "SYSTEM_WORDNET", tmp_path / "system")
    return tmp_path


def one_word_wordnet():
    return {
        **dict.fromkeys(WORDNET_FILES, ""),
        "index.noun": "wug n 1 0 1 0 00000000\n",
        "data.noun": "00000000 05 n 01 wug 0 000 | a made-up animal\n",
    }


def test_the_installed_wordnet():
    wordnet = open_wordnet()
    dog = wordnet.synsets("dogs")[0]
    assert wordnet.synset("canine.n.02") in dog.hypernyms()
    assert dog.lemmas()[0].count() > 0
    names = [wordnet.synset(name).lexname() for name in ("dog.n.01", "rain.v.01", "good.a.01")]
    assert names == ["noun.animal", "verb.weather", "adj.all"]


@pytest.mark.parametrize("place", ["data/wordnet", "nltk_data/corpora/wordnet", "system"])
def test_a_folder_without_lexnames(bare_machine, place):
    (bare_machine / place).mkdir(parents=True)
    for name, text in one_word_wordnet().items():
        (bare_machine / place / name).write_text(text)
    assert [synset.lexname() for synset in open_afresh().synsets("wugs")] == ["noun.animal"]


def test_nltks_zip(bare_machine):
    (bare_machine / "nltk_data/corpora").mkdir(parents=True)
    with zipfile.ZipFile(bare_machine / "nltk_data/corpora/wordnet.zip", "w") as archive:
        for name, text in one_word_wordnet().items():
            archive.writestr(f"wordnet/{name}", text)
    assert open_afresh().synset("wug.n.01").definition() == "a made-up animal"


def test_an_incomplete_copy_counts_as_missing(bare_machine):
    (bare_machine / "data/wordnet").mkdir(parents=True)
    (bare_machine / "data/wordnet/data.noun").touch()
    assert find_wordnet() is None
    with pytest.raises(MissingResourceError, match="nnl setup"):
        open_afresh()


@pytest.fixture
def own_copy(bare_machine):
    (folder := bare_machine / "data/wordnet").mkdir(parents=True)
    for name, text in one_word_wordnet().items():
        (folder / name).write_text(text)
    return folder


@pytest.mark.parametrize(
    "name, content",
    [
        ("index.noun", b"wug n one"),
        ("index.noun", b""),
        ("index.verb", b"\xff\xfe\x00"),
        ("data.noun", b""),
        ("data.noun", b"00000000 05 n 01 wu"),
        ("data.noun", b"00000000 05 n zz | garbled\n"),
        ("noun.exc", b"\x80\n"),
    ],
)
def test_a_damaged_file_is_named(own_copy, name, content):
    (own_copy / name).write_bytes(content)
    with pytest.raises(MissingResourceError, match=f"{name} is damaged.*nnl setup"):
        open_afresh()


def test_links_that_nltk_refuses_are_named(own_copy, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("store")
    for name in WORDNET_FILES:
        (own_copy / name).symlink_to((own_copy / name).rename(elsewhere / name))
    try:
        assert open_afresh().synsets("wug")  # older releases of NLTK follow them
    except MissingResourceError as error:
        assert "symbolic link" in str(error) and str(own_copy) in str(error)


def test_threads_share_one_reader(frequent_switches):
    wordnet = open_wordnet()
    words = sorted(wordnet.all_lemma_names("n"))[::60]

    def look_up(word):
        return [(sense.name(), sense.lemmas()[0].count()) for sense in wordnet.synsets(word, "n")]

    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(look_up, words))
    assert all(together) and together == list(map(look_up, words))


def test_a_gloss_is_a_definition_and_examples():
    dog = open_wordnet().synset("dog.n.01")
    assert dog.definition().endswith("occurs in many breeds")
    assert dog.examples() == ["the dog barked all night"]
