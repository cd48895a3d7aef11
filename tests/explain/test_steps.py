import pytest

from nnl_allennlp.explain.alignment import align
from nnl_allennlp.explain.steps import conclusion, read_steps
from nnl_allennlp.explain.tree import bracketed, lay_out
from nnl_allennlp.generators.monotonicity import generate_monotonicity
from nnl_allennlp.logic.relations import Relation


def columns(prediction):
    return [
        tuple(" ".join(token.text for token in side) for side in column)
        for column in align(prediction, read_steps(prediction))
    ]


def test_a_sentence_names_the_edit_the_operator_and_the_outcome(edits):
    assert [step.sentence for step in read_steps(edits)] == [
        "Adding “in boxes” makes the phrase more specific. Under “no” the position is downward, "
        "so the new sentence follows from the old one.",
        "“cats” is more specific than “animals”. Under “no” the position is downward, "
        "so the new sentence follows from the old one.",
    ]


def test_a_guess_is_worded_as_one(tokenwise):
    kept, _, guessed = (step.sentence for step in read_steps(tokenwise))
    assert kept == "“Some” is unchanged."
    assert guessed == (
        "The network judges that “poodles” and “sit” exclude each other, "
        "so the old and new sentences cannot both be true."
    )


def test_a_passive_does_not_claim_the_edits_inside_it(passive):
    outer, inner, deletion = read_steps(passive)
    assert outer.sentence.startswith("Apart from the edits inside them, “The poodle bit the man”")
    assert (outer.basis, inner.basis) == ("rule: passive", "WordNet")
    assert (inner.edit, deletion.edit) == ("poodle → dog", "delete today")


def test_a_word_that_changes_its_role(tokenwise):
    tokenwise["proof"][0].update(relation="independence", projected="independence")
    assert read_steps(tokenwise)[0].sentence.startswith("“Some” is not used in the same way")


def test_a_lost_relation_is_not_blamed_on_the_direction(edits):
    edits["proof"][1].update(relation="alternation", projected="independence")
    assert "Under “no” that relation is lost, so nothing follows" in read_steps(edits)[1].sentence


@pytest.mark.parametrize(
    "proof, expected", [([], "say the same"), (None, "This model gives no proof")]
)
def test_an_empty_proof_differs_from_none(proof, expected):
    assert expected in conclusion({"proof": proof}, [])


def test_columns_follow_the_edits(edits, passive):
    assert columns(edits) == [
        ("No", "No"),
        ("animals", "cats"),
        ("sleep", "sleep"),
        ("", "in boxes"),
        (".", "."),
    ]
    assert columns(passive) == [
        ("The poodle bit the man", "The man was bitten by the dog"),
        ("today", ""),
    ]
    marked = align(passive, read_steps(passive))[0][0]
    assert [token.step.number for token in marked] == [1, 2, 1, 1, 1]


def test_columns_hold_every_token_once_in_order(tokenwise, markup):
    for prediction in [tokenwise, markup, *generate_monotonicity(count=100, hops=(2, 3))]:
        above, below = (" ".join(side).split() for side in zip(*columns(prediction), strict=True))
        assert (above, below) == (prediction["premise_tokens"], prediction["hypothesis_tokens"])


def test_a_tree_joins_the_projected_relations(tokenwise):
    steps = read_steps(tokenwise)
    assert bracketed(tokenwise["tree"], steps) == "( ( Some dogs ) sit )"
    nodes = lay_out(tokenwise["tree"], steps).nodes
    assert [(node.level, node.relation.ascii) for node in nodes] == [
        (0, "="),
        (0, "<"),
        (1, "<"),
        (0, "|"),
        (2, "|"),
    ]


def test_a_deep_tree_does_not_overflow_the_stack(tokenwise):
    tree = 1
    for _ in range(3000):
        tree = [0, tree]
    root = lay_out(tree, read_steps(tokenwise)).nodes[-1]
    assert (root.level, root.relation) == (3000, Relation.FORWARD_ENTAILMENT)


def test_the_plain_sentence_needs_no_terms_of_art(edits):
    assert read_steps(edits)[1].plain_sentence == (
        "“cats” is more specific than “animals”. "
        "With “no”, a more specific phrase makes a weaker claim, so this follows."
    )


def test_a_rules_reason_is_set_after_its_edit(denied):
    denied["proof"][1]["reason"] = "“not” denies what follows it."
    assert read_steps(denied)[1].plain_sentence == (
        "Drop “not”. It denies what follows it. So this says the opposite."
    )


def test_a_long_dropped_passage_is_not_quoted_whole(passive):
    passive["premise_tokens"] += list("123456789")
    passive["proof"][2]["premise_span"] = [5, 15]
    assert read_steps(passive)[2].sentence.startswith("Dropping “today 1 2 3 … 8 9”")


def test_a_gap_in_knowledge_is_not_put_down_to_a_network(claims):
    step = claims[3]["proof"][0]
    assert read_steps(claims[3])[0].sentence.startswith("Nothing is known to link the two")
    step.update(premise_span=[1, 2], hypothesis_span=[0, 1])
    assert read_steps(claims[3])[0].sentence.startswith("Nothing is known to link “members” with")
