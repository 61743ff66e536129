"""Figures that several answers share."""

from .._shape import Shaped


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


class Aim(Shaped):
    """The measure that an answer was aimed at.

    Attributes:
        name: Its name, or its expression.
        is_chance: Whether it is true or false, so that its mean is a chance.

    >>> warmath.odds("2 Knight", "Warrior", measure="a.survivors == 2").aim.is_chance
    True
    """

    name: str
    is_chance: bool
