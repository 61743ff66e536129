"""Questions that take many battles."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _files
from ._errors import bad_input
from ._executor import ExecutorLike
from ._job import ask
from ._matchup import ArmyLike, scenario_or_matchup
from ._native import Axis, Builder, Question
from ._options import AimOptions, LabOptions, takes
from ._purse import Field, field, names, purse
from ._scenario import ScenarioLike, overlaid, settings, source_or_roster
from ._values import FilePath, flag, share, texts
from ._writing import as_setting
from .results import Balance, Best, Matrix, Meta, Odds, Sweep, Weights

if TYPE_CHECKING:
    from typing_extensions import Unpack

Axes = Mapping[str, str | Iterable[Any]] | str | Iterable[str]


class _Unsaid(float):
    """A default that can be told from the same number given."""


_EVEN = _Unsaid(0.5)


def _axes(name: str, axes: Axes) -> list[Axis]:
    def axis(key: str, values: object) -> Axis:
        if isinstance(values, str):
            return Axis.parse(f"{key}={values}")
        if isinstance(values, Mapping | bytes) or not isinstance(values, Iterable):
            raise TypeError(
                f"`{name}` takes a list, a range or text for `{key}`, not {type(values).__name__}"
            )
        return Axis.of(key, map(as_setting, values))

    if isinstance(axes, Mapping):
        return [axis(key, values) for key, values in axes.items()]
    return [Axis.parse(text) for text in texts(name, axes)]


@takes(AimOptions)
def odds(
    scenario: ScenarioLike | ArmyLike | None = None,
    b: ArmyLike | None = None,
    *,
    timeline: FilePath | bool | None = None,
    executor: ExecutorLike | None = None,
    **options: Unpack[AimOptions],
) -> Odds:
    """The chance of each outcome of a `scenario`: a path, an example's name, a dict, or with `b` two armies.

    >>> round(warmath.odds("dice-duel", exact=True).outcomes["a"].p, 2)
    0.55
    """
    question = Question.odds(timeline is not None and timeline is not False)
    file = None if isinstance(timeline, bool) else timeline
    return Odds._of(ask(question, scenario_or_matchup(scenario, b, options), options, executor, file))


@takes(AimOptions)
def sweep(
    scenario: ScenarioLike | ArmyLike | None = None,
    b: ArmyLike | None = None,
    *,
    vary: Axes,
    executor: ExecutorLike | None = None,
    **options: Unpack[AimOptions],
) -> Sweep:
    """The odds over the values of one or two keys.

    `vary` gives each key its values: `{"units.Knight.attack": range(5, 10)}`. Text is read as on the command
    line, where both ends are included: `"5..9"`, `"1..3:0.25"` or `"5,7,9"`. `scenario` and `b` are as in
    `odds`.

    >>> sweep = warmath.sweep("{n} Warrior", "2 Knight", set={"vars.n": 1}, vary={"vars.n": "1..4"})
    >>> [row.score.value for row in sweep.rows]
    [0.0, 0.0, 1.0, 1.0]
    """
    question = Question.sweep(_axes("vary", vary))
    return Sweep._of(ask(question, scenario_or_matchup(scenario, b, options), options, executor))


@takes(AimOptions)
def weights(
    scenario: ScenarioLike | ArmyLike | None = None, b: ArmyLike | None = None, **options: Unpack[AimOptions]
) -> Weights:
    """What one more point of each stat is worth. `scenario` and `b` are as in `odds`.

    >>> rows = warmath.weights("dice-duel", exact=True).rows
    >>> {row.key: row.change.value for row in rows}["units.Guard.health"] < 0
    True
    """
    return Weights._of(ask(Question.weights(), scenario_or_matchup(scenario, b, options), options))


@takes(LabOptions)
def matrix(
    scenario: ScenarioLike | ArmyLike | None = None,
    b: ArmyLike | None = None,
    *,
    pool: str | Iterable[str] | None = None,
    executor: ExecutorLike | None = None,
    **options: Unpack[LabOptions],
) -> Matrix:
    """Plays the `armies` of a `scenario`, or without them one of each unit, against each other in both seats.

    A `pool` of units or named armies plays in their place. With `b`, it plays those two armies, and any
    `pool` beside them.

    >>> warmath.matrix({"armies": {"few": "2 Knight", "many": "9 Warrior"}}).scores
    [[0.5, 0.0], [1.0, 0.5]]
    """
    builder, chosen = scenario_or_matchup(scenario, b, options), names("pool", pool)
    if b is not None:
        builder = builder.set(settings({"armies.a": scenario, "armies.b": b}))
        chosen = None if chosen is None else ["a", "b", *chosen]
    return Matrix._of(ask(Question.matrix(chosen), builder, options, executor))


@takes(AimOptions)
def best(
    scenario: ScenarioLike | ArmyLike | None = None,
    b: ArmyLike | None = None,
    *,
    budget: SupportsIndex,
    max_units: SupportsIndex | None = None,
    pool: str | Iterable[str] | None = None,
    weapons: bool = False,
    against: Field | None = None,
    executor: ExecutorLike | None = None,
    **options: Unpack[AimOptions],
) -> Best:
    """The best armies for a budget, against the scenario's second army. `scenario` and `b` are as in `odds`.

    >>> warmath.best({"b": "2 Warrior"}, budget=100, max_units=2, pool=["Knight", "Warrior"]).armies[0].army
    '2 Knight'
    """
    question = Question.best(purse(budget, max_units, pool, weapons), field(against))
    return Best._of(ask(question, scenario_or_matchup(scenario, b, options), options, executor))


@takes(AimOptions)
def best_order(
    scenario: ScenarioLike | ArmyLike | None = None,
    b: ArmyLike | None = None,
    *,
    against: Field | None = None,
    executor: ExecutorLike | None = None,
    **options: Unpack[AimOptions],
) -> Best:
    """The best orders of the first army's units. `scenario` and `b` are as in `odds`.

    >>> warmath.best_order("Healer, Knight", "2 Warrior").armies[0].army
    'Knight, Healer'
    """
    question = Question.best(None, field(against))
    return Best._of(ask(question, scenario_or_matchup(scenario, b, options), options, executor))


@takes(LabOptions)
def meta(
    scenario: ScenarioLike | None = None,
    *,
    budget: SupportsIndex,
    max_units: SupportsIndex | None = None,
    pool: str | Iterable[str] | None = None,
    weapons: bool = False,
    **options: Unpack[LabOptions],
) -> Meta:
    """The mix of armies that nothing beats, among those within a budget, under the rules of a `scenario`.

    >>> meta = warmath.meta({"game": "armies"}, budget=100, max_units=2, pool=["Knight", "Warrior"])
    >>> [(member.army, member.weight) for member in meta.mix]
    [('2 Knight', 1.0)]
    """
    question = Question.meta(purse(budget, max_units, pool, weapons))
    return Meta._of(ask(question, source_or_roster(scenario, options), options))


@takes(AimOptions)
def balance(
    scenario: ScenarioLike | ArmyLike | None = None,
    b: ArmyLike | None = None,
    *,
    tune: Axes,
    target: float | str = _EVEN,
    write: bool = False,
    **options: Unpack[AimOptions],
) -> Balance:
    """The values that bring the first side's score nearest to `target`. Ties go to the smaller change.

    `tune` gives each key the values that it may take, like `vary` in `sweep`. With `write`, those found go
    into the scenario's TOML file, which keeps its comments. `scenario` and `b` are as in `odds`.

    >>> warmath.balance("dice-duel", tune={"units.Guard.health": "10..20"}, exact=True).set
    {'units.Guard.health': 16}
    """
    if options.get("measure") is not None and target is _EVEN:
        raise bad_input("`measure` needs a `target`", "give the mean that it should have")
    question = Question.balance(_axes("tune", tune), share("target", target))
    file = _rewritable(scenario if b is None else None) if flag("write", write) else None
    answer = ask(question, scenario_or_matchup(scenario, b, options), options)
    if file:
        patched = answer.apply_to(file.read_bytes().decode())
        overlaid(Builder.toml(patched, file), options).build()
        _files.write(file, patched.encode())
    return Balance._of(answer)


def _rewritable(scenario: object) -> Path:
    path = Path(scenario) if isinstance(scenario, str | os.PathLike) else Path()
    if path.suffix.lower() != ".toml" or not path.is_file():
        raise bad_input("`write` needs a TOML scenario file", "save the scenario as a .toml file first")
    try:
        path.read_bytes().decode()
    except (OSError, UnicodeDecodeError) as error:
        raise bad_input(f"cannot rewrite `{path}`: {error}", "save it as UTF-8") from None
    _files.destination(path)
    return path
