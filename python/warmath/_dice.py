"""Dice."""

from typing import overload

from . import _files, _native
from ._errors import bad_input
from ._values import FilePath, seed_or, whole
from .results import Distribution, Rolls

_MOST_ROLLS = 10_000_000


@overload
def dice(
    expression: str, *, roll: None = None, seed: int | None = None, html: FilePath | None = None
) -> Distribution: ...
@overload
def dice(expression: str, *, roll: int, seed: int | None = None) -> Rolls: ...
def dice(
    expression: str, *, roll: int | None = None, seed: int | None = None, html: FilePath | None = None
) -> Distribution | Rolls:
    """The distribution of dice such as `"2d6+3"`, `"4d6kh3"` or `"d6!"`; or, with `roll`, that many rolls.

    `html` is a file to write the distribution's chart to.
    """
    if roll is None:
        page = _files.destination(html)
        distribution = Distribution._of(_native.distribution(expression))
        if page:
            distribution.to_html(page)
        return distribution
    if html is not None:
        raise bad_input("`html` cannot be used with `roll`", "only a distribution has a chart")
    seed = seed_or(seed)
    return Rolls._of(*_native.rolls(expression, whole("roll", roll, 1, _MOST_ROLLS), seed), seed)
