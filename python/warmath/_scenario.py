"""From the ways to name a scenario to a loaded one."""

import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._errors import warn
from ._options import Overlay
from ._tables import rules_files, units_file
from ._values import FilePath, text, texts
from ._writing import as_scenario, as_setting

ScenarioLike = FilePath | Mapping[str, Any]


def from_json(text: str) -> _native.Builder:
    return _native.Builder.json(text, "scenario", 1)


def source(scenario: object) -> _native.Builder:
    if isinstance(scenario, Mapping):
        return from_json(as_scenario(scenario))
    if isinstance(scenario, str | os.PathLike):
        return _native.Builder.file(scenario)
    kinds = "a path, an example's name, a dict or two armies"
    raise TypeError(f"a scenario is {kinds}, not {type(scenario).__name__}")


def source_or_roster(scenario: object, overlay: Overlay) -> _native.Builder:
    """A table of units needs no scenario."""
    if scenario is None and overlay.get("units") is not None:
        return _native.Builder.game("armies")
    return source(scenario)


def settings(given: object) -> list[str]:
    """Each as `KEY=VALUE`."""
    if isinstance(given, Mapping):
        return [f"{key}={as_setting(value)}" for key, value in given.items()]
    return texts("set", given)


def _columns(given: object) -> list[tuple[str, str]]:
    if not isinstance(given, Mapping | None):
        raise TypeError(f'`columns` takes a dict such as {{"health": "PV"}}, not {type(given).__name__}')
    headers = (given or {}).items()
    return [(text("columns", stat), "none" if header is None else str(header)) for stat, header in headers]


def layers(overlay: Overlay) -> _native.Overlay:
    units, rules = units_file(overlay.get("units")), rules_files(overlay.get("rules"))
    return _native.Overlay(units, _columns(overlay.get("columns")), rules, settings(overlay.get("set")))


def overlaid(builder: _native.Builder, overlay: Overlay, flags: Mapping[str, object] = {}) -> _native.Builder:
    """`flags` are a function's own keywords, as the keys that they stand for. `set` outranks them."""
    keys = {"mode": overlay.get("mode"), **flags}
    given = {key: value for key, value in keys.items() if value is not None}
    return builder.set(settings(given)).under(layers(overlay))


def show_notes(notes: Iterable[str], options: Overlay) -> None:
    """Tells how a table of units was read. That is no warning, so a filter of warnings leaves it alone."""
    if not options.get("quiet"):
        for note in notes:
            print("note: " + note.replace("\n", "\n      "), file=sys.stderr)


def load(builder: _native.Builder, overlay: Overlay, flags: Mapping[str, object] = {}) -> _native.Scenario:
    scenario = overlaid(builder, overlay, flags).build()
    show_notes(scenario.notes(), overlay)
    warn(scenario.warnings())
    return scenario
