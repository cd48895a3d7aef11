import pytest

from nnl_allennlp.language.marking.sentences import SentenceMarker


@pytest.fixture(scope="session")
def marker():
    return SentenceMarker()
