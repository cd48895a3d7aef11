import json
from types import SimpleNamespace

import pytest

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.writing import write_answer
from nnl_allennlp.proving.chaining.chain import chain_all
from nnl_allennlp.proving.pairs import PairProver
from nnl_allennlp.proving.premises.splitting import split_sentences


def _written(chained):
    return chained.conclusion and json.loads(json.dumps(write_answer(chained.conclusion)))


@pytest.fixture(scope="session")
def prover():
    return PairProver(SentenceMarker())


@pytest.fixture(scope="session")
def solve(prover):
    """Chains each (premises, hypothesis). The premises are a list, or one text."""

    def solve(*problems):
        listed = [
            (
                text if isinstance(text, list) else [text[a:b] for a, b in split_sentences(text)],
                claim,
            )
            for text, claim in problems
        ]
        outcomes = chain_all(listed, prover.marker, prover.prove)
        return [SimpleNamespace(**each._asdict(), answer=_written(each)) for each in outcomes]

    return solve
