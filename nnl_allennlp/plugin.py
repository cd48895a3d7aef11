"""Importing this module registers every component with AllenNLP."""

import importlib
import pkgutil

for _package in ("modules", "metrics", "dataset_readers", "models", "predictors"):
    _parent = importlib.import_module(f"nnl_allennlp.{_package}")
    for _module in pkgutil.walk_packages(_parent.__path__, f"{_parent.__name__}."):
        importlib.import_module(_module.name)
