"""Answers that compare armies: `matrix`, `best` and `meta`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ._base import Answer
from ._frames import frame
from ._odds import Estimate

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Standing:
    """One army's place in a round robin."""

    army: str
    score: Estimate
    beats: int
    loses_to: int


@dataclass(frozen=True, repr=False, eq=False)
class Matrix(Answer):
    """Every army against every other."""

    armies: list[str]
    scores: list[list[float]]
    """Row against column: the mean of both seats."""
    first_seat: list[list[Estimate]]
    """Row as `a` against column as `b`."""
    standings: list[Standing]
    """The best first."""
    first_strike: Estimate
    """What being `a` is worth."""

    def to_pandas(self) -> "DataFrame":
        """The scores, with the armies as both index and columns."""
        table = frame(dict(zip(self.armies, row, strict=True)) for row in self.scores)
        return table.set_axis(self.armies).rename_axis("army")


@dataclass(frozen=True)
class RankedArmy:
    """An army, with its score as `a` and that score's 95% interval."""

    army: str
    cost: int
    score: float
    low: float
    high: float
    health_left: float


@dataclass(frozen=True, repr=False, eq=False)
class Best(Answer):
    """The best armies for a budget."""

    budget: int
    exhaustive: bool
    """Whether every army was tried. If not, a better one may exist."""
    candidates: int | None
    armies: list[RankedArmy]
    """Ranked by score, then health left, then lower cost."""

    def to_pandas(self) -> "DataFrame":
        """A row an army."""
        return frame(map(vars, self.armies))


@dataclass(frozen=True)
class Counter:
    """An army, with its score over both seats."""

    army: str
    score: Estimate


@dataclass(frozen=True)
class Member:
    """One army of a mix, with how often to play it and what beats it."""

    army: str
    weight: float
    cost: int
    counters: list[Counter]


@dataclass(frozen=True)
class Usage:
    """A unit type's part in the good armies."""

    unit: str
    share: float
    in_every: bool
    in_none: bool


@dataclass(frozen=True, repr=False, eq=False)
class Meta(Answer):
    """The mix of armies that nothing beats."""

    budget: int
    exhaustive: bool
    mix: list[Member]
    exploitability: float
    """The best reply's score against the mix, less a half."""
    best_reply: Counter | None
    equally_good: int
    """How many armies outside the mix hold their own against it."""
    units: list[Usage]

    def to_pandas(self) -> "DataFrame":
        """A row an army of the mix, with its surest counter."""
        return frame(
            {
                "army": member.army,
                "weight": member.weight,
                "cost": member.cost,
                "counter": next((counter.army for counter in member.counters), None),
                "counter_score": next((counter.score.value for counter in member.counters), None),
            }
            for member in self.mix
        )
