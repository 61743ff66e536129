"""Answers that guard a balance: `diff` and `test`."""

from typing import TYPE_CHECKING

from .._shape import Shaped
from ._base import Answer
from ._figures import Aim, Estimate

if TYPE_CHECKING:
    from pandas import DataFrame


class Change(Shaped):
    """One key that differs between two versions.

    Attributes:
        key: With dots, as `set=` takes it.
        old: Its old value, as text; None if it was added.
        new: Its new value; None if it was removed.

    >>> diff = warmath.diff({"a": "Knight", "b": "Warrior"}, {"a": "Knight", "b": "2 Warrior"})
    >>> diff.changes[0].key, diff.changes[0].new
    ('b', '2 Warrior')
    """

    key: str
    old: str | None
    new: str | None


class Shift(Shaped):
    """One pairing in both versions.

    Attributes:
        first: The side or army whose score is given.
        second: Its opponent.
        before: The score in the old version.
        after: That in the new one.
        change: The second less the first, from paired battles.
        moved: Whether that is more than noise would give in any of so many pairings.

    >>> diff = warmath.diff({"a": "Knight", "b": "Warrior"}, {"a": "Knight", "b": "2 Warrior"})
    >>> diff.pairings[0].moved
    True
    """

    first: str
    second: str
    before: Estimate
    after: Estimate
    change: Estimate
    moved: bool


class Diff(Answer):
    """Patch notes.

    Attributes:
        method: What it rests on: `"sampled"` or `"exact"`.
        seed: The seed that gives it again.
        warnings: What to know before acting on it.
        game: Which game it is.
        changes: What differs in the rules and the armies.
        pairings: The largest change first.

    >>> diff = warmath.diff({"a": "Knight", "b": "Warrior"}, {"a": "Knight", "b": "2 Warrior"})
    >>> len(diff.changes), len(diff.pairings)
    (1, 1)
    """

    changes: list[Change]
    pairings: list[Shift]

    def to_pandas(self) -> "DataFrame":
        """A row a pairing.

        >>> diff = warmath.diff({"a": "Knight", "b": "Warrior"}, {"a": "Knight", "b": "2 Warrior"})
        >>> list(diff.to_pandas().change)
        [-1.0]
        """
        return self._frame()


class Expectation(Shaped):
    """One entry of `expect`, and what became of it.

    Attributes:
        name: Its name, or else its number.
        aim: The measure that it is about; None for the first side's score.
        range: The least and the most that were expected.
        value: What was found.
        runs: How many battles were played; 0 if it was computed.
        verdict: `"pass"`, `"fail"` or `"undecided"`.

    >>> verdicts = warmath.test({"a": "Knight", "b": "Warrior", "expect": [{"score": [0, 0.5]}]})
    >>> verdicts.expectations[0].verdict
    'fail'
    """

    name: str
    aim: Aim | None
    range: tuple[float, float]
    value: Estimate
    runs: int
    verdict: str


class Verdicts(Answer):
    """The verdict on each expectation. It is true unless one fails.

    Attributes:
        method: What it rests on: `"sampled"` or `"exact"`.
        seed: The seed that gives it again.
        warnings: What to know before acting on it.
        game: Which game it is.
        passed: Whether nothing failed.
        expectations: In the scenario's order.

    >>> verdicts = warmath.test({"a": "Knight", "b": "Warrior", "expect": [{"score": [0, 0.5]}]})
    >>> bool(verdicts)
    False
    """

    passed: bool
    expectations: list[Expectation]

    def to_pandas(self) -> "DataFrame":
        """A row an expectation.

        >>> verdicts = warmath.test({"a": "Knight", "b": "Warrior", "expect": [{"score": [0, 0.5]}]})
        >>> list(verdicts.to_pandas().value)
        [1.0]
        """
        return self._frame()

    def __bool__(self) -> bool:
        return self.passed
