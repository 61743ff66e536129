"""Looking at scenarios without playing them."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from . import _native
from ._docs import with_options
from ._errors import Diagnostic, WarmathError, diagnostics
from ._roster import ArmyLike, scenario_or_matchup
from ._scenario import OVERLAY_HELP, Overlay, ScenarioLike, layers, load, source
from ._values import refuse_unknown

if TYPE_CHECKING:
    from typing_extensions import Unpack


@with_options(OVERLAY_HELP)
def check(
    scenario: ScenarioLike | ArmyLike, b: ArmyLike | None = None, **options: Unpack[Overlay]
) -> list[Diagnostic]:
    """Every fault of a scenario or rules file, and whatever is legal but surely unintended."""
    refuse_unknown(options, Overlay)
    try:
        return diagnostics(scenario_or_matchup(scenario, b).under(*layers(options)).check().warnings())
    except WarmathError as error:
        return list(error.diagnostics)


@with_options(OVERLAY_HELP)
def rules(game: ScenarioLike = "armies", **options: Unpack[Overlay]) -> dict[str, Any]:
    """The rules of `"armies"`, `"world"` or `"club"`; or a scenario with all its layers and files merged.

    The dict is itself a scenario, to change and to play.
    """
    refuse_unknown(options, Overlay)
    builder = _native.Builder.game(str(game)) if game in ("armies", "world", "club") else source(game)
    merged: dict[str, Any] = json.loads(load(builder, options).to_json())
    return merged


def examples() -> dict[str, str]:
    """The names of the built-in scenarios, each with what it shows."""
    return dict(_native.examples())
