"""Importing this module registers every component with AllenNLP."""

import importlib
import pkgutil

from nnl_allennlp.requirements import missing_package_message

try:
    from nnl_allennlp import allennlp_errors, compat
except ModuleNotFoundError as _error:
    raise ModuleNotFoundError(
        missing_package_message(_error) or str(_error), name=_error.name
    ) from None

compat.apply()
allennlp_errors.shorten()

for _package in ("modules", "metrics", "dataset_readers", "models", "predictors"):
    _parent = importlib.import_module(f"nnl_allennlp.{_package}")
    for _module in pkgutil.walk_packages(_parent.__path__, f"{_parent.__name__}."):
        importlib.import_module(_module.name)
