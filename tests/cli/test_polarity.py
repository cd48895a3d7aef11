import io
import json

from nnl_allennlp.cli.main import main


def test_arrows(capsys):
    assert main(["polarity", "No dog barked."]) == 0
    assert capsys.readouterr().out == "No↑ dog↓ barked↓ .↓\n"


def test_json_has_a_line_for_each_input_line(capsys, monkeypatch):
    text = "Every dog barked\n\n" + "dog " * 600 + "\nThe dog barked\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(text.encode()))))
    assert main(["polarity", "--json"]) == 1
    first, blank, long, last = map(json.loads, capsys.readouterr().out.splitlines())
    assert (first["tokens"], first["polarity"]) == (
        ["Every", "dog", "barked"],
        ["up", "down", "up"],
    )
    assert blank["tokens"] == []
    assert "512 tokens" in long["error"]
    assert last["polarity"] == ["up", "flat", "up"]


def test_operators_come_from_a_config(tmp_path, capsys):
    config = tmp_path / "config.jsonnet"
    row = "{phrase: 'in lieu of', kind: 'preposition', scope: 'antitone'}"
    config.write_text(f"{{dataset_reader: {{operators: [{row}]}}}}")
    assert main(["polarity", "--operators", str(config), "Ann sent cash in lieu of flowers"]) == 0
    assert capsys.readouterr().out.endswith("of↑ flowers↓\n")
