"""`nnl setup`: get the spaCy pipeline, WordNet and the judge, and register the AllenNLP plugin."""

import argparse
import importlib.util
import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from nnl_allennlp.errors import InputError, MissingResourceError, NnlError
from nnl_allennlp.judges.loading import DEFAULT_JUDGE, load_judge
from nnl_allennlp.language.parsing.parser import DEFAULT_PIPELINE, pipeline_version
from nnl_allennlp.language.storage.downloads.pipeline import install_pipeline, spacy_release
from nnl_allennlp.language.storage.downloads.sources import SOURCES
from nnl_allennlp.language.storage.downloads.wordnet import install_wordnet
from nnl_allennlp.language.storage.resources import find_wordnet
from nnl_allennlp.requirements import missing_allennlp_message

PLUGIN = "nnl_allennlp.plugin"

_say = partial(print, flush=True)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--pipeline", default=DEFAULT_PIPELINE, help="the spaCy pipeline (default: %(default)s)"
    )
    parser.add_argument(
        "--sources",
        default=os.environ.get("NNL_SOURCES") or ",".join(SOURCES),
        help="where to download from, in order (default: $NNL_SOURCES, now %(default)s)",
    )
    parser.add_argument(
        "--judge",
        metavar="NAME",
        help=f"the NLI model to get: a Hugging Face name, small or none (default: {DEFAULT_JUDGE})",
    )
    parser.add_argument(
        "--register",
        action="store_true",
        help="list the plugin in ~/.allennlp/plugins, so that `allennlp` finds it in any folder",
    )


def run(args: argparse.Namespace) -> int:
    sources = [source.strip() for source in args.sources.split(",")]
    for source in sources:
        if source not in SOURCES:
            raise InputError(f"Unknown source {source!r}. Choose among {', '.join(SOURCES)}.")
    if args.register:
        _say(f"Plugin: registered in {register_plugin()}")
    steps: list[Callable[[], None]] = [
        partial(_ensure_pipeline, args.pipeline, sources),
        partial(_ensure_wordnet, sources),
        partial(_ensure_judge, args.judge),
    ]
    problems = []
    for step in steps:  # one that fails does not keep the others from being tried
        try:
            step()
        except NnlError as error:
            problems.append(str(error))
    if importlib.util.find_spec("allennlp") is None:
        _say(missing_allennlp_message())
    if problems:
        raise MissingResourceError("\n\n".join(problems))
    return 0


def register_plugin() -> Path:
    """Add the plugin to AllenNLP's global list, keeping what is already there."""
    path = Path.home() / ".allennlp" / "plugins"
    listed = path.read_bytes() if path.exists() else b""
    if PLUGIN.encode() not in listed.split():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a") as file:
            file.write(("\n" if listed and not listed.endswith(b"\n") else "") + PLUGIN + "\n")
    return path


def _ensure_pipeline(name: str, sources: Sequence[str]) -> None:
    if not _pipeline_is_usable(name):
        install_pipeline(name, sources, _say)
    _say(f"spaCy pipeline: {pipeline_version(name)}")


def _pipeline_is_usable(name: str) -> bool:
    try:
        release = pipeline_version(name).rpartition("-")[2]
    except MissingResourceError:
        return False
    # spaCy's own pipelines are numbered after the spaCy that they were made for.
    return not name.startswith("en_core_web_") or release.startswith(f"{spacy_release()}.")


def _ensure_wordnet(sources: Sequence[str]) -> None:
    if find_wordnet() is None:
        install_wordnet(sources, _say)
    _say(f"WordNet: {find_wordnet()}")


def _ensure_judge(name: str | None) -> None:
    """The rules need no judge, so only one that was asked for by name can make setup fail."""
    if name == "none":
        return
    try:
        judge = load_judge(name or DEFAULT_JUDGE)
    except MissingResourceError as error:
        if name:
            raise
        _say(f"Judge: none. {error}")
    else:
        _say(f"Judge: {judge.name} {judge.revision or ''}".rstrip())
