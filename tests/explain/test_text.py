import json

from nnl_allennlp.explain.prediction import Prediction
from nnl_allennlp.explain.text import fit_encoding, render_text

EXPECTED = """\
Premise     No↑ animals↓ sleep↓ .
Hypothesis  No↑ cats↓ sleep↓ in↓ boxes↓ .

   Edit             Relation   Polarity  Projected  State
1. insert in boxes  ⊐ reverse  ↓ no      ⊏ forward  ⊏ forward
     Adding “in boxes” makes the phrase more specific. Under “no” the position
     is downward, so the new sentence follows from the old one. [rule: modifier]
2. animals → cats   ⊐ reverse  ↓ no      ⊏ forward  ⊏ forward
     “cats” is more specific than “animals”. Under “no” the position is
     downward, so the new sentence follows from the old one. [WordNet]

Label       entailment. The hypothesis follows from the premise.
Probability entailment 0.90, contradiction 0.05, neutral 0.05"""


def test_the_whole_proof(edits):
    assert render_text(edits, width=80) == EXPECTED


def test_a_long_edit_gets_its_own_line(passive):
    assert "1. The poodle bit the man → The man was bitten by the dog\n" in render_text(passive)


def test_a_tree_model_shows_its_bracketing(tokenwise):
    assert "Tree        ( ( Some dogs ) sit )" in render_text(tokenwise)


def test_control_characters_do_not_reach_the_terminal(edits):
    edits["hypothesis_tokens"][1] = "\x1b[2J\x9bcats"
    text = render_text(edits)
    assert "?[2J?cats" in text and "\x1b" not in text


def test_a_terminal_without_unicode_gets_ascii_symbols():
    assert fit_encoding(EXPECTED, "utf-8") == EXPECTED
    plain = fit_encoding(EXPECTED, "ascii")
    assert "2. animals > cats   > reverse  - no      < forward" in plain and "?" not in plain


def test_a_prediction_is_a_dict_that_draws_itself(edits, markup):
    prediction = Prediction(edits)
    assert json.loads(json.dumps(prediction)) == edits
    assert prediction.explain(80) == EXPECTED
    assert "animals → cats" in prediction._repr_html_()
    html = Prediction(markup)._repr_html_()
    assert "&lt;b&gt;bold" in html
    assert not any(tag in html for tag in ("<script", "<img", "<u>", "<s>", "<b>bold"))


def test_errors_and_models_without_proofs_render_too(edits):
    failed = Prediction(error="the premise is <empty>")
    assert failed.explain() == "Error: the premise is <empty>"
    assert "the premise is &lt;empty&gt;" in failed._repr_html_()
    del edits["proof"]
    assert "This model gives no proof." in Prediction(edits).explain()
    assert "This model gives no proof." in Prediction(edits)._repr_html_()
