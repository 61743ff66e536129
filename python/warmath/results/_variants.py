"""Answers that compare variants of one scenario: `sweep`, `weights` and `balance`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ._base import Answer, Game
from ._frames import estimate, frame
from ._odds import Estimate, Outcome

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class SweepRow:
    """One point of a sweep."""

    set: dict[str, Any]
    runs: int
    outcomes: dict[str, Outcome]
    score: Estimate
    change: Estimate | None
    """The score less that at the last key's previous value, from paired battles."""
    margin: float
    """The first side's mean health left, less the second's."""


@dataclass(frozen=True)
class Flip:
    """Two neighbouring points with different favourites."""

    from_: dict[str, Any]
    to: dict[str, Any]
    favourite: str | None


@dataclass(frozen=True, repr=False, eq=False)
class Sweep(Answer):
    """The odds at each point of a sweep."""

    game: Game
    by_chance: bool
    rows: list[SweepRow]
    """The last key changes fastest."""
    flips: list[Flip]

    def to_pandas(self) -> "DataFrame":
        """A row a point: its keys, each outcome's chance, the score and its change."""
        return frame(
            # The keys `a` and `b` can be varied, and are the names of outcomes too.
            {f"set.{key}" if key in row.outcomes else key: value for key, value in row.set.items()}
            | {name: outcome.p for name, outcome in row.outcomes.items()}
            | estimate("score", row.score)
            | estimate("change", row.change, "change_")
            | {"margin": row.margin, "runs": row.runs}
            for row in self.rows
        )


@dataclass(frozen=True)
class Weight:
    """What one more point of a stat is worth to the first side."""

    key: str
    from_: str
    to: str
    change: Estimate
    margin: float


@dataclass(frozen=True, repr=False, eq=False)
class Weights(Answer):
    """What one more point of each stat is worth."""

    game: Game
    runs: int
    score: Estimate
    """The first side's, as things stand."""
    rows: list[Weight]
    """The weightiest first."""

    def to_pandas(self) -> "DataFrame":
        """A row a stat."""
        return frame(
            {
                "key": row.key,
                "from": row.from_,
                "to": row.to,
                **estimate("change", row.change),
                "margin": row.margin,
            }
            for row in self.rows
        )


@dataclass(frozen=True)
class Pairing:
    """Two sides or armies that were evened out, with the first one's score."""

    first: str
    second: str
    before: Estimate
    after: Estimate


@dataclass(frozen=True, repr=False, eq=False)
class Balance(Answer):
    """The values that bring the score nearest to the target."""

    game: Game
    target: float
    set: dict[str, Any]
    """The values found. Any function takes them as `set=`."""
    was: dict[str, Any]
    before: float
    after: float
    reached: bool
    at_range_end: bool
    pairings: list[Pairing]
    patch: str
    """The values found, as TOML."""

    def to_pandas(self) -> "DataFrame":
        """A row a key."""
        return frame(
            {"key": key, "was": self.was.get(key), "set": value, "before": self.before, "after": self.after}
            for key, value in self.set.items()
        )
