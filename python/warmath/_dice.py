"""Dice."""

from typing import SupportsIndex, overload

from . import _files, _native
from ._errors import bad_input, warn
from ._values import FilePath, seed_or, text, whole
from .results import Distribution, Rolls

_MOST_ROLLS = 10_000_000


@overload
def dice(
    expression: str, *, roll: None = None, seed: SupportsIndex | None = None, html: FilePath | None = None
) -> Distribution: ...
@overload
def dice(expression: str, *, roll: SupportsIndex, seed: SupportsIndex | None = None) -> Rolls: ...
def dice(
    expression: str,
    *,
    roll: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    html: FilePath | None = None,
) -> Distribution | Rolls:
    """The distribution of an `expression` such as `"2d6+3"`, `"4d6kh3"` or `"d6!"`.

    Options:
        roll: Roll it this many times instead.
        seed: Makes the rolls repeatable. Without one, a seed is chosen, and the result has it.
        html: A file to write the distribution's chart to.

    >>> warmath.dice("2d6+3").max
    15
    >>> len(warmath.dice("2d6+3", roll=5).rolls)
    5
    """
    expression, seed = text("expression", expression), seed_or(seed)
    warn(_native.dice_warnings(expression))
    if roll is None:
        page = _files.optional_destination(html)
        distribution = Distribution._of(_native.distribution(expression))
        if page:
            distribution.to_html(page)
        return distribution
    if html is not None:
        raise bad_input("`html` cannot be used with `roll`", "only a distribution has a chart")
    return Rolls._of(*_native.rolls(expression, whole("roll", roll, 1, _MOST_ROLLS), seed), seed)
