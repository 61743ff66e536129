"""A weapon as an object."""

from typing import Any, SupportsIndex

from ._values import whole

_STATS = ("health", "attack", "defense", "vampirism", "heal_power")


class Weapon:
    """A weapon that the rules need not list, for `Unit.equip`. `str` gives it as army text.

    Each of `health`, `attack`, `defense`, `vampirism` and `heal_power` is added to its holder's, if the
    holder has that stat.

    >>> warmath.Unit("Vampire").equip(warmath.Weapon(20, 5, 2, -60, -1)).health
    60
    """

    __slots__ = ("_figures",)

    def __init__(
        self,
        health: SupportsIndex = 0,
        attack: SupportsIndex = 0,
        defense: SupportsIndex = 0,
        vampirism: SupportsIndex = 0,
        heal_power: SupportsIndex = 0,
    ) -> None:
        given = zip(_STATS, (health, attack, defense, vampirism, heal_power), strict=True)
        self._figures = tuple(whole(stat, figure, -(2**63)) for stat, figure in given)

    @property
    def stats(self) -> dict[str, int]:
        """Its five figures."""
        return dict(zip(_STATS, self._figures, strict=True))

    def __repr__(self) -> str:
        return f"Weapon({', '.join(map(str, self._figures))})"

    def __eq__(self, other: object) -> bool:
        return self._figures == other._figures if isinstance(other, Weapon) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._figures)

    def __getstate__(self) -> dict[str, Any]:
        return self.stats

    def __setstate__(self, state: dict[str, Any]) -> None:
        Weapon.__init__(self, **state)
