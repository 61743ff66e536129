"""The result of `odds`."""

from typing import TYPE_CHECKING, Literal

from .._errors import bad_input
from .._shape import Shaped
from ._base import Answer
from ._figures import Aim, Estimate, Outcome, Spread

if TYPE_CHECKING:
    from pandas import DataFrame


class Count(Shaped):
    """A number of fighters.

    Attributes:
        mean: The mean.
        at_least: Each number that was seen, with the chance of so many or more.

    >>> kills = warmath.odds("10 Marine", "5 Ork", rules="std/warhammer", exact=True).casualties["a"].kills
    >>> kills.at_least[3].value > 0.7
    True
    """

    mean: Estimate
    at_least: dict[int, Estimate]


class UnitLosses(Shaped):
    """How one type of unit fares on one side.

    Attributes:
        unit: The type.
        started: How many the side began with.
        lost: The mean number of those that are dead.
        lives: The chance that any of them lives.

    >>> units = warmath.odds("Warrior, Knight", "Knight").casualties["a"].units
    >>> [(one.unit, one.lives.value) for one in units]
    [('Warrior', 0.0), ('Knight', 1.0)]
    """

    unit: str
    started: int
    lost: Estimate
    lives: Estimate


class Casualties(Shaped):
    """How one side fares.

    Attributes:
        started: How many fighters it began with.
        kills: How many of those that the enemy began with are dead, by whatever hand.
        survivors: How many it has left, summoned ones included.
        survivors_if_won: The same in the battles that it wins; None if it wins none.
        cost_lost: The mean cost of its dead, with their weapons; None unless all its units have a cost.
        units: In the armies game, each type of unit that it began with.

    >>> warmath.odds("3 Knight", "2 Warrior").casualties["a"].kills.mean.value
    2.0
    """

    started: int
    kills: Count
    survivors: Count
    survivors_if_won: Count | None
    cost_lost: Estimate | None
    units: list[UnitLosses]


class Length(Shaped):
    """How many rounds or days a battle lasts.

    Attributes:
        mean: The mean.
        spread: The chance of each length; None if exact odds found the battle too long to follow.

    >>> warmath.odds("dice-duel", exact=True).length.spread.min
    2
    """

    mean: Estimate
    spread: Spread | None


class Measured(Shaped):
    """What one measure comes to.

    Attributes:
        name: Its name, or its expression.
        is_chance: Whether it is true or false, so that its mean is a chance.
        mean: Its mean.
        sd: Its standard deviation.
        min: The least that was seen.
        max: The greatest.

    >>> warmath.odds("2 Knight", "Warrior", set={"measures.left": "a.health"}).measures[0].max
    65
    """

    name: str
    is_chance: bool
    mean: Estimate
    sd: float
    min: int
    max: int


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
        rounds: How long the battles that were played lasted; None if the odds were computed.
        length: How long battles last.
        casualties: What each side kills, loses and keeps.
        volley: The side that fires, if the other never has a turn.
        measures: What the scenario's measures come to, and the aim.
        aim: The measure that was asked about, if any.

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
    length: Length | None
    casualties: dict[str, Casualties]
    volley: str | None
    measures: list[Measured]
    aim: Aim | None

    def to_pandas(self) -> "DataFrame":
        """A row an outcome.

        >>> list(warmath.odds("dice-duel", exact=True).to_pandas().outcome)
        ['a', 'b', 'draw']
        """
        return self._frame()

    def figures(self) -> "DataFrame":
        """A row a figure: kills, losses, survivors, the length and the measures, each with its interval.

        >>> list(warmath.odds("dice-duel", exact=True).figures())
        ['figure', 'side', 'name', 'at_least', 'value', 'low', 'high']
        """
        return self._frame("figures")

    def timeline(self, by: Literal["kind", "side"] = "kind") -> "DataFrame":
        """A row a round and kind, or `by` whole `"side"`s: the mean, and where nine battles in ten lie.

        It needs `odds(timeline=True)`.

        >>> table = warmath.odds("dice-duel", runs=100, timeline=True).timeline()
        >>> list(table)[:6]
        ['round', 'side', 'kind', 'alive', 'alive_low', 'alive_high']
        """
        if by not in ("kind", "side"):
            raise bad_input(f"there is no timeline by `{by}`", "choose from kind, side")
        if "timeline" not in self.to_dict():
            raise bad_input("these odds have no timeline", "ask for one with `odds(..., timeline=True)`")
        return self._frame(f"timeline by {by}")
