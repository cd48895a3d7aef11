import json

import pytest
from allennlp.common import Params

from benchmarks.answers import character_f1
from benchmarks.scorer.__main__ import CONFIG, cross_validated, left_out
from benchmarks.scorer.corpus import Corpus
from benchmarks.scorer.outcomes import Outcome, accuracy, calibration_error, outcome_of
from benchmarks.scorer.report import draw_calibration, table
from nnl_allennlp.dataset_readers.labelled_rows import ENTAILED, NOT_ENTAILED
from nnl_allennlp.logic.conclusion import probabilities

OUTCOMES = [
    *[Outcome(ENTAILED, "entailment", 0.9)] * 3,
    Outcome(NOT_ENTAILED, "entailment", 0.9),
    Outcome(NOT_ENTAILED, "contradiction", 0.0),
]


def test_accuracy_and_calibration():
    assert (accuracy(OUTCOMES), accuracy(OUTCOMES, balanced=True)) == (80, 75)
    assert calibration_error(OUTCOMES) == pytest.approx(100 * 4 / 5 * (0.9 - 0.75))


def test_a_row_is_as_good_as_its_worst_sentence():
    sentences = [probabilities("entailment", 0.8), probabilities("neutral", 0.75)]
    assert outcome_of(ENTAILED, sentences) == (ENTAILED, "neutral", 0.25)


def test_characters_count_in_their_own_answer():
    assert character_f1([[(0, 4)], []], [[(2, 4)], [(0, 2)]]) == 50


def test_the_table_and_the_curve(tmp_path):
    methods = {"Ours": {"rte": OUTCOMES, "wice": OUTCOMES}, "Theirs": {"rte": OUTCOMES[:3]}}
    lines = table(methods).splitlines()
    assert lines[2:4] == [
        "| rte | 5 | 80.0 | 100.0 | 3 of 3 | 1 of 2 |",
        "| wice | 5 | 75.0 |  | 3 of 3 | 1 of 2 |",
    ]
    draw_calibration(methods, tmp_path / "curve.svg")
    assert "Theirs" in (tmp_path / "curve.svg").read_text()


def test_a_set_that_is_left_out_teaches_nothing(tmp_path):
    """Two sets give opposite labels to pairs of one kind, so each is wrong about the other."""
    sets = {"lax": "entailment", "strict": "neutral"}
    for name, label in sets.items():
        rows = (
            {
                "premise": f"{who} was convicted of attempted {crime}.",
                "hypothesis": f"{who} was convicted of {crime}.",
                "label": label,
            }
            for who in ("Ann", "Bob", "Eve")
            for crime in ("murder", "fraud", "theft")
        )
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    corpus = Corpus(Params.from_file(CONFIG, '{"dataset_reader.judge": "none"}'))
    examples = list(corpus.read(",".join(str(tmp_path / f"{name}.jsonl") for name in sets)))
    assert [accuracy(own) for own in left_out(corpus, examples, [*sets]).values()] == [0, 0]
    assert accuracy(cross_validated(corpus, examples[:9], 2)["lax"]) == 100
