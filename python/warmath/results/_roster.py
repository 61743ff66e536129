"""Answers about a whole roster: `tiers` and `price`."""

from typing import TYPE_CHECKING

from .._shape import Shaped
from ._base import Answer
from ._figures import Estimate

if TYPE_CHECKING:
    from pandas import DataFrame


class UnitWorth(Shaped):
    """One unit of a tier list.

    Attributes:
        unit: The type.
        cost: What it costs, if the rules say.
        worth: What it adds to a random army, in a random place.
        value_for_money: Its worth over its cost, as a multiple of the pool's.
        tier: From `"S"`, the best value, through `"A"`, `"B"` and `"C"` to `"D"`.

    >>> tiers = warmath.tiers("armies", budget=30, max_units=3, pool="Knight,Warrior", runs=100)
    >>> round(sum(one.worth.value for one in tiers.units))
    20
    """

    unit: str
    cost: int | None
    worth: Estimate
    value_for_money: float
    tier: str


class Tiers(Answer):
    """What each unit is worth, beside what it costs.

    Attributes:
        method: What it rests on: `"sampled"` or `"exact"`.
        seed: The seed that gives it again.
        warnings: What to know before acting on it.
        game: Which game it is.
        budget: What an army may cost.
        max_units: How many units an army has. Worths have a mean of the budget over this.
        runs: How many battles were played.
        units: The best value for money first.

    >>> tiers = warmath.tiers("armies", budget=30, max_units=3, pool="Knight,Warrior", runs=100)
    >>> len(tiers.units)
    2
    """

    budget: int
    max_units: int
    runs: int
    units: list[UnitWorth]

    def to_pandas(self) -> "DataFrame":
        """A row a unit.

        >>> tiers = warmath.tiers("armies", budget=30, max_units=3, pool="Knight,Warrior", runs=100)
        >>> sorted(tiers.to_pandas().unit)
        ['Knight', 'Warrior']
        """
        return self._frame()


class Soundness(Shaped):
    """A unit's place in a metagame. It is sound if both scores are 0.45 or more, and its share 0.9 or less.

    Attributes:
        with_it: The best score against the mix of an army that has it.
        without_it: That of an army that lacks it.
        share: The chance that an army drawn from the mix has it.

    >>> price = warmath.price("armies", budget=60, max_units=3, pool="Knight,Warrior")
    >>> 0 <= price.units[0].after.share <= 1
    True
    """

    with_it: float
    without_it: float
    share: float


class PricedUnit(Shaped):
    """One unit of a price list.

    Attributes:
        unit: The type.
        pinned: Whether its cost had to stay.
        worth: As in `tiers`.
        before: How it fared at the old costs, if every unit had one.
        after: How it fares at the new ones.
        trouble: Why it is not sound: `"weak"`, `"compulsory"` or `"priced_out"`; None if it is.

    >>> price = warmath.price("armies", budget=60, max_units=3, pool="Knight,Warrior")
    >>> [one.unit for one in price.units]
    ['Knight', 'Warrior']
    """

    unit: str
    pinned: bool
    worth: Estimate
    before: Soundness | None
    after: Soundness
    trouble: str | None


class Metagame(Shaped):
    """What is played at one price list.

    Attributes:
        health: The lowest score of any unit's soundness. About a half is ideal.
        sound: How many units are sound.
        mix: Armies as text, each with how often it is played.

    >>> price = warmath.price("armies", budget=60, max_units=3, pool="Knight,Warrior")
    >>> price.after.sound >= price.before.sound
    True
    """

    health: float
    sound: int
    mix: dict[str, float]


class Price(Answer):
    """Costs at which every unit is sound, or as near as were found.

    Attributes:
        method: What it rests on: `"sampled"` or `"exact"`.
        seed: The seed that gives it again.
        warnings: What to know before acting on it.
        game: Which game it is.
        budget: What an army may cost.
        max_units: The most units that an army may have.
        exhaustive: Whether every army was tried as a reply.
        reached: Whether every unit is sound at the new costs.
        costs: The new cost of every unit of the pool.
        was: The old costs.
        units: Each unit of the pool.
        before: The metagame at the old costs, if every unit had one.
        after: That at the new ones, from fresh seeds.
        patch: The costs that change, as TOML.

    >>> price = warmath.price("armies", budget=60, max_units=3, pool="Knight,Warrior")
    >>> list(price.costs)
    ['Knight', 'Warrior']
    """

    budget: int
    max_units: int
    exhaustive: bool
    reached: bool
    costs: dict[str, int]
    was: dict[str, int | None]
    units: list[PricedUnit]
    before: Metagame | None
    after: Metagame
    patch: str

    def to_pandas(self) -> "DataFrame":
        """A row a unit.

        >>> price = warmath.price("armies", budget=60, max_units=3, pool="Knight,Warrior")
        >>> list(price.to_pandas().cost) == list(price.costs.values())
        True
        """
        return self._frame()
