import json
import sys

import pytest
from allennlp.training import GradientDescentTrainer

from benchmarks.bowman.__main__ import main
from benchmarks.bowman.labellers import public_label
from benchmarks.bowman.report import plot_sizes, size_table
from nnl_allennlp.generators.bowman_quantifiers import label
from nnl_allennlp.generators.bowman_worlds import Statement, refutes


def test_an_interrupted_cell_resumes_and_a_finished_one_is_kept(tmp_path, monkeypatch, capsys):
    command = ["bowman", f"--work={tmp_path}", "--cells=join_nn", '-o{"trainer.num_epochs": 3}']
    monkeypatch.setattr(sys, "argv", command)
    steps, batch_outputs = [], GradientDescentTrainer.batch_outputs

    def interrupt_once(trainer, batch, for_training):
        if for_training:
            steps.append(None)
            if len(steps) == 15:
                raise KeyboardInterrupt
        return batch_outputs(trainer, batch, for_training)

    monkeypatch.setattr(GradientDescentTrainer, "batch_outputs", interrupt_once)
    with pytest.raises(KeyboardInterrupt):
        main()
    main()
    main()
    assert len(steps) == 15 + 2 * 12  # an epoch has 12 batches, and the first was saved
    accuracy = json.loads((tmp_path / "join_nn.json").read_text())["scores"]["test"]["accuracy"]
    table = capsys.readouterr().out
    assert f"| `join_nn` | 94.0 (87.0) | {100 * accuracy:.1f} " in table
    assert "| `join_ntn` | 99.6 (95.5) | not measured" in table

    monkeypatch.setattr(sys, "argv", [*command, "--fold=2"])
    with pytest.raises(SystemExit):
        main()
    assert "use another --work" in capsys.readouterr().err


def test_accuracy_by_size_is_tabled_and_plotted(tmp_path):
    scores = {f"test_{size}": {"accuracy": 1 - size / 100} for size in range(13)}
    results = {"propositional_nn": {"scores": scores, "cpu_seconds": 5}}
    assert "| TreeRNN | 100.0 | 99.0 | 98.0 |" in size_table(results)
    plot_sizes(results, tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_the_public_procedure_is_unsound_where_one_side_is_negated():
    left, right = map(Statement.parse, ("( ( all pets ) ( not move ) )", "( ( all pets ) swim )"))
    assert label(left, right).ascii == "|" and public_label(left, right).ascii == "#"
    left = Statement.parse("( ( all pets ) ( not swim ) )")
    right = Statement.parse("( ( all pets ) move )")
    assert refutes(public_label(left, right), left, right)
