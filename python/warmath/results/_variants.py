"""Answers that compare variants of one scenario: `sweep`, `weights` and `balance`."""

from typing import TYPE_CHECKING, Any

from .._shape import Shaped
from ._base import Answer
from ._figures import Aim, Estimate, Outcome

if TYPE_CHECKING:
    from pandas import DataFrame


class SweepRow(Shaped):
    """One point of a sweep.

    Attributes:
        set: The keys' values. Any function takes them as `set=`.
        runs: How many battles were played.
        outcomes: For each side, and for `draw`.
        score: The first side's.
        value: The mean of the measure that was aimed at, if any.
        change: That, or else the score, less that at the last key's previous value, from paired battles;
            None at its first.
        margin: The first side's mean health left, less the second's.

    >>> warmath.sweep("Knight", "Warrior", vary={"units.Warrior.attack": [5, 20]}).rows[1].set
    {'units.Warrior.attack': 20}
    """

    set: dict[str, Any]
    runs: int
    outcomes: dict[str, Outcome]
    score: Estimate
    value: Estimate | None
    change: Estimate | None
    margin: float


class Flip(Shaped):
    """Two neighbouring points with different favourites.

    Attributes:
        from_: The keys' values at the earlier point.
        to: Those at the later one.
        favourite: The side that is favoured at the later one; None if they are level.

    >>> warmath.sweep("Knight", "Warrior", vary={"units.Warrior.attack": [5, 20]}).flips[0].favourite
    'b'
    """

    from_: dict[str, Any]
    to: dict[str, Any]
    favourite: str | None


class Sweep(Answer):
    """The odds at each point of a sweep.

    Attributes:
        method: What it rests on: `"sampled"` or `"exact"`.
        seed: The seed that gives it again.
        warnings: What to know before acting on it.
        game: `"armies"`, `"world"` or `"club"`.
        by_chance: Whether chance has a say at any point.
        rows: One for each point. The last key changes fastest.
        flips: Where the favourite changes.
        aim: The measure that was aimed at in place of the score, if any.

    >>> len(warmath.sweep("Knight", "Warrior", vary={"units.Warrior.attack": [5, 20]}).rows)
    2
    """

    by_chance: bool
    rows: list[SweepRow]
    flips: list[Flip]
    aim: Aim | None

    def to_pandas(self) -> "DataFrame":
        """A row a point: its keys, each outcome's chance, the score and its change.

        >>> sweep = warmath.sweep("Knight", "Warrior", vary={"units.Warrior.attack": [5, 20]})
        >>> list(sweep.to_pandas().score)
        [1.0, 0.0]
        """
        return self._frame()


class Weight(Shaped):
    """What one more point of a stat is worth to the first side.

    Attributes:
        key: The stat's key.
        from_: Its value now, as `set=` takes it.
        to: Its value with one more point.
        change: The change in the first side's score, or in the measure aimed at, from paired battles.
        margin_change: The change in the first side's mean health left, less the second's.

    >>> rows = warmath.weights("dice-duel", exact=True).rows
    >>> [(row.from_, row.to) for row in rows if row.key == "units.Guard.health"]
    [(15, 16)]
    """

    key: str
    from_: Any
    to: Any
    change: Estimate
    margin_change: float


class Weights(Answer):
    """What one more point of each stat is worth.

    Attributes:
        method: What it rests on: `"sampled"` or `"exact"`.
        seed: The seed that gives it again.
        warnings: What to know before acting on it.
        game: `"armies"`, `"world"` or `"club"`.
        runs: How many battles were played of each variant.
        score: The first side's, as things stand.
        value: The mean of the measure that was aimed at, if any, as things stand.
        rows: The weightiest first.
        aim: The measure that was aimed at in place of the score, if any.

    >>> round(warmath.weights("dice-duel", exact=True).score.value, 2)
    0.55
    """

    runs: int
    score: Estimate
    value: Estimate | None
    rows: list[Weight]
    aim: Aim | None

    def to_pandas(self) -> "DataFrame":
        """A row a stat.

        >>> list(warmath.weights("dice-duel", exact=True).to_pandas())
        ['key', 'from', 'to', 'change', 'change_low', 'change_high', 'margin_change']
        """
        return self._frame()


class Pairing(Shaped):
    """Two sides or armies that were evened out, with the first one's score.

    Attributes:
        first: The side or army whose score is given.
        second: Its opponent.
        before: The score as things stood.
        after: The score with the values found.
        draws: The chance of a draw with those values.

    >>> fair = warmath.balance("dice-duel", tune={"units.Guard.health": "14..17"}, exact=True)
    >>> round(fair.pairings[0].after.value, 2)
    0.49
    """

    first: str
    second: str
    before: Estimate
    after: Estimate
    draws: float


class Balance(Answer):
    """The values that bring the score nearest to the target.

    Attributes:
        method: What it rests on: `"sampled"` or `"exact"`.
        seed: The seed that gives it again.
        warnings: What to know before acting on it.
        game: `"armies"`, `"world"` or `"club"`.
        target: The score that was aimed for.
        set: The values found. Any function takes them as `set=`.
        was: The values before, of the keys that had one.
        before: The first side's score as things stood.
        after: Its score with the values found.
        reached: Whether every score is within half a point of the target, or cannot be told apart from it.
        obstacle: What kept the target from being reached: `"no_effect"`, `"range"`, `"steps"`,
            `"whole_numbers"` or `"pairings"`; None if it was reached.
        pairings: What was evened out: the two sides, or each pair of named armies.
        patch: The values found, as TOML.
        aim: The measure that was aimed at, if any. Then it takes the place of the score in these figures.

    >>> fair = warmath.balance("dice-duel", tune={"units.Guard.health": "14..17"}, exact=True)
    >>> round(fair.before, 2), round(fair.after, 2)
    (0.55, 0.49)
    """

    target: float
    set: dict[str, Any]
    was: dict[str, Any]
    before: float
    after: float
    reached: bool
    obstacle: str | None
    pairings: list[Pairing]
    patch: str
    aim: Aim | None

    def to_pandas(self) -> "DataFrame":
        """A row a key.

        >>> fair = warmath.balance("dice-duel", tune={"units.Guard.health": "14..17"}, exact=True)
        >>> list(fair.to_pandas().set)
        [16]
        """
        return self._frame()
