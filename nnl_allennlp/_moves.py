"""Keeps the released paths of moved modules importing, as the very same module objects."""

from __future__ import annotations

import importlib
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

_PACKAGE = "nnl_allennlp."

# From the released path to today's. A package takes its modules along.
MOVES = {
    "language.sentence": "language.text.sentence",
    "language.words": "language.text.words",
    "language.tables": "language.text.tables",
    "language.resources": "language.storage.resources",
    "language.wordnet_reader": "language.storage.wordnet_reader",
    "language.disk_cache": "language.storage.disk_cache",
    "language.downloads": "language.storage.downloads",
    "language.parser": "language.parsing.parser",
    "language.fast_pipeline": "language.parsing.fast_pipeline",
    "language.parse_cache": "language.parsing.parse_cache",
    "language.trees": "language.parsing.trees",
    "language.word_vectors": "language.parsing.word_vectors",
    "language.syntax": "language.parsing.syntax",
    "language.repair": "language.parsing.repair",
    "language.chunks": "language.parsing.chunks",
    "language.wordnet": "language.knowledge.wordnet",
    "language.wordnet_entries": "language.knowledge.wordnet_entries",
    "language.term_lexicon": "language.knowledge.term_lexicon",
    "language.quantifiers": "language.knowledge.quantifiers",
    "language.judgement": "language.knowledge.judgement",
    "language.operators": "language.marking.operators",
    "language.scopes": "language.marking.scopes",
    "language.polarity": "language.marking.polarity",
    "language.spacy_component": "language.marking.spacy_component",
    "language.units": "proving.aligning.units",
    "language.alignment": "proving.aligning.alignment",
    "language.reordering": "proving.aligning.reordering",
    "language.substitutions": "proving.rules.substitutions",
    "language.deletions": "proving.rules.deletions",
    "language.multiword": "proving.rules.multiword",
    "language.gaps": "proving.rules.gaps",
    "language.reconsider": "proving.rules.reconsider",
    "language.edits": "proving.planning.edits",
    "language.edit_finder": "proving.planning.edit_finder",
    "language.orders": "proving.planning.orders",
    "language.phrases": "proving.planning.phrases",
    "predictors.requests": "files.requests",
    "predictors.collector": "collector",
    "language.planner": "proving.planning.planner",
    "dataset_readers.files": "files",
    "dataset_readers.sentences": "language.marking.sentences",
    "dataset_readers.mark_cache": "language.marking.mark_cache",
    "modules.word_embedder": "models.word_embedder",
}


def _new_name(name: str) -> str | None:
    for old, new in MOVES.items():
        if f"{name}.".startswith(f"{_PACKAGE}{old}."):
            return name.replace(old, new, 1)
    return None


class _MovedModules(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        is_moved = fullname.startswith(_PACKAGE) and _new_name(fullname)
        return ModuleSpec(fullname, self) if is_moved else None

    def exec_module(self, module: ModuleType) -> None:
        # `import` returns whatever stands in `sys.modules` once this has run.
        sys.modules[module.__name__] = importlib.import_module(str(_new_name(module.__name__)))


def install() -> None:
    # First, or a moved package's modules would be found in its folder and run a second time.
    sys.meta_path.insert(0, _MovedModules())
