"""Looking at scenarios without playing them."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import WarmathError, diagnostics
from ._matchup import ArmyLike, scenario_or_matchup
from ._options import Overlay, ScenarioOptions, takes
from ._scenario import ScenarioLike, load, overlaid, source
from .results import Check

if TYPE_CHECKING:
    from typing_extensions import Unpack


@takes(ScenarioOptions)
def check(
    scenario: ScenarioLike | ArmyLike | None = None,
    b: ArmyLike | None = None,
    **options: Unpack[ScenarioOptions],
) -> Check:
    """Finds every fault of a scenario or rules file, and whatever is legal but surely unintended.

    `scenario` and `b` are as in `run`.

    >>> warmath.check({"a": "Knight", "b": "Warior"}).ok
    False
    """
    try:
        checked = overlaid(scenario_or_matchup(scenario, b, options), options).check()
    except WarmathError as error:
        return Check._of(error.diagnostics, [])
    return Check._of(diagnostics(checked.warnings()), checked.notes())


@takes(Overlay)
def rules(game: ScenarioLike = "armies", **options: Unpack[Overlay]) -> dict[str, Any]:
    """The rules of the `game` `"armies"`, `"world"` or `"club"`; or a scenario with all its layers merged.

    The dict is itself a scenario, to change and to play.

    >>> warmath.rules("armies")["units"]["Warrior"]["health"]
    50
    """
    merged: dict[str, Any] = json.loads(load(source(game), options).to_json())
    return merged


def examples() -> dict[str, str]:
    """The names of the built-in scenarios, each with what it shows.

    >>> "middle-earth" in warmath.examples()
    True
    """
    return dict(_native.examples())


def packs() -> dict[str, str]:
    """The names of the rule packs, each with the game that it models. `rules` takes such a name.

    >>> "std/risk" in warmath.packs()
    True
    >>> round(warmath.odds("Troop", "Troop", rules="std/risk", exact=True).score.value, 4)
    0.4167
    """
    return dict(_native.packs())
