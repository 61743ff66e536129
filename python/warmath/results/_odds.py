"""The result of `odds`, and the figures that other answers share."""

from typing import TYPE_CHECKING

from .._shape import Shaped
from ._base import Answer
from ._frames import frame

if TYPE_CHECKING:
    from pandas import DataFrame


class Estimate(Shaped):
    """A figure with its 95% interval. An exact one has the same number three times.

    Attributes:
        value: The figure.
        low: The lower end of the interval.
        high: The upper end.

    >>> warmath.odds("Knight", "Warrior").score.value
    1.0
    """

    value: float
    low: float
    high: float


class Outcome(Shaped):
    """The chance of one outcome, with its 95% interval.

    Attributes:
        p: The probability.
        low: The lower end of the interval.
        high: The upper end.
        example_seed: A seed with which `run` plays such a battle; None if none was seen.

    >>> upset = warmath.odds("dice-duel", runs=100).outcomes["b"]
    >>> warmath.run("dice-duel", seed=upset.example_seed).winner
    'b'
    """

    p: float
    low: float
    high: float
    example_seed: int | None


class Spread(Shaped):
    """How a count varies from battle to battle.

    Attributes:
        mean: The mean.
        sd: The standard deviation.
        min: The least.
        p5: The 5th percentile.
        median: The 50th.
        p95: The 95th.
        max: The most.
        histogram: Each value, with its share of the battles.

    >>> warmath.odds("2 Knight", "Warrior").survivors["a"].histogram
    [(2, 1.0)]
    """

    mean: float
    sd: float
    min: int
    p5: int
    median: int
    p95: int
    max: int
    histogram: list[tuple[int, float]]


class Odds(Answer):
    """The chance of each outcome.

    Attributes:
        method: What it rests on: `"sampled"` or `"exact"`.
        seed: The seed that gives it again.
        warnings: What to know before acting on it.
        game: `"armies"`, `"world"` or `"club"`.
        runs: How many battles were played; 0 if the odds were computed.
        outcomes: For each side, and for `draw`.
        score: The first side's chance to win, plus half the chance of a draw.
        endings: The share of each ending.
        survivors: How many of each side are left.
        health_left: Each side's mean total.
        rounds: How long battles last; None if the odds were computed.

    >>> round(warmath.odds("dice-duel", exact=True).score.value, 2)
    0.55
    """

    runs: int
    outcomes: dict[str, Outcome]
    score: Estimate
    endings: dict[str, float]
    survivors: dict[str, Spread]
    health_left: dict[str, float]
    rounds: Spread | None

    def to_pandas(self) -> "DataFrame":
        """A row an outcome.

        >>> list(warmath.odds("dice-duel", exact=True).to_pandas().outcome)
        ['a', 'b', 'draw']
        """
        left = {side: spread.mean for side, spread in self.survivors.items()}
        return frame(
            {"outcome": name, **vars(outcome), "mean_survivors": left.get(name)}
            for name, outcome in self.outcomes.items()
        )
