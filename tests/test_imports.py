"""What the import contracts of pyproject.toml cannot say."""

import sys
from graphlib import TopologicalSorter

import grimp
import pytest


@pytest.fixture(scope="module")
def imports():
    graph = grimp.build_graph(
        "nnl_allennlp",
        include_external_packages=True,
        exclude_type_checking_imports=True,
        cache_dir=None,
    )
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def test_no_modules_import_each_other_in_a_circle(imports):
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_the_logic_needs_only_the_standard_library(imports):
    logic = {module for module in imports if module.startswith("nnl_allennlp.logic")}
    needed = {imported for module in logic for imported in imports[module]}
    assert logic and needed - logic <= sys.stdlib_module_names
