import pytest

from nnl_allennlp.language.knowledge.quantities import find_quantities
from nnl_allennlp.language.parsing.parser import Parser
from nnl_allennlp.language.parsing.syntax import syntax_of


@pytest.fixture(scope="session")
def found():
    """For each sentence, its quantities by their words."""
    parser = Parser()

    def find(*texts):
        return [
            {" ".join(syntax.words[q.start : q.end]): q for q in find_quantities(syntax)}
            for syntax in map(syntax_of, parser.parse(texts))
        ]

    return find


@pytest.fixture(scope="session")
def read(found):
    """The one quantity of each phrase."""

    def read_all(*phrases, frame="It was {} in all."):
        each = found(*map(frame.format, phrases))
        assert {p: list(q) for p, q in zip(phrases, each, strict=True) if len(q) != 1} == {}
        return [next(iter(quantities.values())) for quantities in each]

    return read_all
