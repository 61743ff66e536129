"""The result of `odds`, and the figures that other answers share."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ._base import Answer, Game
from ._frames import frame

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Estimate:
    """A figure with its 95% interval. An exact one has the same number three times."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Outcome:
    """The chance of one outcome, with its 95% interval."""

    p: float
    low: float
    high: float
    example_seed: int | None
    """A seed with which `run` plays such a battle, if one was seen."""


@dataclass(frozen=True)
class Spread:
    """How a count varies from battle to battle."""

    mean: float
    sd: float
    min: int
    p5: int
    median: int
    p95: int
    max: int
    histogram: list[tuple[int, float]]
    """Each value, with its share of the battles."""


@dataclass(frozen=True, repr=False, eq=False)
class Odds(Answer):
    """The chance of each outcome."""

    game: Game
    runs: int
    """How many battles were played; 0 if the odds were computed."""
    outcomes: dict[str, Outcome]
    """For each side, and for `draw`."""
    score: Estimate
    """The first side's chance to win, plus half the chance of a draw."""
    endings: dict[str, float]
    survivors: dict[str, Spread]
    health_left: dict[str, float]
    """Each side's mean total."""
    rounds: Spread | None
    """Computed odds leave it out."""

    def to_pandas(self) -> "DataFrame":
        """A row an outcome."""
        left = {side: spread.mean for side, spread in self.survivors.items()}
        return frame(
            {"outcome": name, **vars(outcome), "mean_survivors": left.get(name)}
            for name, outcome in self.outcomes.items()
        )
