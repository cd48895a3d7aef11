"""The examples of docs/commands.md and docs/checking.md run, with no judge, and do as shown."""

import argparse
import json
import os
import re
import select
import shlex
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from nnl_allennlp.cli.main import COMMANDS, build_parser, main
from nnl_allennlp.language.storage.resources import data_folder, find_wordnet

DOCS = Path(__file__).parents[2] / "docs"
PAGES = {name: (DOCS / f"{name}.md").read_text("utf-8") for name in ("commands", "checking")}
_COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
SESSION = [
    (shlex.split(command), shown)
    for block in re.findall(r"```console\n(.*?)```", "".join(PAGES.values()), re.DOTALL)
    for command, shown in _COMMAND.findall(block)
]


def block_with(words):
    [block] = [text for text in PAGES["checking"].split("```")[1::2] if words in text]
    return block.partition("\n")[2].replace("Reasoner()", "Reasoner(judge=None)")


def options_of(parser):
    for action in parser._actions:
        yield from action.option_strings
        if isinstance(action, argparse._SubParsersAction):
            yield from (option for inner in action.choices.values() for option in options_of(inner))


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    for (program, name, *_), shown in SESSION:
        if program == "cat":
            Path(name).write_text(shown, encoding="utf-8")


def test_the_reference_lists_every_command_and_option_and_no_other():
    options = {option for name in COMMANDS for option in options_of(build_parser(name))}
    listed = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", PAGES["commands"]))
    assert listed == options - {"-h", "--help"}
    assert [name for name in COMMANDS if f"`nnl {name}" not in PAGES["commands"]] == []


@pytest.mark.parametrize(
    "arguments, shown",
    [pytest.param(words[1:], shown, id=words[1]) for words, shown in SESSION if words[0] == "nnl"],
)
def test_a_command_prints_what_is_shown(arguments, shown, capsys):
    assert main([*arguments, "--judge", "none"]) == 0
    printed = capsys.readouterr()
    assert printed.out == shown if printed.out else printed.err.endswith(shown)


def test_the_python_example(capsys):
    exec(block_with("for span in"), {})
    assert capsys.readouterr().out.startswith("contradicted $15.99 ")


def test_the_assertion_passes_a_faithful_answer_and_no_other():
    def run(answer):
        names = {"ask_my_bot": lambda _: answer}
        exec(block_with("def test_"), names)
        names["test_the_bot_keeps_to_the_policy"]()

    run("No dogs may travel by post.")
    with pytest.raises(AssertionError, match="'reason'"):
        run("Dogs may travel by post.")


def test_the_ci_step_fails_until_the_wrong_answer_is_gone():
    _, *arguments = shlex.split(block_with("run:").partition("run:")[2])
    assert main([*arguments, "--judge", "none"]) == 3
    assert "We sell wine." in Path("report.html").read_text("utf-8")
    rows = Path("answers.jsonl")
    rows.write_text(rows.read_text().splitlines()[0])
    assert main([*arguments, "--judge", "none"]) == 0


@pytest.mark.slow
@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="only this stack installs Ray")
def test_the_example_runs_on_a_local_ray(tmp_path):
    """With no cluster's config, Ray asks the clouds' metadata services where it is, even when its
    usage statistics are off. So it gets one, and a proxy of ours at which nothing may arrive."""
    from pyarrow import parquet

    (tmp_path / "ray_bootstrap_config.yaml").write_text("max_workers: 0")
    settings = "num_cpus=2, include_dashboard=False, object_store_memory=10**8"
    start = f"import ray; ray.init('local', {settings})"
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        variables = {
            "HOME": str(tmp_path),
            "NNL_DATA": str(data_folder()),
            "NLTK_DATA": str(find_wordnet().parents[1]),
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on any system: listen on 127.0.0.1 alone
            **dict.fromkeys(("http_proxy", "https_proxy"), address),
            "no_proxy": "127.0.0.1,localhost",
        }
        code = f"{start}\n{block_with('map_batches').replace('max_size=64', 'max_size=1')}"
        done = subprocess.run(
            [sys.executable, "-c", code],
            env=os.environ | variables,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert done.returncode == 0, done.stderr[-3000:]
        assert not select.select([proxy], [], [], 0)[0]
    results = map(json.loads, parquet.read_table("assessed")["assessment"].to_pylist())
    assert {r["id"]: r["verdict"] for r in results} == {1: "supported", 2: "contradicted"}
