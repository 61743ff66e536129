"""Dice."""

from typing import overload

from . import _native
from ._values import seed_or, whole
from .results import Distribution, Rolls

_MOST_ROLLS = 10_000_000


@overload
def dice(expression: str, *, roll: None = None, seed: int | None = None) -> Distribution: ...
@overload
def dice(expression: str, *, roll: int, seed: int | None = None) -> Rolls: ...
def dice(expression: str, *, roll: int | None = None, seed: int | None = None) -> Distribution | Rolls:
    """The distribution of dice such as `"2d6+3"`, `"4d6kh3"` or `"d6!"`; or, with `roll`, that many rolls."""
    if roll is None:
        return Distribution._of(_native.distribution(expression))
    seed = seed_or(seed)
    return Rolls._of(*_native.rolls(expression, whole("roll", roll, 1, _MOST_ROLLS), seed), seed)
