import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.language.marking.sentences import SentenceMarker


@pytest.fixture(scope="session")
def reasoner():
    return Reasoner(judge=None)


@pytest.fixture(scope="session")
def marker():
    return SentenceMarker()
