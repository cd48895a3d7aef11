import math
import tarfile

import pytest
from scipy.special import expit

from nnl_allennlp.errors import InputError
from nnl_allennlp.judges.loading import DEFAULT_JUDGE, SMALL_JUDGE
from nnl_allennlp.scoring.weights import Scorer, load_scorer

TEXT = (
    "judge: mine\tentailment\tcontradiction\tunit 1\n"
    "bias\t1.0000\t0.0000\t0.5000\n"
    "doubt: idiom\t2.0000\t0.0000\n"
    "unit 1\t0.0000\t3.0000\n"
)
DENIED = expit(3 * math.tanh(0.5))


@pytest.fixture
def written(tmp_path):
    path = tmp_path / "scorer.tsv"
    path.write_text(TEXT)
    return path


def test_the_scores_are_the_linear_weights_and_the_units():
    scorer = Scorer.from_text(TEXT, "text")
    shares = scorer.probabilities({"bias": 1, "doubt: idiom": 0.25, "never seen": 9})
    rest = 1 - expit(1.5)
    assert list(shares.values()) == pytest.approx([1 - rest, rest * DENIED, rest * (1 - DENIED)])
    assert scorer.as_text() == TEXT


def test_a_label_that_is_not_open_leaves_its_share_to_neutral():
    shares = Scorer.from_text(TEXT, "text").probabilities({"bias": 1}, ("contradiction", "neutral"))
    denied = (1 - expit(1)) * DENIED
    assert list(shares.values()) == pytest.approx([0, denied, 1 - denied])


@pytest.mark.parametrize(
    "judge, fitted_with",
    [
        (DEFAULT_JUDGE, DEFAULT_JUDGE),
        (SMALL_JUDGE, SMALL_JUDGE),
        (None, "none"),
        ("somebody/else", SMALL_JUDGE),
    ],
)
def test_each_judge_has_shipped_weights(judge, fitted_with):
    assert load_scorer(None, judge).judge == fitted_with


def test_a_file_a_folder_and_an_archive_give_the_same_scorer(written, tmp_path):
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as archive:
        archive.add(written, "scorer.tsv")
    resaved = tmp_path / "resaved.txt"
    resaved.write_bytes(TEXT.replace("\n", "\r\n").encode("utf-8-sig"))
    for path in (written, tmp_path, tmp_path / "model.tar.gz", resaved):
        assert load_scorer(path, "mine").as_text() == TEXT


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "line 1: this is not the header"),
        ("premise\thypothesis\n", "line 1: this is not the header"),
        (TEXT.rpartition("unit 1")[0], "is cut short"),
        (TEXT.replace("2.0000", "two"), "line 3: expected 2 or 3 numbers"),
        (TEXT.replace("2.0000", "nan"), "line 3: expected 2 or 3 numbers"),
    ],
)
def test_a_damaged_file_is_refused(written, text, message):
    written.write_text(text)
    with pytest.raises(InputError, match=message):
        load_scorer(written, "mine")


def test_a_missing_file_and_another_models_archive_are_refused(written, tmp_path):
    with pytest.raises(InputError, match="cannot read the scorer"):
        load_scorer(tmp_path / "missing.tsv", "mine")
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as archive:
        archive.add(written, "weights.th")
    with pytest.raises(InputError, match="holds no scorer"):
        load_scorer(tmp_path / "model.tar.gz", "mine")


def test_weights_for_a_judge_need_one_and_warn_of_another(written):
    with pytest.raises(InputError, match="fitted with the judge mine, and not with none"):
        load_scorer(written, None)
    with pytest.warns(UserWarning, match="and not with yours"):
        load_scorer(written, "yours")
