import pytest

from nnl_allennlp.logic.projectivity import IDENTITY, Signature
from nnl_allennlp.logic.proof import Step, write_proof
from nnl_allennlp.logic.relations import LABELS, Relation


def _step(premise_span, hypothesis_span, relation, signature=IDENTITY, source="rule", **details):
    return Step(
        premise_span, hypothesis_span, Relation.parse(relation), signature, source, 0.9, details
    )


def _prediction(premise, hypothesis, steps, **keys):
    proof = write_proof(steps)
    label = Relation.parse(proof[-1]["state"]).label if proof else "entailment"
    return {
        "label": label,
        "label_probs": {name: 0.9 if name == label else 0.05 for name in LABELS},
        "premise_tokens": premise.split(),
        "hypothesis_tokens": hypothesis.split(),
        "proof": proof,
        **keys,
    }


@pytest.fixture
def edits():
    """A prover's proof, with a substitution and an insertion, not in the order of the words."""
    under_no = {"signature": Signature.ANTI_ADDITIVE, "operators": ["no"]}
    return _prediction(
        "No animals sleep .",
        "No cats sleep in boxes .",
        [
            _step((3, 3), (3, 5), ">", rule="modifier", **under_no),
            _step((1, 2), (1, 2), ">", source="wordnet", **under_no),
        ],
        premise_polarity=["up", "down", "down", "up"],
        hypothesis_polarity=["up", "down", "down", "down", "down", "up"],
    )


@pytest.fixture
def passive():
    return _prediction(
        "The poodle bit the man today",
        "The man was bitten by the dog",
        [
            _step((0, 5), (0, 7), "=", rule="passive"),
            _step((1, 2), (6, 7), "<", source="wordnet"),
            _step((5, 6), (7, 7), "<", rule="modifier"),
        ],
    )


@pytest.fixture
def tokenwise():
    """A tree model's proof: a step for each hypothesis token, with attention that crosses."""
    return _prediction(
        "Some poodles run",
        "Some dogs sit",
        [
            _step((0, 1), (0, 1), "=", source="identity"),
            _step((2, 3), (1, 2), "<", source="network"),
            _step((1, 2), (2, 3), "|", source="network"),
        ],
        tree=[[0, 1], 2],
        attention=[[0.8, 0.1, 0.1], [0.1, 0.3, 0.6], [0.2, 0.7, 0.1]],
        local_relations=[
            [1, 0, 0, 0, 0, 0, 0],
            [0.1, 0.9, 0, 0, 0, 0, 0],
            [0.1, 0, 0, 0, 0.9, 0, 0],
        ],
    )


@pytest.fixture
def markup():
    """Markup in every field that a user's text can reach."""
    hostile = '</script><script>document.title="ran"</script><!--<script>'
    return _prediction(
        f"<b>bold</b> &amp; $x^$ {hostile}",
        "<img/src=x/onerror=document.title='ran'> &amp; $x^$ {{7*7}}",
        [
            _step((0, 1), (0, 1), "<", operators=["<u>no</u>"], rule="<s>"),
            _step((3, 4), (3, 4), "#"),
        ],
        tree=[0, 1],
        id='"><h2>id</h2>',
    )
