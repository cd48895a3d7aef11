import pytest

from nnl_allennlp.verifying.claims import read_claims


@pytest.fixture
def claims(marker):
    return lambda text, question=None: read_claims(text, question, marker)


@pytest.fixture
def meanings(claims):
    """The statements that a text is checked as."""
    return lambda *given: [claim.meaning for claim in claims(*given) if claim.is_checked]
