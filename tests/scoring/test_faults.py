import pytest

from nnl_allennlp import Reasoner

REASONER = Reasoner(judge=None)


@pytest.mark.parametrize(
    "source, text, words, reason",
    [
        ("The late fee is 15%.", "The late fee is 25%.", "25%", "The source says 15%."),
        ("Ann moved to Oslo in May.", "Ann moved to Bergen in May.", "Bergen", "says “Oslo”"),
        ("The pool is heated.", "The pool is not heated.", "not", "does not deny this"),
        ("The hotel has a pool.", "The hotel has a heated pool.", "heated", "does not mention"),
        (
            "The hotel has a pool.",
            "Parking costs extra for large vans on public holidays.",
            "Parking costs extra for large vans on public holidays.",
            "The source does not say this.",
        ),
    ],
)
def test_a_span_has_the_words_at_fault_and_a_reason(source, text, words, reason):
    [span] = REASONER.assess(source, text)["spans"]
    assert text[span["start"] : span["end"]] == words and reason in span["reason"]
