import pytest
import spacy

from nnl_allennlp.errors import MissingResourceError
from nnl_allennlp.language.parsing import parser
from nnl_allennlp.language.parsing.parser import Parser, load_pipeline, pipeline_version


@pytest.fixture
def parsed(monkeypatch, tmp_path):
    """The batches of text that reach spaCy, with an empty disk cache."""
    monkeypatch.setenv("NNL_CACHE", str(tmp_path / "cache"))
    batches = []
    pipe = spacy.Language.pipe

    def recording_pipe(self, texts, **options):
        texts = list(texts)
        batches.append(list(map(str, texts)))
        return pipe(self, texts, **options)

    monkeypatch.setattr(spacy.Language, "pipe", recording_pipe)
    return batches


def test_each_distinct_text_is_parsed_once_in_one_batch(parsed):
    texts = ["Dogs don't bark.", "Cats sleep.", " Dogs\u00a0don’t  bark.", ""]
    sentences = Parser().parse(texts)
    assert parsed == [["Dogs don't bark.", "Cats sleep.", ""]]
    assert sentences[0] == sentences[2]
    assert sentences[0].words == ("Dogs", "do", "n't", "bark", ".")
    assert (sentences[1].lemmas[0], sentences[1].heads) == ("cat", (1, 1, 1))
    assert Parser().parse(texts) == sentences
    assert len(parsed) == 1


def test_memory_is_bounded_and_the_cache_can_be_off(parsed, monkeypatch):
    monkeypatch.setenv("NNL_CACHE", "off")
    monkeypatch.setattr(parser, "_REMEMBERED", 2)
    one = Parser()
    assert len(one.parse(["cats", "dogs", "birds"])) == 3
    one.parse(["cats", "birds"])
    assert parsed == [["cats", "dogs", "birds"], ["cats"]]


@pytest.fixture
def own_pipeline(tmp_path):
    spacy.blank("en").to_disk(tmp_path / "pipeline")
    return tmp_path / "pipeline"


def test_a_retrained_pipeline_gets_no_stale_parse(parsed, own_pipeline):
    for _ in range(2):
        Parser(str(own_pipeline)).parse(["cats"])
    assert len(parsed) == 1
    (own_pipeline / "weights").write_text("retrained")
    Parser(str(own_pipeline)).parse(["cats"])
    assert len(parsed) == 2


def test_spacys_vocabulary_is_bounded(parsed, own_pipeline, monkeypatch):
    monkeypatch.setattr(parser, "_MAX_NEW_STRINGS", 50)
    one = Parser(str(own_pipeline))
    one.parse(["word0"])
    assert "word0" in load_pipeline(str(own_pipeline)).vocab.strings
    one.parse([f"word{number}" for number in range(60)])
    assert "word0" not in load_pipeline(str(own_pipeline)).vocab.strings


def test_the_version_is_the_loaded_pipelines():
    assert pipeline_version() == f"en_core_web_md-{load_pipeline().meta['version']}"


@pytest.mark.parametrize("name", ["en_core_web_none", "json", "no/such/folder"])
def test_a_missing_pipeline_names_the_remedy(name):
    with pytest.raises(MissingResourceError, match=f"nnl setup --pipeline {name}"):
        Parser(name).parse(["cats"])
