import importlib

import pytest

from nnl_allennlp._moves import MOVES

INSIDE_PACKAGES = {
    "dataset_readers.files.pairs": "files.pairs",
    "language.downloads.sources": "language.storage.downloads.sources",
}


@pytest.mark.parametrize("old, new", {**MOVES, **INSIDE_PACKAGES}.items())
def test_a_released_path_gives_the_same_module(old, new):
    module = importlib.import_module(f"nnl_allennlp.{old}")
    assert module is importlib.import_module(f"nnl_allennlp.{new}")
    assert module.__name__ == module.__spec__.name == f"nnl_allennlp.{new}"


def test_a_module_that_never_existed_is_still_missing():
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("nnl_allennlp.dataset_readers.files.nothing")
