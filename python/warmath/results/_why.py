"""The result of `why`."""

from typing import TYPE_CHECKING

from .._shape import Shaped
from ._base import Answer
from ._figures import Estimate

if TYPE_CHECKING:
    from pandas import DataFrame


class Source(Shaped):
    """What one type of unit does with its strikes, or with one ability, in a battle on average.

    Attributes:
        side: The side that gains by it: `"a"` for the first, or `"b"`.
        unit: The type; None if it is the enemy's own doing, or nobody's.
        ability: None for strikes.
        damage: After defense. A killing blow counts in full.
        kills: How many it fells.
        healing: Health that is really regained.

    >>> why = warmath.why("Warrior + Sword", "Knight")
    >>> why.sources[0].damage.value
    56.0
    """

    side: str
    unit: str | None
    ability: str | None
    damage: Estimate
    kills: Estimate
    healing: Estimate


class Cause(Shaped):
    """Something that one side has, and what it would lose without it.

    Attributes:
        side: Whose it is: `"a"` or `"b"`.
        kind: `"ability"`, `"weapon"`, `"first_move"`, or on a map `"position"`.
        name: What it is called.
        worth: That side's score, less its score without it.
        margin: The same for its lead in health left.

    >>> why = warmath.why("Warrior + Sword", "Knight")
    >>> why.causes[0].kind, why.causes[0].worth.value
    ('weapon', 1.0)
    """

    side: str
    kind: str
    name: str
    worth: Estimate
    margin: float


class Why(Answer):
    """Why a battle goes as it does.

    Attributes:
        method: What it rests on: `"sampled"` or `"exact"`.
        seed: The seed that gives it again.
        warnings: What to know before acting on it.
        game: Which game it is.
        score: The first side's, as things stand.
        draws: The chance of a draw.
        watched: How many battles were watched for the sources.
        sources: The first side's, and then the second's; the most damage first.
        causes: In the armies game, what was taken away; the weightiest first.

    >>> why = warmath.why("Warrior + Sword", "Knight")
    >>> why.score.value
    1.0
    """

    score: Estimate
    draws: float
    watched: int
    sources: list[Source]
    causes: list[Cause]

    def to_pandas(self) -> "DataFrame":
        """A row a figure: the damage, kills and healing of each source, and the worth of each cause.

        >>> why = warmath.why("Warrior + Sword", "Knight")
        >>> list(why.to_pandas().figure.unique())
        ['damage', 'kills', 'healing', 'worth']
        """
        return self._frame()
