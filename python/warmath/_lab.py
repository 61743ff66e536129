"""Questions that take many battles."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _files
from ._docs import with_options
from ._errors import bad_input
from ._inquiry import LAB_HELP, ExecutorLike, LabOptions, ask
from ._native import Axis, Builder, Question
from ._roster import ArmyLike, scenario_or_matchup
from ._scenario import ScenarioLike, layers, source
from ._values import as_setting, one_or_many, optional_whole, share, whole
from .results import Balance, Best, Matrix, Meta, Odds, Sweep, Weights

if TYPE_CHECKING:
    from typing_extensions import Unpack

Axes = Mapping[str, str | Iterable[Any]] | str | Iterable[str]

_EXECUTOR_HELP = """
    executor: A `dask.distributed.Client` or a `concurrent.futures.Executor` to play the battles on.
        The answer is the same as without it."""
_BUDGET_HELP = """
    max_units: The most units that an army may have.
    pool: The names of the units to choose from. The default is the scenario's pool, or all.
    weapons: Let each unit buy one weapon too."""


def _axes(name: str, axes: Axes) -> list[Axis]:
    def axis(key: str, values: object) -> Axis:
        if isinstance(values, str):
            return Axis.parse(f"{key}={values}")
        if not isinstance(values, Iterable):
            raise TypeError(
                f"`{name}` takes a list, a range or text for `{key}`, not {type(values).__name__}"
            )
        return Axis.of(key, map(as_setting, values))

    if isinstance(axes, Mapping):
        return [axis(key, values) for key, values in axes.items()]
    return [Axis.parse(text) for text in one_or_many(name, axes)]


def _purse(
    budget: int, max_units: int | None, pool: str | Iterable[str] | None, weapons: bool
) -> tuple[int, int | None, list[str] | None, bool]:
    names = None if pool is None else pool.split(",") if isinstance(pool, str) else one_or_many("pool", pool)
    return whole("budget", budget), optional_whole("max_units", max_units), names, bool(weapons)


@with_options(LAB_HELP + _EXECUTOR_HELP)
def odds(
    scenario: ScenarioLike | ArmyLike,
    b: ArmyLike | None = None,
    *,
    executor: ExecutorLike | None = None,
    **options: Unpack[LabOptions],
) -> Odds:
    """The chance of each outcome of a scenario: a path, an example's name, a dict, or two armies."""
    return Odds._of(ask(Question.odds(), scenario_or_matchup(scenario, b), options, executor))


@with_options(LAB_HELP + _EXECUTOR_HELP)
def sweep(
    scenario: ScenarioLike | ArmyLike,
    b: ArmyLike | None = None,
    *,
    vary: Axes,
    executor: ExecutorLike | None = None,
    **options: Unpack[LabOptions],
) -> Sweep:
    """The odds over the values of one or two keys.

    `vary` gives each key its values: `{"units.Knight.attack": range(5, 10)}`. Text is read as on the command
    line, where both ends are included: `"5..9"`, `"1..3:0.25"` or `"5,7,9"`.
    """
    question = Question.sweep(_axes("vary", vary))
    return Sweep._of(ask(question, scenario_or_matchup(scenario, b), options, executor))


@with_options(LAB_HELP)
def weights(
    scenario: ScenarioLike | ArmyLike, b: ArmyLike | None = None, **options: Unpack[LabOptions]
) -> Weights:
    """What one more point of each stat is worth."""
    return Weights._of(ask(Question.weights(), scenario_or_matchup(scenario, b), options))


@with_options(LAB_HELP + _EXECUTOR_HELP)
def matrix(
    scenario: ScenarioLike, *, executor: ExecutorLike | None = None, **options: Unpack[LabOptions]
) -> Matrix:
    """Plays the scenario's `armies`, or without them one of each unit, against each other in both seats."""
    return Matrix._of(ask(Question.matrix(), source(scenario), options, executor))


@with_options(_BUDGET_HELP + LAB_HELP)
def best(
    scenario: ScenarioLike | ArmyLike,
    b: ArmyLike | None = None,
    *,
    budget: int,
    max_units: int | None = None,
    pool: str | Iterable[str] | None = None,
    weapons: bool = False,
    **options: Unpack[LabOptions],
) -> Best:
    """The best armies against the scenario's `b` that cost no more than `budget`."""
    question = Question.best(_purse(budget, max_units, pool, weapons))
    return Best._of(ask(question, scenario_or_matchup(scenario, b), options))


@with_options(_BUDGET_HELP + LAB_HELP)
def meta(
    scenario: ScenarioLike,
    *,
    budget: int,
    max_units: int | None = None,
    pool: str | Iterable[str] | None = None,
    weapons: bool = False,
    **options: Unpack[LabOptions],
) -> Meta:
    """The mix of armies that nothing beats, among those that cost no more than `budget`."""
    return Meta._of(ask(Question.meta(_purse(budget, max_units, pool, weapons)), source(scenario), options))


@with_options(LAB_HELP)
def balance(
    scenario: ScenarioLike | ArmyLike,
    b: ArmyLike | None = None,
    *,
    tune: Axes,
    target: float | str = 0.5,
    write: bool = False,
    **options: Unpack[LabOptions],
) -> Balance:
    """The values that bring the first side's score nearest to `target`. Ties go to the smaller change.

    `tune` gives each key the values that it may take, like `vary` in `sweep`. With `write`, those found go
    into the scenario's TOML file, which keeps its comments.
    """
    question = Question.balance(_axes("tune", tune), share("target", target))
    file = _rewritable(scenario if b is None else None) if write else None
    answer = ask(question, scenario_or_matchup(scenario, b), options)
    if file:
        patched = answer.apply_to(file.read_bytes().decode())
        Builder.toml(patched, file).under(*layers(options)).build()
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
    return path
