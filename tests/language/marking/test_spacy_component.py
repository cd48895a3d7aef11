import pytest
import spacy

import nnl_allennlp.language.marking.spacy_component  # noqa: F401  (registers it in a bare checkout)
from nnl_allennlp.errors import InputError
from nnl_allennlp.language.parsing.parser import load_pipeline


def mark(text, **config):
    component = spacy.blank("en").add_pipe("nnl_polarity", config=config)
    return {token.text: token._ for token in component(load_pipeline()(text))}


def test_scope_ends_with_the_sentence():
    marks = mark("No dogs bark. Some cats sleep.")
    assert (marks["dogs"].polarity, marks["cats"].polarity) == ("down", "up")
    assert (marks["dogs"].signature, marks["dogs"].operators) == ("anti_additive", ["no"])


def test_curly_quotes_and_line_breaks_hide_no_operator():
    assert mark("The dog doesn’t bark.")["bark"].polarity == "down"
    marks = mark("At\nmost six dogs are hungry.")
    assert (marks["dogs"].polarity, marks["\n"].polarity) == ("down", None)


def test_config_reaches_the_marker():
    assert mark("A dog barks.")["dog"].signature == "additive_multiplicative"
    assert mark("A dog barks.", same_referent=False)["dog"].signature == "additive"


def test_empty_text():
    assert mark("") == {}


def test_a_pipeline_without_a_parser_is_refused():
    nlp = spacy.blank("en")
    nlp.add_pipe("nnl_polarity")
    with pytest.raises(InputError, match="needs tags, dependencies and lemmas"):
        nlp("No dogs bark.")
