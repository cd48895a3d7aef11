import json
from types import SimpleNamespace

from benchmarks.suite.scores import asks_whole_pair, is_one_whole_step, judge_alone
from benchmarks.suite.sets import SHUFFLED, further_sets
from nnl_allennlp.proving.judge import Verdict


def judged(span, asked):
    step = {"source": "judge", "premise_span": span, "hypothesis_span": span, "asked": asked}
    tokens = {"premise_tokens": ["The", "fee", "rose"], "hypothesis_tokens": ["The", "fee", "grew"]}
    return {"premise_text": "The fee rose", "proof": [step], **tokens}


def test_a_shared_article_does_not_make_a_step_narrow():
    whole = ["The fee rose", "The fee grew"]
    assert is_one_whole_step(judged([1, 3], whole))
    assert not is_one_whole_step(judged([2, 3], whole))
    assert asks_whole_pair(judged([2, 3], whole))
    assert not asks_whole_pair(judged([2, 3], ["Someone rose.", "Someone grew."]))


def test_the_judge_alone_is_neutral_on_what_it_cannot_read():
    judge = SimpleNamespace(
        judge=lambda pairs: [Verdict(0.2, 0.7, 0.1)] * len(pairs), fits=lambda a, b: len(a) < 3
    )
    rows = [{"premises": ["a", "b"], "hypothesis": "c"}, {"premise": "a", "hypothesis": "c"}]
    assert judge_alone(judge, rows) == [{"label": "neutral"}, {"label": "contradiction"}]


def test_no_shuffled_premise_keeps_a_hypothesis_of_its_own(tmp_path):
    (tmp_path / "suite").mkdir()
    rows = ({"premise": str(n // 2), "hypothesis": str(n // 2)} for n in range(10))
    (tmp_path / "suite/mnli.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    shuffled = further_sets(tmp_path, tmp_path)[SHUFFLED]()
    assert len(shuffled) == 5 and all(row["premise"] != row["hypothesis"] for row in shuffled)
