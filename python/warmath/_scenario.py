"""From the ways to name a scenario to a loaded one."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from . import _native
from ._errors import warn
from ._values import FilePath, as_json, as_setting, one_or_many

ScenarioLike = FilePath | Mapping[str, Any]


class Overlay(TypedDict, total=False):
    """What is laid over a scenario."""

    set: Mapping[str, Any] | str | Iterable[str] | None
    rules: FilePath | Iterable[FilePath] | None


OVERLAY_HELP = """
    set: Dotted scenario keys with their values, as in `{"units.Knight.attack": 8}`.
    rules: Files to lay over the scenario: TOML, JSON, CSV, TSV, xlsx, or `"as-written"`."""


def from_json(text: str) -> _native.Builder:
    return _native.Builder.json(text, "scenario", 1)


def source(scenario: object) -> _native.Builder:
    if isinstance(scenario, Mapping):
        return from_json(as_json(scenario))
    if isinstance(scenario, str | os.PathLike):
        return _native.Builder.file(scenario)
    kinds = "a path, an example's name, a dict or two armies"
    raise TypeError(f"a scenario is {kinds}, not {type(scenario).__name__}")


def layers(overlay: Overlay) -> tuple[list[FilePath], list[str]]:
    """The rules files, and the settings as `KEY=VALUE`."""
    settings = overlay.get("set")
    if isinstance(settings, Mapping):
        settings = [f"{key}={as_setting(value)}" for key, value in settings.items()]
    return one_or_many("rules", overlay.get("rules")), one_or_many("set", settings)


def load(builder: _native.Builder, overlay: Overlay, flags: Mapping[str, object] = {}) -> _native.Scenario:
    """`flags` are a function's own keywords, as the keys that they stand for."""
    given = {key: value for key, value in flags.items() if value is not None}
    scenario = builder.under(*layers(overlay)).under(*layers({"set": given})).build()
    warn(scenario.warnings())
    return scenario
