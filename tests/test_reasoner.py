import itertools
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from nnl_allennlp import Reasoner
from nnl_allennlp.errors import InputError
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.writing import write_answer
from nnl_allennlp.proving.pairs import PairProver

ROW = {"premise": "A poodle barked.", "hypothesis": "A dog barked."}
WUG = {"premise": "A wug flew.", "hypothesis": "A bird flew."}
ENTRIES = [["wug", "forward_entailment", "bird"]]


@pytest.fixture(scope="module")
def reasoner():
    return Reasoner(judge=None)


@pytest.mark.parametrize("hypothesis", ["A dog barked.", "No dog barked.", "A poodle barked."])
def test_a_pair_gets_the_answer_of_the_prover_of_pairs(reasoner, hypothesis):
    [expected] = PairProver(SentenceMarker()).prove([(ROW["premise"], hypothesis)])
    answer = reasoner.prove(ROW["premise"], hypothesis)
    assert {key: answer[key] for key in answer if key != "spans"} == write_answer(expected)


@pytest.mark.parametrize(
    "premise, hypothesis, message",
    [
        ("...", "Ann left.", "premise has no words"),
        (["...", "?"], "Ann left.", "premise has no words"),
        ("Ann left.", "?!", "hypothesis has no words"),
        ([], "Ann left.", "empty"),
        (["Ann left.", 3], "Ann left.", "index 1 is a number"),
        ("Ann left.", None, "hypothesis is null"),
    ],
)
def test_bad_input_raises(reasoner, premise, hypothesis, message):
    with pytest.raises(InputError, match=message):
        reasoner.prove(premise, hypothesis)


@pytest.mark.parametrize("text, message", [("* * *", "no words"), (["Ann left."], "not a string")])
def test_verify_needs_a_text(reasoner, text, message):
    with pytest.raises(InputError, match=message):
        reasoner.verify("Ann left.", text)


def test_rows_keep_their_own_id_and_lexicon(reasoner):
    rows = [{**WUG, "id": 0, "lexicon": ENTRIES}, {**WUG, "id": "b"}, {"id": 7}, "text"]
    taught, untaught, bare, text = reasoner.prove_all(rows)
    assert (taught["id"], taught["status"]) == (0, "proved")
    assert (untaught["id"], untaught["label"]) == ("b", "neutral")
    assert set(bare) == {"id", "error"} and set(text) == {"error"}


def test_a_lexicon_may_be_a_file(tmp_path):
    (tmp_path / "terms.tsv").write_text("\t".join(ENTRIES[0]))
    assert Reasoner(None, tmp_path / "terms.tsv").prove(**WUG)["status"] == "proved"


def test_an_exception_in_one_row_loses_no_other(reasoner):
    class Fragile:
        def judge(self, pairs):
            raise OverflowError("too big")

    hard = {"premise": "Ann left early.", "hypothesis": "Ann skipped the final act."}
    first, failed, last = Reasoner(Fragile()).prove_all([ROW, hard, ROW])
    assert first == last == reasoner.prove(**ROW) and "OverflowError" in failed["error"]


def test_rows_are_streamed(reasoner):
    assert next(reasoner.prove_all(itertools.repeat(ROW)))["label"] == "entailment"


def test_threads_may_share_a_reasoner(reasoner):
    source = "Ann sings. A poodle barked. The bridge is not safe. Bob has 12 hens."
    claims = [f"Bob has more than {number} hens." for number in range(8, 16)]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda claim: reasoner.prove(source, claim), claims))
    assert answers == [Reasoner(None).prove(source, claim) for claim in claims]


def test_a_reasoner_pickles_by_its_settings():
    pickled = pickle.dumps(Reasoner(None, iter(ENTRIES)))
    assert len(pickled) < 500_000
    assert pickle.loads(pickled).prove(**WUG)["status"] == "proved"


def test_a_file_is_read_again_when_it_has_changed(reasoner, tmp_path):
    path, labels = tmp_path / "notes.txt", []
    for text in ("A poodle barked.", "No dog barked."):
        path.write_text(text)
        labels += [answer["label"] for answer in reasoner.verify(path, "A dog barked.")]
    assert labels == ["entailment", "contradiction"]


def test_a_string_is_never_taken_for_a_path(reasoner, tmp_path):
    (tmp_path / "notes.txt").write_text("A dog barked.")
    assert reasoner.assess(str(tmp_path / "notes.txt"), "A dog barked.")["verdict"] == "unsupported"


def test_a_judge_may_be_a_folder(tiny_judge):
    answer = Reasoner(tiny_judge()).prove("Ann saw the wug.", "Bob left a zog behind.")
    assert "judge" in [step["source"] for step in answer["proof"]]


def test_anything_else_is_no_judge():
    with pytest.raises(InputError, match="name or folder"):
        Reasoner(False)


@pytest.mark.slow
def test_the_rules_work_where_allennlp_and_torch_are_missing():
    script = """
import sys
class Missing:
    def find_spec(self, name, *_):
        if name in ("allennlp", "torch", "transformers"):
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, Missing())
from nnl_allennlp import Reasoner
print(Reasoner(judge=None).verify("Ann sings. A poodle barked.", "A dog barked.")[0]["status"])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "proved\n"
