import pytest

from nnl_allennlp.documents.reading import read_source
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.logic.writing import write_answer
from nnl_allennlp.proving.arithmetic.prover import prove_from_figures
from nnl_allennlp.proving.premises.premises import Premises


@pytest.fixture(scope="session")
def marker():
    return SentenceMarker()


@pytest.fixture(scope="session")
def against(marker):
    """Makes a function from a claim to this prover's answer, which must replay, or to None."""

    def read(source):
        premises = Premises(read_source(source), marker)

        def answer(claim):
            found = prove_from_figures(premises, claim, marker)
            written = found and write_answer(found.conclusion)
            assert not written or check_prediction(written) == []
            return written

        return answer

    return read
