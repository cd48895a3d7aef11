import json

import pytest

from nnl_allennlp.cli import pair_options
from nnl_allennlp.cli.config import config_folder
from nnl_allennlp.cli.main import main
from nnl_allennlp.predictors.loading import load_predictor


@pytest.fixture(scope="module")
def predictor(tmp_path_factory):
    from allennlp.commands.train import train_model_from_file

    import nnl_allennlp.plugin  # noqa: F401

    folder = tmp_path_factory.mktemp("explain")
    data = str(folder / "pairs.jsonl")
    main(["generate", "monotonicity", "-o", data, "--count", "12"])
    overrides = {"train_data_path": data, "validation_data_path": data, "trainer.num_epochs": 1}
    train_model_from_file(config_folder() / "demo.jsonnet", folder / "run", overrides=overrides)
    return load_predictor(folder / "run")


@pytest.fixture
def explain(predictor, tmp_path, monkeypatch, capsys):
    """Runs the command in a new folder, on a prover that is loaded only once."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pair_options, "load_predictor", lambda *_: predictor)

    def run(*arguments):
        capsys.readouterr()
        assert main(["explain", "model.tar.gz", *arguments]) == 0
        return capsys.readouterr()

    return run


def report_pairs(path):
    data = path.read_text(encoding="utf-8").partition('id="pairs">')[2].partition("</script>")[0]
    return json.loads(data)


def test_a_pair_as_text_figure_and_report(explain, tmp_path):
    text = explain("No animals sleep.", "No cats sleep.", "--figure", "f.svg", "-o", "r.html").out
    assert "1. animals → cats  ⊐ reverse  ↓ no      ⊏ forward  ⊏ forward" in text
    assert "Label       entailment." in text
    assert "animals → cats" in (tmp_path / "f.svg").read_text(encoding="utf-8")
    assert [pair["label"] for pair in report_pairs(tmp_path / "r.html")] == ["entailment"]


def test_the_users_lexicon_decides_a_step(explain, tmp_path):
    (tmp_path / "terms.tsv").write_text("blicket\t<\twidget\n")
    pair = ("No widget broke.", "No blicket broke.")
    assert "[lexicon" not in explain(*pair).out
    text = explain(*pair, "--lexicon", "terms.tsv").out
    assert "[lexicon;" in text and "Label       entailment." in text
    (tmp_path / "pairs.csv").write_text("premise,hypothesis\n" + ",".join(pair))
    explain("pairs.csv", "--lexicon", "terms.tsv")
    assert "lexicon, " in report_pairs(tmp_path / "report.html")[0]["card"]


def test_a_file_with_gold_labels_and_a_bad_row(explain, tmp_path):
    (tmp_path / "pairs.csv").write_text(
        "premise,hypothesis,label\n"
        "No animals sleep.,No cats sleep.,neutral\n"
        ",No cats sleep.,neutral\n"
        "Some cats sleep.,No cats sleep.,not_entailment\n"
    )
    assert "2 explained, 1 error" in explain("pairs.csv").err
    pairs = report_pairs(tmp_path / "report.html")
    assert [(pair["label"], pair["gold"], pair["wrong"]) for pair in pairs] == [
        ("entailment", "neutral", True),
        ("error", None, False),
        ("contradiction", "not entailment", False),
    ]
    assert "line 3" in pairs[1]["card"] and "the premise is empty" in pairs[1]["card"]


def test_the_predictors_answer_draws_itself(predictor):
    html = predictor.predict("No animals sleep.", "No cats sleep.")._repr_html_()
    assert "animals → cats" in html


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["Only one sentence."], "give a file, or a premise and a hypothesis"),
        (["Cats sleep.", " "], "the hypothesis is empty"),
        (["A.", "B.", "--figure", "proof.gif"], "PNG or SVG"),
        (["A.", "B.", "-o", "proof.png"], "use --figure"),
        (["A.", "B.", "-o", "missing/report.html"], "a folder that exists"),
        ([__file__, "--figure", "proof.png"], "draws one pair"),
    ],
)
def test_mistakes_are_refused_before_the_archive_is_opened(arguments, message, capsys):
    assert main(["explain", "no-such-archive.tar.gz", *arguments]) == 2
    assert message in capsys.readouterr().err
