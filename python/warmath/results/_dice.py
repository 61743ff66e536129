"""The results of `dice`."""

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .. import _native
from ._base import Result, stamped
from ._frames import frame
from ._pages import Pictured

if TYPE_CHECKING:
    from pandas import DataFrame

_ROLLS_TOLD = 20


@dataclass(frozen=True, repr=False, eq=False)
class Distribution(Result, Pictured):
    """The chance of each value of some dice."""

    dice: str
    min: int | None
    """None if exploding dice leave no limit; so too for `max`."""
    max: int | None
    mean: float
    sd: float
    omitted: float
    """The probability that `pmf` leaves out, because exploding dice are not followed for ever."""
    pmf: dict[int, float]

    @classmethod
    def _of(cls, text: str) -> "Distribution":
        data = json.loads(text)
        low, high = ("no limit" if data[end] is None else f"{data[end]:,}" for end in ("min", "max"))
        mean, sd = (f"{round(data[figure], 4) + 0.0:,.15g}" for figure in ("mean", "sd"))
        return cls._read(
            (text, f"{data['dice']}: from {low} to {high}, mean {mean}, standard deviation {sd}.")
        )

    def _page(self) -> str:
        return _native.distribution_page(self.dice)

    def to_pandas(self) -> "DataFrame":
        """A row a value."""
        return frame({"value": value, "p": chance} for value, chance in self.pmf.items())


@dataclass(frozen=True, repr=False, eq=False)
class Rolls(Result):
    """Some dice, rolled."""

    dice: str
    seed: int
    rolls: list[int]

    @classmethod
    def _of(cls, dice: str, rolls: list[int], seed: int) -> "Rolls":
        told = ", ".join(map(str, rolls[:_ROLLS_TOLD]))
        more = f" and {len(rolls) - _ROLLS_TOLD:,} more" if len(rolls) > _ROLLS_TOLD else ""
        return cls._read((stamped(dice=dice, seed=seed, rolls=rolls), f"{dice}: {told}{more}."))

    def to_pandas(self) -> "DataFrame":
        """A row a roll."""
        return frame({"roll": roll} for roll in self.rolls)
