"""A unit as an object."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from . import _native, _values
from ._rules import Rules, given_or_built_in
from ._weapon import Weapon
from ._writing import ArmyText, as_setting

if TYPE_CHECKING:
    from typing_extensions import Self


def _override(stat: str, value: float | str) -> str:
    # The commas of a pick would end it, were it not in quotes.
    return f'{stat}="{value}"' if stat == "targets" else f"{stat}={as_setting(value)}"


class Unit(ArmyText):
    """One unit, with its weapons and wounds. `str` gives it as army text.

    `text` is a type's name, or the army text of one unit. Any keyword but `rules` overrides a stat.

    >>> knight = warmath.Unit("Knight", attack=8)
    >>> knight.name, knight.health, knight.stats["attack"]
    ('Knight', 50, 8)
    """

    __slots__ = ("_native", "_origin", "_rules", "_weapons")

    def __init__(self, text: str, /, *, rules: Rules | None = None, **stats: float | str) -> None:
        text, self._rules = _values.text("Unit", text), given_or_built_in(rules)
        overrides = ", ".join(_override(stat, value) for stat, value in stats.items())
        self._origin = self._native = self._rules._native.unit(f"{text}({overrides})" if stats else text)
        self._weapons: tuple[str, ...] = ()

    @classmethod
    def _of(cls, native: _native.Unit, rules: Rules) -> Self:
        unit = cls.__new__(cls)
        unit._native, unit._origin, unit._rules, unit._weapons = native, native, rules, ()
        return unit

    @property
    def rules(self) -> Rules:
        """The rules that it was made under."""
        return self._rules

    @property
    def name(self) -> str:
        """The name of its type."""
        return self._native.name()

    @property
    def health(self) -> int:
        """Its health now."""
        return self._native.health()

    @property
    def full_health(self) -> int:
        """Its health unhurt."""
        return self._native.full_health()

    @property
    def is_alive(self) -> bool:
        """False only if its weapons have taken all of its health."""
        return self.health > 0

    @property
    def stats(self) -> dict[str, float | str]:
        """Its attack and its other numbers above 0, with weapons worked in. Dice are text, as in `d6+2`."""

        def figure(value: float, dice: str | None) -> float | str:
            return value if dice is None else f"{dice}{value:+}" if value else dice

        stats = json.loads(self._native.stats())
        return {stat["name"]: figure(stat["value"], stat.get("dice")) for stat in stats}

    def equip(self, *weapons: str | Weapon) -> Self:
        """Gives it more `weapons`, each a name or a `Weapon`, and returns it.

        >>> warmath.Unit("Knight").equip("Sword", "Shield")
        Unit('Knight + Sword + Shield')
        """
        texts = tuple(str(one) if isinstance(one, Weapon) else _values.text("equip", one) for one in weapons)
        native = self._native
        for weapon in texts:
            native = native.equipped(weapon)
        self._native, self._weapons = native, self._weapons + texts
        return self

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"Unit({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Unit):
            return NotImplemented
        return (self._rules, str(self)) == (other._rules, str(other))

    def __copy__(self) -> Self:
        unit = self._of(self._origin, self._rules)
        unit._native, unit._weapons = self._native, self._weapons
        return unit

    # The text of a unit that its weapons have killed could not be read back, so they are stored apart.
    def __getstate__(self) -> dict[str, Any]:
        return {"rules": self._rules, "text": self._origin.text(), "weapons": self._weapons}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Unit.__init__(self, state["text"], rules=state["rules"])
        self.equip(*state["weapons"])
