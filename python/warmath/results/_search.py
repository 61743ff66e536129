"""Answers that compare armies: `matrix`, `best` and `meta`."""

from typing import TYPE_CHECKING

from .._shape import Shaped
from ._base import Answer
from ._figures import Aim, Estimate
from ._frames import frame

if TYPE_CHECKING:
    from pandas import DataFrame


class Standing(Shaped):
    """One army's place in a round robin.

    Attributes:
        army: Its name.
        score: Its mean score against the others, over both seats.
        beats: How many of the others it clearly beats.
        loses_to: How many clearly beat it.

    >>> top = warmath.matrix({"armies": {"few": "2 Knight", "many": "9 Warrior"}}).standings[0]
    >>> top.army, top.beats
    ('many', 1)
    """

    army: str
    score: Estimate
    beats: int
    loses_to: int


class Matrix(Answer):
    """Every army against every other.

    Attributes:
        method: What it rests on: `"sampled"` or `"exact"`.
        seed: The seed that gives it again.
        warnings: What to know before acting on it.
        game: Always `"armies"`.
        armies: Their names, in the scenario's order.
        scores: Row against column: the mean of both seats.
        draws: Row against column: the chance of a draw, over both seats.
        first_seat: Row as `a` against column as `b`.
        standings: The best first.
        first_seat_advantage: What being `a` is worth: its mean score, less a half.

    >>> warmath.matrix({"armies": {"few": "2 Knight", "many": "9 Warrior"}}).armies
    ['few', 'many']
    """

    armies: list[str]
    scores: list[list[float]]
    draws: list[list[float]]
    first_seat: list[list[Estimate]]
    standings: list[Standing]
    first_seat_advantage: Estimate

    def to_pandas(self) -> "DataFrame":
        """The scores, with the armies as both index and columns.

        >>> matrix = warmath.matrix({"armies": {"few": "2 Knight", "many": "9 Warrior"}})
        >>> float(matrix.to_pandas().loc["many", "few"])
        1.0
        """
        table = frame(dict(zip(self.armies, row, strict=True)) for row in self.scores)
        return table.set_axis(self.armies).rename_axis("army")


class RankedArmy(Shaped):
    """An army, with its score as `a` and that score's 95% interval.

    Attributes:
        army: As army text.
        cost: What it costs.
        score: Its score.
        low: The lower end of the interval.
        high: The upper end.
        health_left: Its mean total health after the battle.
        draws: The chance of a draw.
        value: The mean of the measure that was aimed at, if any.

    >>> top = warmath.best({"b": "Warrior"}, budget=100, max_units=2, pool="Knight").armies[0]
    >>> top.army, top.score
    ('2 Knight', 1.0)
    """

    army: str
    cost: int
    score: float
    low: float
    high: float
    health_left: float
    draws: float
    value: Estimate | None


class Best(Answer):
    """The best armies for a budget.

    Attributes:
        method: What it rests on: `"sampled"` or `"exact"`.
        seed: The seed that gives it again.
        warnings: What to know before acting on it.
        game: Always `"armies"`.
        budget: The most that an army may cost; or what it does, if only its order was chosen.
        is_order: Whether only the order of the first army was chosen.
        field: The named armies that were played against, each with its share of the battles.
        exhaustive: Whether every army was tried. If not, a better one may exist.
        candidates: How many armies there are; None unless all were tried.
        armies: Ranked by the measure that was aimed at, if any; then by score, health left and lower cost.
        aim: The measure that was aimed at in place of the score, if any.

    >>> warmath.best({"b": "Warrior"}, budget=100, max_units=2, pool="Knight").candidates
    2
    """

    budget: int
    is_order: bool
    field: dict[str, float]
    exhaustive: bool
    candidates: int | None
    armies: list[RankedArmy]
    aim: Aim | None

    def to_pandas(self) -> "DataFrame":
        """A row an army.

        >>> best = warmath.best({"b": "Warrior"}, budget=100, max_units=2, pool="Knight")
        >>> list(best.to_pandas().army)
        ['2 Knight', 'Knight']
        """
        return self._frame()


class Counter(Shaped):
    """An army, with its score over both seats.

    Attributes:
        army: As army text.
        score: Its score against the army or the mix that it answers.

    >>> meta = warmath.meta({"game": "armies"}, budget=100, max_units=1, pool="Knight,Warrior")
    >>> meta.best_reply.army
    'Knight'
    """

    army: str
    score: Estimate


class Member(Shaped):
    """One army of a mix, with how often to play it and what beats it.

    Attributes:
        army: As army text.
        weight: How often to play it.
        cost: What it costs.
        counters: Armies that beat it, the surest first.

    >>> meta = warmath.meta({"game": "armies"}, budget=100, max_units=1, pool="Knight,Warrior")
    >>> meta.mix[0].army, meta.mix[0].weight
    ('Knight', 1.0)
    """

    army: str
    weight: float
    cost: int
    counters: list[Counter]


class Usage(Shaped):
    """A unit type's part in the good armies.

    Attributes:
        unit: The type.
        share: The chance that an army drawn from the mix has it.
        in_every: Whether every good army has it.
        in_none: Whether none has.

    >>> meta = warmath.meta({"game": "armies"}, budget=100, max_units=1, pool="Knight,Warrior")
    >>> [usage.unit for usage in meta.units if usage.in_none]
    ['Warrior']
    """

    unit: str
    share: float
    in_every: bool
    in_none: bool


class Meta(Answer):
    """The mix of armies that nothing beats.

    Attributes:
        method: What it rests on: `"sampled"` or `"exact"`.
        seed: The seed that gives it again.
        warnings: What to know before acting on it.
        game: Always `"armies"`.
        budget: The most that an army may cost.
        exhaustive: Whether every army was tried as a reply. If not, a better reply may exist.
        converged: Whether the search came to a mix that no reply it found beats.
        draws: The chance of a draw when both sides play the mix.
        mix: The armies to play, the most played first.
        exploitability: The best reply's score against the mix, less a half.
        best_reply: That reply, if there is one.
        equally_good: How many armies outside the mix hold their own against it.
        units: Each unit type's part in the good armies.

    >>> warmath.meta({"game": "armies"}, budget=100, max_units=1, pool="Knight,Warrior").exploitability
    0.0
    """

    budget: int
    exhaustive: bool
    converged: bool
    draws: float
    mix: list[Member]
    exploitability: float
    best_reply: Counter | None
    equally_good: int
    units: list[Usage]

    def to_pandas(self) -> "DataFrame":
        """A row an army of the mix, with its surest counter.

        >>> meta = warmath.meta({"game": "armies"}, budget=100, max_units=1, pool="Knight,Warrior")
        >>> list(meta.to_pandas().army)
        ['Knight']
        """
        return self._frame()
