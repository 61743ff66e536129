"""Rules as an object, which units and armies are made under."""

import json
import weakref
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from . import _native
from ._scenario import ScenarioLike, from_json, load, source
from ._tables import RulesLike, UnitsLike
from ._writing import RulesText, as_json, quoted

_BATTLE_KEYS = ("a", "b", "mode", "rounds", "seed")
_FLOW_KEYS = ("mode", "rounds")
"""In rules that have a `flow`, these are part of the game, and not of one battle."""

# Equal rules share one compiled form, so that units stay compatible through a pickle.
_compiled: weakref.WeakValueDictionary[str, _native.Rules] = weakref.WeakValueDictionary()


class Rules(RulesText):
    """The unit types, weapons and abilities that units are made from.

    `scenario` is an armies scenario or rules file: a path, an example's name or a dict. With none, they are
    the built-in rules. `set`, `rules`, `units` and `columns` are laid over it, as in `run`.

    >>> house = warmath.Rules(set={"units.Warrior.health": 70})
    >>> warmath.Unit("Warrior", rules=house).health
    70
    """

    __slots__ = ("_json", "_native", "_usual_mode")

    def __init__(
        self,
        scenario: ScenarioLike | None = None,
        *,
        set: Mapping[str, Any] | str | Iterable[str] | None = None,
        rules: RulesLike | None = None,
        units: UnitsLike | None = None,
        columns: Mapping[str, str | None] | None = None,
    ) -> None:
        builder = _native.Builder.game("armies") if scenario is None else source(scenario)
        self._take(load(builder, {"set": set, "rules": rules, "units": units, "columns": columns}))

    def _take(self, scenario: _native.Scenario) -> None:
        self._json = scenario.to_json()
        self._native = _compiled.setdefault(self._json, _native.Rules(scenario))
        tree = {key.lower(): value for key, value in self.to_dict().items()}
        # Rules with phases of their own have none.
        self._usual_mode: str | None = tree.get("mode") if "flow" in tree else "column"

    def to_dict(self) -> dict[str, Any]:
        """The rules as a scenario that names no file. `Rules` takes it back, as does any function.

        >>> house = warmath.Rules(set={"units.Warrior.health": 70})
        >>> warmath.Rules(house.to_dict()) == house
        True
        """
        tree: dict[str, Any] = json.loads(self._json)
        return tree

    def _without(self, keys: Iterable[str]) -> dict[str, Any]:
        tree = {key.lower(): (key, value) for key, value in self.to_dict().items()}
        kept = _FLOW_KEYS if "flow" in tree else ()
        return dict(entry for key, entry in tree.items() if key in kept or key not in keys)

    def _as_rules_file(self) -> str:
        return as_json(self._without((*_BATTLE_KEYS, "armies", "about")))

    def _battle(self, a: object, b: object, **keys: str) -> str:
        """A scenario of two armies under these rules, with nothing of the battle that they came with."""
        kept = self._without(_BATTLE_KEYS)
        # Army text cannot be empty, and an `Army` can.
        nobody = "0 " + quoted(next(iter(kept.get("units", ())), ""))
        texts = [army if isinstance(army, str) else str(army) or nobody for army in (a, b)]
        return as_json(kept | dict(zip("ab", texts, strict=True)) | keys)

    def __repr__(self) -> str:
        return f"<Rules: {', '.join(self.to_dict().get('units', ()))}>"

    def __eq__(self, other: object) -> bool:
        return self._json == other._json if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._json)

    def __getstate__(self) -> dict[str, Any]:
        return {"scenario": self._json}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._take(from_json(state["scenario"]).build())


@cache
def _built_in() -> Rules:
    return Rules()


def given_or_built_in(rules: Rules | None) -> Rules:
    if not isinstance(rules, Rules | None):
        raise TypeError(f"`rules` takes a `warmath.Rules`, not {type(rules).__name__}")
    return rules or _built_in()
