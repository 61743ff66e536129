"""Help on the options that several functions share."""

import inspect
from collections.abc import Callable
from typing import TypeVar

Function = TypeVar("Function", bound=Callable[..., object])


def with_options(options: str) -> Callable[[Function], Function]:
    """Adds a list of options to a function's docstring."""

    def extend(function: Function) -> Function:
        function.__doc__ = f"{inspect.cleandoc(function.__doc__ or '')}\n\nOptions:{options}"
        return function

    return extend
