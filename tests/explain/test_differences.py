import pytest

from nnl_allennlp.explain.differences import mark_differences, name_differences


def judged(answer, premise, hypothesis, relation):
    """One step over both sentences, as when a judge reads them whole."""
    ours, theirs = premise.split(), hypothesis.split()
    step = {**answer["proof"][2], "relation": relation, "projected": relation, "state": relation}
    step.update(premise_span=[0, len(ours)], hypothesis_span=[0, len(theirs)])
    label = {"alternation": "contradiction", "independence": "neutral"}.get(relation, "entailment")
    return {"label": label, "premise_tokens": ours, "hypothesis_tokens": theirs, "proof": [step]}


@pytest.mark.parametrize(
    "premise, hypothesis, named",
    [
        ("Sales rose in May .", "Sales fell in May .", "says “fell” in place of “rose”"),
        ("In May , sales rose .", "Sales rose sharply in May .", "adds “sharply”"),
        ("Sales did not rise .", "Sales did rise .", "leaves out “not”"),
        ("Sales did rise .", "Sales did n't rise .", "adds “didn't”"),
        ("Sales rose , a long note from the bank said .", "Sales rose a lot .", "adds “lot”"),
        ("Shares of Acme fell .", "Acme stock went up .", "adds “stock went up”"),
        (
            "a b c d e",
            "a 1 b 2 c 3 d 4 e 5",
            "adds “1” and “2” and “3”; and differs in 2 more places",
        ),
    ],
)
def test_a_whole_step_is_compared_word_by_word(guessed, premise, hypothesis, named):
    assert name_differences(judged(guessed, premise, hypothesis, "alternation")) == named


def test_only_the_steps_that_decide_are_named(denied, guessed, edits, tokenwise):
    assert name_differences(denied) == "leaves out “not”"
    assert name_differences(guessed) == "says “approved” in place of “signed”; leaves out “at noon”"
    assert name_differences(edits) == "says “cats” in place of “animals”; adds “in boxes”"
    assert name_differences(tokenwise) == "says “sit” in place of “poodles”"


def marked(text, answer, side):
    pieces = mark_differences(text, answer, side)
    assert "".join(piece.text for piece in pieces) == text
    return [piece.text for piece in pieces if piece.is_marked]


def test_dropped_words_are_marked_only_where_they_matter(guessed, denied):
    assert marked(guessed["premise_text"], guessed, "premise") == ["signed"]
    assert marked("- Ann does\nNOT lend maps!", denied, "premise") == ["NOT"]


def test_a_contraction_is_marked_with_any_apostrophe(guessed):
    answer = judged(guessed, "Bo does pay", "Bo does n't pay", "alternation")
    assert marked("Bo doesn’t pay", answer, "hypothesis") == ["n’t"]


def test_of_two_equal_words_the_edited_one_is_marked(guessed):
    answer = judged(guessed, "It took 3 men 3 days", "It took 3 men 4 days", "alternation")
    answer["proof"][0].update(premise_span=[4, 5], hypothesis_span=[4, 5])
    assert mark_differences("It took 3 men 3 days", answer, "premise") == [
        ("It took 3 men ", False),
        ("3", True),
        (" days", False),
    ]
