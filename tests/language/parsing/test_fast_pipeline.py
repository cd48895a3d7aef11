import pytest
import spacy

from nnl_allennlp.generators.monotonicity import generate_monotonicity
from nnl_allennlp.language.parsing import fast_pipeline
from nnl_allennlp.language.parsing.fast_pipeline import FastPipeline
from nnl_allennlp.language.parsing.parser import DEFAULT_PIPELINE
from nnl_allennlp.language.text.sentence import Sentence

TEXTS = [
    "She saw the saw, and the leaves leave.",
    "There is a dog there, and it's gonna bark.",
    "I'd've told 'em that he's been better.",
    "Let's see whether Ann's dog's gone; it's Ann's.",  # one spelling with several norms
    "Two  spaces. Two sentences!",
    "",
    *(row["premise"] for row in generate_monotonicity(count=40)),
]


def load():
    return spacy.load(DEFAULT_PIPELINE, exclude=["ner", "senter"])


def by_spacy(pipeline, texts):
    return [Sentence.from_doc(doc) for doc in pipeline.pipe(texts)]


@pytest.fixture(scope="module")
def pipeline():
    return load()


def test_the_parses_are_spacys_whether_or_not_the_words_are_remembered(monkeypatch):
    pipeline = load()
    expected = by_spacy(pipeline, TEXTS)  # before its matrix products are changed
    fast = FastPipeline(pipeline)
    assert fast.parse(TEXTS) == expected
    assert fast.parse(TEXTS[::-1]) == expected[::-1]
    monkeypatch.setattr(fast_pipeline, "_REMEMBERED", 10)
    assert fast.parse(TEXTS[:1]) == expected[:1]
    assert 0 < len(fast._rows) <= len(expected[0])


def test_the_rules_run_once_for_a_word(pipeline, monkeypatch):
    lemmatizer, seen = pipeline.get_pipe("lemmatizer"), []
    lemmatize = lemmatizer.lemmatize
    monkeypatch.setattr(lemmatizer, "lemmatize", lambda t: seen.append(t.text) or lemmatize(t))
    FastPipeline(pipeline).parse(["Big dogs bark.", "Small dogs bark."])
    assert seen.count("dogs") == 1


@pytest.mark.parametrize(
    "pattern, index",
    [
        ([{"LOWER": "hot"}, {"LOWER": "dogs"}], 1),
        ([{"LOWER": "hot", "OP": "+"}, {"LOWER": "dogs"}], -1),
        ([{"LOWER": "dogs", "SPACY": False}], 0),
    ],
)
def test_a_rule_that_reads_the_context_still_does(pipeline, pattern, index):
    ruler = pipeline.get_pipe("attribute_ruler")
    shipped = ruler.patterns
    ruler.add([pattern], {"LEMMA": "sausage"}, index)
    try:
        parses = FastPipeline(pipeline).parse(["We like hot dogs.", "We like big dogs a lot."])
    finally:
        ruler.clear()
        ruler.add_patterns(shipped)
    assert [parse.lemmas[3] for parse in parses] == ["sausage", "dog"]


def test_a_pipeline_with_other_components_runs_in_full():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("attribute_ruler").add([[{"LOWER": "dogs"}]], {"LEMMA": "hound"})
    assert FastPipeline(pipeline).parse(["Dogs bark"])[0].lemmas[0] == "hound"
