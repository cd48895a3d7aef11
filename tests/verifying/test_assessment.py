import pytest

from nnl_allennlp.logic.answer import Assessment
from nnl_allennlp.logic.checker import check_prediction

CHUNKS = ["The late fee is 15%.", "We do not lend towels.", "A poodle guarded the gate."]


def marked(text, result):
    return [text[span["start"] : span["end"]] for span in result["spans"]]


@pytest.mark.parametrize(
    "text, verdict, status",
    [
        ("Sure! A dog guarded the gate. The late fee is **15%** [1].", "supported", "proved"),
        ("A dog guarded the gate. The pool is heated.", "unsupported", "likely"),
        ("The pool is heated. We lend towels.", "contradicted", "proved"),
        ("Sorry, I cannot answer that. Have a nice day!", "no_claims", "likely"),
        ("A dog guarded the gate. " + "On and " * 600 + "on.", "unsupported", "likely"),
    ],
    ids=["faithful", "added", "denied", "refusal", "too long to check"],
)
def test_the_verdict_follows_the_worst_claim(reasoner, text, verdict, status):
    result = reasoner.assess(CHUNKS, text)
    assert (result["verdict"], result["status"]) == (verdict, status)
    is_passed = verdict in ("supported", "no_claims")
    assert bool(result["spans"]) != is_passed and (result["probability"] > 0.5) == is_passed
    assert result["claims"] == reasoner.verify(CHUNKS, text)
    assert result.keys() <= Assessment.__annotations__.keys()
    assert not any(check_prediction(claim) for claim in result["claims"] if "error" not in claim)


def test_spans_mark_the_fewest_words_in_the_text_as_it_was_written(reasoner):
    text = "Here is what I found:\n\n- A dog guarded the gate.\n- The late fee is **25%**."
    result = reasoner.assess(CHUNKS, text)
    assert marked(text, result) == ["25%"]
    assert result["spans"][0]["reason"] == "The source says 15%."
    assert "25%" in result["claims"][result["spans"][0]["claim"]]["claim"]["text"]


@pytest.mark.parametrize("number", [2, 9])
def test_a_wrong_citation_is_flagged_with_the_chunk_that_supports_the_claim(reasoner, number):
    result = reasoner.assess(CHUNKS, f"A dog guarded the gate [{number}].")
    assert result["verdict"] == "unsupported" and "source 3" in result["spans"][0]["reason"]
    assert [evidence["index"] for evidence in result["claims"][0]["evidence"]] == [2]


def test_a_cited_chunk_counts_though_another_says_the_opposite(reasoner):
    chunks = ["The pool is heated.", "The pool is not heated."]
    verdicts = [reasoner.assess(chunks, f"The pool is heated [{n}].")["verdict"] for n in (1, 2)]
    assert verdicts == ["supported", "contradicted"]


def test_a_bad_row_gets_an_error_in_its_place(reasoner):
    rows = [
        {"id": "a", "retrieved_contexts": CHUNKS, "response": "A dog guarded the gate."},
        {"id": "b", "source": CHUNKS},
        "text",
        {"retrieval_context": CHUNKS, "actual_output": "We lend towels."},
    ]
    first, bare, text, last = reasoner.assess_all(rows)
    assert (first["id"], first["verdict"], last["verdict"]) == ("a", "supported", "contradicted")
    assert set(bare) == {"id", "error"} and set(text) == {"error"}
