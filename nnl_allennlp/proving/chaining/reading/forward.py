"""A rule of the grammar that is used before it is defined."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Forward(Generic[_Arguments, _Result]):
    """Lets a smaller phrase hold a larger one, while the modules still import only downwards."""

    rule: Callable[_Arguments, _Result]

    def __call__(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        return self.rule(*args, **kwargs)
