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


GUESSED = """\
1. whole sentence     ≡ equivalent  ↑         ≡ equivalent  ≡ equivalent
     The passive says the same. [rule: passive]
     Gives: The bill was signed by the mayor at noon.
2. delete at noon     ⊏ forward     ↑         ⊏ forward     ⊏ forward
     Dropping “at noon” makes the phrase more general, so the new sentence follows from the old one.
     [rule]
     Doubt: It may be a deadline.
     Gives: The bill was signed by the mayor.
3. signed → approved  ⊏ forward     ↑         ⊏ forward     ⊏ forward
     The judge guesses that “approved” is more general than “signed”, so the new sentence follows
     from the old one. [judge]
     Asked: Does “The mayor approved it.” follow from “The mayor signed it.”?
     Gives: The bill was approved by the mayor.

Label       entailment. Probably, the hypothesis follows from the premise.
Status      likely. It rests on a guess.
Assumes     It is the same mayor.
"""


def test_each_step_gives_its_sentence_and_says_what_was_guessed(guessed):
    assert GUESSED in render_text(guessed)


def test_evidence_lemmas_conflict_and_parts(claims):
    conflicting, split, derived = map(render_text, claims[:3])
    assert conflicting.startswith("Evidence    [1] “Ann does not lend maps.”\nPremise ")
    assert "Conflict    [65] “Ann lends maps.” (supported, proved)" in conflicting
    assert "Part 2\n  Evidence    [2] “Loans last 21 days.”" in split
    assert "\nLabel       contradiction. The second part is refuted." in split
    assert "Derived     Step 1: Bo votes." in derived and "Premise" not in derived
    assert "The hypothesis follows from what is given." in derived


def test_a_notebook_draws_every_kind_of_claim(claims):
    conflicting, split, derived, missing, failed = (Prediction(c)._repr_html_() for c in claims)
    assert "[65]" in conflicting and "href" not in conflicting
    assert split.count('class="part"') == 2
    assert "From [63] and [64]." in derived
    assert "No sentence of the source is about this." in missing and "All members" not in missing
    assert "the claim is too long" in failed


def test_a_chain_within_one_premise_shows_that_premise(claims):
    premise = "Bo is a member, and all members vote."
    answer = Prediction(
        claims[2], readings=[{"premise": 0, "text": premise}, {"text": "Bo votes."}]
    )
    del answer["evidence"]
    assert answer.explain().startswith(f"Evidence    [1] “{premise}”\nDerived ")
    assert premise in answer._repr_html_() and "<dt>Premise" not in answer._repr_html_()
