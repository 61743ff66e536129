"""Armies as objects."""

from __future__ import annotations

import copy
import json
import weakref
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native
from ._errors import warn
from ._scenario import Overlay, ScenarioLike, from_json, load, source
from ._values import ArmyText, as_json, refuse_unknown, seed_or, whole
from .results import Battle
from .results._record import Record

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Mode = Literal["duel", "column", "straight"]
Runs = list[tuple[_native.Unit, int]]

# Equal rules share one compiled form, so that units stay compatible through a pickle.
_compiled: weakref.WeakValueDictionary[str, _native.Rules] = weakref.WeakValueDictionary()


class Rules:
    """The unit types, weapons and abilities that units are made from.

    Takes an armies scenario or rules file (a path, an example's name or a dict), with `set` and `rules` as
    in `run`. With none, they are the built-in rules.
    """

    def __init__(self, scenario: ScenarioLike | None = None, **overlay: Unpack[Overlay]) -> None:
        refuse_unknown(overlay, Overlay)
        loaded = load(_native.Builder.game("armies") if scenario is None else source(scenario), overlay)
        self._json = loaded.to_json()
        self._native = _compiled.setdefault(self._json, _native.Rules(loaded))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._json == other._json

    def __hash__(self) -> int:
        return hash(self._json)

    def __getstate__(self) -> str:
        return self._json

    def __setstate__(self, state: str) -> None:
        self._json = state
        self._native = _compiled.setdefault(state, _native.Rules(from_json(state).build()))

    def _battle(self, a: ArmyLike, b: ArmyLike, **keys: str) -> str:
        """A scenario under these rules, with nothing of the battle that they came with."""
        tree = json.loads(self._json)
        kept = {key: tree[key] for key in tree if key.lower() not in {"a", "b", "mode", "rounds", "seed"}}
        # Army text cannot be empty, and an `Army` can.
        texts = [army if isinstance(army, str) else str(army) or "0 Warrior" for army in (a, b)]
        return as_json(kept | dict(zip("ab", texts, strict=True)) | keys)


@cache
def _built_in() -> Rules:
    return Rules()


def _chosen(rules: Rules | None) -> Rules:
    if not isinstance(rules, Rules | None):
        raise TypeError(f"`rules` takes a `warmath.Rules`, not {type(rules).__name__}")
    return rules or _built_in()


class Unit(ArmyText):
    """One unit, with its weapons and wounds. `str` gives it as army text.

    Takes a type's name or army text, and stats to override: `Unit("Knight", attack=8)`.
    """

    __slots__ = ("_native", "_origin", "_rules", "_weapons")

    def __init__(self, name: str, *, rules: Rules | None = None, **stats: float | str) -> None:
        overrides = ", ".join(f"{stat}={value}" for stat, value in stats.items())
        self._rules = _chosen(rules)
        self._origin = self._native = self._rules._native.unit(f"{name}({overrides})" if stats else name)
        self._weapons: tuple[str, ...] = ()

    @classmethod
    def _of(cls, native: _native.Unit, rules: Rules) -> Self:
        unit = cls.__new__(cls)
        unit._native, unit._origin, unit._rules, unit._weapons = native, native, rules, ()
        return unit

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

    def equip(self, *weapons: str) -> Self:
        """Gives it more weapons, by name, and returns it."""
        native = self._native
        for weapon in weapons:
            native = native.equipped(weapon)
        self._native, self._weapons = native, self._weapons + weapons
        return self

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"Unit({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Unit) and (self._rules, str(self)) == (other._rules, str(other))

    def __copy__(self) -> Self:
        unit = self._of(self._origin, self._rules)
        unit._native, unit._weapons = self._native, self._weapons
        return unit

    # The text of a unit that its weapons have killed could not be read back, so they are stored apart.
    def __getstate__(self) -> tuple[Rules, str, tuple[str, ...]]:
        return self._rules, self._origin.text(), self._weapons

    def __setstate__(self, state: tuple[Rules, str, tuple[str, ...]]) -> None:
        Unit.__init__(self, state[1], rules=state[0])
        self.equip(*state[2])


class Army(ArmyText):
    """A line of units, front first. `str` gives it as army text.

    Takes army text, or units. It can be indexed and iterated: `army[0].equip("Sword")` arms that one unit.
    """

    def __init__(self, units: str | Iterable[Unit | str] = (), *, rules: Rules | None = None) -> None:
        parts = [units] if isinstance(units, str | Unit) else list(units)
        self._rules = _chosen(rules or next((part._rules for part in parts if isinstance(part, Unit)), None))
        self._units: list[Unit] = []
        for part in parts:
            self.add(part)

    @classmethod
    def _of(cls, runs: Runs, rules: Rules) -> Self:
        army = cls(rules=rules)
        army._units = [Unit._of(unit, rules) for unit, count in runs for _ in range(count)]
        return army

    def _runs(self) -> Runs:
        return _runs(self._units)

    def add(self, unit: Unit | str, count: int = 1) -> Self:
        """Adds copies of a unit, or of army text, at the back. Returns the army."""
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
        """Musters it as a battle would: extra and dead units are dropped, and a Warlord orders the rest."""
        runs, findings = self._rules._native.arrange(self._runs())
        warn(findings)
        self._units = self._of(runs, self._rules)._units
        return self

    def fight(self, enemy: Army | Unit | str, *, mode: Mode = "column", seed: int | None = None) -> Fight:
        """Fights as side `a`. Neither army is changed: the result's `survivors` are new armies."""
        rules, seed = self._rules, seed_or(seed)
        enemy = _as_army(enemy, rules)
        told, left, findings = rules._native.fight((self._runs(), enemy._runs()), mode, seed)
        warn(findings)
        survivors = {side: Army._of(runs, rules) for side, runs in zip("ab", left, strict=True)}
        scenario = rules._battle(self, enemy, mode=mode)
        return Fight._read(told, _record=Record(scenario), survivors=survivors)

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
        return isinstance(other, Army) and (self._rules, str(self)) == (other._rules, str(other))

    def __copy__(self) -> Army:
        return self[:]


def _runs(units: Iterable[Unit]) -> Runs:
    return [(native, sum(1 for _ in run)) for native, run in groupby(unit._native for unit in units)]


def _as_army(army: Army | Unit | str, rules: Rules) -> Army:
    return army if isinstance(army, Army) else Army(rules=rules).add(army)


@dataclass(frozen=True, repr=False, eq=False)
class Fight(Battle):
    """A battle of two `Army` objects."""

    survivors: Mapping[str, Army] = field(kw_only=True)
    """What is left of `a` and of `b`. Wounds carry over; whatever else abilities changed does not."""


ArmyLike = Army | Unit | str


def matchup(a: Any, b: Any) -> _native.Builder:
    """Two armies as a scenario. Objects bring their rules along."""
    for army in (a, b):
        if not isinstance(army, ArmyLike):
            raise TypeError(f"an army is army text, an `Army` or a `Unit`, not {type(army).__name__}")
    objects = [army for army in (a, b) if not isinstance(army, str)]
    if not objects:
        return _native.Builder.armies(a, b)
    rules = objects[0]._rules
    for army in objects:
        rules._native.check(_as_army(army, rules)._runs())
    return from_json(rules._battle(a, b))


def scenario_or_matchup(scenario: ScenarioLike | ArmyLike, b: ArmyLike | None) -> _native.Builder:
    return source(scenario) if b is None else matchup(scenario, b)
