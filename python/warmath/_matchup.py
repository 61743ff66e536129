"""Two armies in the place of a scenario."""

from . import _native
from ._army import Army, as_army
from ._options import Overlay
from ._scenario import ScenarioLike, from_json, source_or_roster
from ._unit import Unit

ArmyLike = Army | Unit | str


def matchup(a: object, b: object) -> _native.Builder:
    """Objects bring their rules along."""
    for army in (a, b):
        if not isinstance(army, ArmyLike):
            raise TypeError(f"an army is army text, an `Army` or a `Unit`, not {type(army).__name__}")
    objects = [army for army in (a, b) if isinstance(army, Army | Unit)]
    if not objects:
        return _native.Builder.armies(str(a), str(b))
    rules = objects[0].rules
    for army in objects:
        rules._native.check(as_army(army, rules)._runs())
    return from_json(rules._battle(a, b))


def scenario_or_matchup(
    scenario: ScenarioLike | ArmyLike | None, b: ArmyLike | None, overlay: Overlay
) -> _native.Builder:
    return source_or_roster(scenario, overlay) if b is None else matchup(scenario, b)
