"""The designer's questions: what a unit should cost, why a side wins, and what a change has done."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, SupportsIndex

from . import _files
from ._executor import ExecutorLike
from ._job import ask
from ._matchup import ArmyLike, scenario_or_matchup
from ._native import Question
from ._options import LabOptions, takes
from ._purse import Names, names, purse
from ._scenario import ScenarioLike, load, source_or_roster
from ._values import flag
from .results import Diff, Price, Tiers, Verdicts, Why

if TYPE_CHECKING:
    from typing_extensions import Unpack

_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm")


@takes(LabOptions)
def tiers(
    scenario: ScenarioLike | None = None,
    *,
    budget: SupportsIndex,
    max_units: SupportsIndex | None = None,
    pool: Names | None = None,
    executor: ExecutorLike | None = None,
    **options: Unpack[LabOptions],
) -> Tiers:
    """What each unit of a `scenario` is worth, beside what it costs.

    >>> tiers = warmath.tiers("armies", budget=30, max_units=3, pool="Knight,Warrior", runs=100)
    >>> max(tiers.units, key=lambda one: one.worth.value).unit
    'Knight'
    """
    question = Question.tiers(purse(budget, max_units, pool))
    return Tiers._of(ask(question, source_or_roster(scenario, options), options, executor))


@takes(LabOptions)
def price(
    scenario: ScenarioLike | None = None,
    *,
    budget: SupportsIndex,
    max_units: SupportsIndex | None = None,
    pool: Names | None = None,
    pin: Names | None = None,
    write: bool = False,
    executor: ExecutorLike | None = None,
    **options: Unpack[LabOptions],
) -> Price:
    """Whole costs at which every unit of a `scenario` is worth fielding, and none is compulsory.

    The units of `pin` keep their costs. With `write`, the new ones go into the TOML or CSV files of the
    units, and each old file is kept with `.bak` added to its name.

    >>> price = warmath.price("armies", budget=60, max_units=3, pool="Knight,Warrior", pin="Warrior")
    >>> price.costs["Warrior"] == price.was["Warrior"]
    True
    """
    question = Question.price(purse(budget, max_units, pool), names("pin", pin) or [], flag("write", write))
    answer = ask(question, source_or_roster(scenario, options), options, executor)
    files = [(_files.destination(path), old, new) for path, (old, new) in answer.files]
    for path, old, new in files:
        _files.write(_files.backup_of(path), old.encode())
        _files.write(path, new.encode())
    return Price._of(answer)


@takes(LabOptions)
def why(
    scenario: ScenarioLike | ArmyLike | None = None,
    b: ArmyLike | None = None,
    *,
    executor: ExecutorLike | None = None,
    **options: Unpack[LabOptions],
) -> Why:
    """Where the damage comes from, and what each ability is worth. `scenario` and `b` are as in `odds`.

    >>> warmath.why("Warrior + Sword", "Knight").causes[0].name
    'Sword'
    """
    return Why._of(ask(Question.why(), scenario_or_matchup(scenario, b, options), options, executor))


@takes(LabOptions)
def diff(
    old: ScenarioLike,
    new: ScenarioLike,
    *,
    executor: ExecutorLike | None = None,
    **options: Unpack[LabOptions],
) -> Diff:
    """What changed from an `old` version to a `new` one, and which pairings moved.

    Each is a scenario, or the path of a table of units. `set` and `rules` are laid over both.

    >>> old = {"a": "Knight", "b": "Warrior"}
    >>> warmath.diff(old, old | {"units": {"Warrior": {"attack": 9}}}).pairings[0].change.value
    -1.0
    """

    def version(given: ScenarioLike) -> tuple[ScenarioLike | None, LabOptions]:
        if isinstance(given, str | os.PathLike) and Path(given).suffix.lower() in _TABLES:
            return None, {**options, "units": given}
        return given, options

    (before, of_before), (after, of_after) = version(old), version(new)
    question = Question.diff(load(source_or_roster(before, of_before), of_before))
    return Diff._of(ask(question, source_or_roster(after, of_after), of_after, executor))


@takes(LabOptions)
def test(
    scenario: ScenarioLike | None = None,
    *,
    executor: ExecutorLike | None = None,
    **options: Unpack[LabOptions],
) -> Verdicts:
    """Checks the `expect` entries of a `scenario`. The result is true unless one fails.

    >>> bool(warmath.test("dice-duel", set={"expect": [{"score": [0.4, 0.6]}]}))
    True
    """
    return Verdicts._of(ask(Question.test(), source_or_roster(scenario, options), options, executor))


# Or pytest would take it for a test of any module that imports it.
vars(test)["__test__"] = False
