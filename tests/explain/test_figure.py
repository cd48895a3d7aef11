from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread

from nnl_allennlp.errors import InputError
from nnl_allennlp.explain.figure import draw_figure, save_figure


def shades(axes):
    return np.ravel(axes.collections[0].get_array()).tolist()


def test_the_panels_hold_the_prediction(tokenwise):
    attention, local, path = draw_figure(tokenwise).axes
    assert attention.get_title() == "Attention"
    assert shades(attention) == np.ravel(tokenwise["attention"]).tolist()
    assert shades(local) == np.ravel(tokenwise["local_relations"]).tolist()
    assert list(path.lines[0].get_xdata()) == [0, 0, 1, 4]  # start, ≡, ⊏, |


def test_the_prover_shows_its_alignment(edits):
    alignment, local, _ = draw_figure(edits).axes
    assert alignment.get_title() == "Alignment"
    rows, columns = np.reshape(shades(alignment), (6, 4)).nonzero()
    assert (list(rows), list(columns)) == ([0, 1, 2, 5], [0, 1, 2, 3])
    assert [(box.get_width(), box.get_height()) for box in alignment.patches] == [(0, 2), (1, 1)]
    assert shades(local) == [0, 0, 0.9, 0, 0, 0, 0] * 2


def test_inside_a_passive_only_matching_words_are_shaded(passive):
    shaded = np.reshape(shades(draw_figure(passive).axes[0]), (7, 6))
    assert shaded[1].tolist() == [0, 0, 0, 0, 0.2, 0]  # man
    assert shaded[6].tolist() == [0, 0.5, 0, 0, 0, 0]  # dog, from poodle


def test_png_of_a_proof_with_no_steps(edits, tmp_path):
    edits.update(proof=[], hypothesis_tokens=edits["premise_tokens"], hypothesis_polarity=None)
    save_figure(edits, tmp_path / "proof.PNG")
    height, width, _ = imread(tmp_path / "proof.PNG").shape
    assert width > height > 200


def test_svg_keeps_markup_and_dollars_as_text(markup, tmp_path):
    save_figure(markup, tmp_path / "proof.svg")
    svg = ElementTree.parse(tmp_path / "proof.svg")
    texts = {element.text for element in svg.findall(".//{*}text")}
    assert {"<b>bold</b>", "$x^$", "Aggregation path"} <= texts
    assert not svg.findall(".//{*}script")


def test_refusals(edits, tmp_path):
    with pytest.raises(InputError, match="PNG or SVG"):
        save_figure(edits, tmp_path / "proof.doc")
    del edits["proof"]
    with pytest.raises(InputError, match="gives no proof"):
        draw_figure(edits)


def test_a_rewrite_has_no_box_and_the_caption_has_the_status(guessed):
    figure = draw_figure(guessed)
    assert figure.texts[-1].get_text() == "entailment, likely (0.90)"
    alignment = figure.axes[0]
    assert [(box.get_width(), box.get_height()) for box in alignment.patches] == [(2, 0), (1, 1)]
