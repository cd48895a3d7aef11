from nnl_allennlp.proving.premises.recheck import recheck_parts


def test_a_deep_check_finds_parts_that_are_not_the_claim_s(reasoner, marker):
    answer = reasoner.prove("Ann sang. Bob danced.", "Ann sang. Bob danced.")
    assert answer["status"] == "proved" and recheck_parts(answer, marker) == []
    assert recheck_parts({**answer, "parts": answer["parts"][:1]}, marker)
    doubtful = reasoner.prove("Sales rose. Profits fell.", "Sales rose, while profits fell.")
    assert recheck_parts({**doubtful, "proof": [{"sure": True}]}, marker)
