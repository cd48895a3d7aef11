import zipfile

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
