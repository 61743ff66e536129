"""An army as an object."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from . import _native
from ._errors import warn
from ._options import Mode
from ._rules import Rules, given_or_built_in
from ._unit import Unit
from ._values import seed_or, text, whole
from ._writing import ArmyText
from .results import Fight
from .results._record import Record

if TYPE_CHECKING:
    from typing_extensions import Self

Runs = list[tuple[_native.Unit, int]]


class Army(ArmyText):
    """A line of units, front first. `str` gives it as army text.

    `units` is army text, a `Unit`, or a list of those. Without `rules`, it has those of its first `Unit`, or
    else the built-in ones. It has a length, and can be iterated, indexed, sliced and deleted from.

    >>> army = warmath.Army("3 Knight")
    >>> army[1].equip("Sword")
    Unit('Knight + Sword')
    >>> print(army)
    Knight, Knight + Sword, Knight
    """

    __slots__ = ("_rules", "_units")

    def __init__(self, units: Unit | str | Iterable[Unit | str] = (), *, rules: Rules | None = None) -> None:
        parts = [units] if isinstance(units, str | Unit) else list(units)
        if rules is None:
            rules = next((part.rules for part in (units, *parts) if isinstance(part, Unit | Army)), None)
        self._rules = given_or_built_in(rules)
        self._units: list[Unit] = []
        for part in parts:
            self.add(part)

    @classmethod
    def _of(cls, runs: Runs, rules: Rules) -> Self:
        army = cls(rules=rules)
        army._units = [Unit._of(unit, rules) for unit, count in runs for _ in range(count)]
        return army

    def _runs(self) -> Runs:
        natives = groupby(unit._native for unit in self._units)
        return [(native, sum(1 for _ in run)) for native, run in natives]

    @property
    def rules(self) -> Rules:
        """The rules that it was made under."""
        return self._rules

    def add(self, unit: Unit | str, count: SupportsIndex = 1) -> Self:
        """Adds `count` copies of a `unit`, or of army text, at the back. Returns the army.

        >>> warmath.Army().add(warmath.Unit("Knight"), 2).add("Healer")
        Army('2 Knight, Healer')
        """
        count, rules = whole("count", count), self._rules._native
        if isinstance(unit, str):
            runs, findings = rules.army(unit)
            warn(findings)
            group = self._of(runs, self._rules)._units
        elif isinstance(unit, Unit):
            group = [unit]
        else:
            raise TypeError(f"an army takes a `Unit` or army text, not {type(unit).__name__}")
        if group:
            # Only the rules and the total matter to the check.
            rules.check([(group[0]._native, min(len(self) + len(group) * count, 2**63))])
            self._units += [copy.copy(member) for _ in range(count) for member in group]
        return self

    def arrange(self) -> Self:
        """Musters it as a battle would: extra and dead units are dropped, and a Warlord orders the rest.

        >>> warmath.Army("Warlord, Warrior, Lancer").arrange()
        Army('Lancer, Warrior, Warlord')
        """
        runs, findings = self._rules._native.arrange(self._runs())
        warn(findings)
        self._units = self._of(runs, self._rules)._units
        return self

    def fight(
        self, enemy: Army | Unit | str, *, mode: Mode | None = None, seed: SupportsIndex | None = None
    ) -> Fight:
        """Fights an `enemy`, as side `a`. `mode` and `seed` are as in `warmath.fight`.

        Neither army is changed: the result's `survivors` are new armies.

        >>> veterans = warmath.Army("2 Knight").fight("Warrior").survivors["a"]
        >>> [unit.health for unit in veterans]
        [15, 50]
        """
        rules, seed = self._rules, seed_or(seed)
        enemy, meeting = as_army(enemy, rules), rules._usual_mode if mode is None else text("mode", mode)
        told, left, findings = rules._native.fight((self._runs(), enemy._runs()), meeting or "column", seed)
        warn(findings)
        survivors = {side: Army._of(runs, rules) for side, runs in zip("ab", left, strict=True)}
        scenario = rules._battle(self, enemy, **({"mode": meeting} if meeting and rules._usual_mode else {}))
        return Fight._read(told, _record=Record(scenario), _survivors=survivors)

    def __len__(self) -> int:
        return len(self._units)

    def __iter__(self) -> Iterator[Unit]:
        return iter(self._units)

    @overload
    def __getitem__(self, index: int) -> Unit: ...
    @overload
    def __getitem__(self, index: slice) -> Army: ...
    def __getitem__(self, index: int | slice) -> Unit | Army:
        return Army(self._units[index], rules=self._rules) if isinstance(index, slice) else self._units[index]

    def __delitem__(self, index: int | slice) -> None:
        del self._units[index]

    def __str__(self) -> str:
        return self._rules._native.text(self._runs())

    def __repr__(self) -> str:
        return f"Army({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Army):
            return NotImplemented
        return (self._rules, str(self)) == (other._rules, str(other))

    def __copy__(self) -> Army:
        return self[:]

    def __getstate__(self) -> dict[str, Any]:
        runs = (list(run) for _, run in groupby(self._units, lambda unit: unit._native))
        return {"rules": self._rules, "runs": [(run[0], len(run)) for run in runs]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._rules = state["rules"]
        self._units = [copy.copy(unit) for unit, count in state["runs"] for _ in range(count)]


def as_army(army: Army | Unit | str, rules: Rules) -> Army:
    return army if isinstance(army, Army) else Army(rules=rules).add(army)
