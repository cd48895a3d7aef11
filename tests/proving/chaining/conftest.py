import json

import pytest

from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.proving.chaining.chain import chain_all
from nnl_allennlp.proving.pairs import PairProver
from nnl_allennlp.proving.premises.splitting import split_sentences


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
        outcomes = chain_all(listed, prover.sentences, prover.prove_by_rules)
        return [each._replace(answer=json.loads(json.dumps(each.answer))) for each in outcomes]

    return solve
