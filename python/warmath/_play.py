"""Single battles."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, SupportsIndex

from . import _files, _native
from ._matchup import ArmyLike, matchup, scenario_or_matchup
from ._options import PlayOptions, RunOptions, Showing, takes
from ._scenario import ScenarioLike, load, source
from ._values import FilePath, optional_whole, seed_or
from .results import Battle
from .results._record import Record

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _shown(options: Showing, inputs: list[FilePath], get_battle: Callable[[int | None], Battle]) -> Battle:
    """Checks the options, gets the battle with a record as coarse as they ask, and writes its files."""
    paths = {"save": options.get("save"), "html": options.get("html"), "timeline": options.get("timeline")}
    save, html, timeline = _files.distinct_destinations(paths, inputs)
    battle = get_battle(optional_whole("every", options.get("every"), 1))
    if html:
        battle.to_html(html)
    if save:
        battle.save(save)
    if timeline:
        _files.write(timeline, battle._record.replay(battle.seed).timeline_csv().encode())
    return battle


def _play(builder: _native.Builder, options: PlayOptions, flags: Mapping[str, object] = {}) -> Battle:
    scenario = load(builder, options, flags)
    seed = seed_or(options.get("seed"), scenario.seed())

    def play(every: int | None) -> Battle:
        return Battle._read(scenario.play(seed), _record=Record(scenario, every))

    return _shown(options, scenario.files(), play)


@takes(RunOptions)
def fight(
    a: ArmyLike, b: ArmyLike, *, rounds: SupportsIndex | None = None, **options: Unpack[RunOptions]
) -> Battle:
    """Plays two armies, each as army text, an `Army` or a `Unit`.

    >>> warmath.fight("2 Lancer + Sword, Healer", "2 Warrior").winner
    'a'
    """
    return _play(matchup(a, b), options, {"rounds": rounds})


@takes(PlayOptions)
def world(
    *,
    orcs: SupportsIndex | None = None,
    elves: SupportsIndex | None = None,
    trolls: SupportsIndex | None = None,
    size: SupportsIndex | tuple[SupportsIndex, SupportsIndex] | str | None = None,
    days: SupportsIndex | None = None,
    **options: Unpack[PlayOptions],
) -> Battle:
    """Plays the world game, with this many `orcs`, `elves` and `trolls`, for at most `days`.

    `size` is the grid's side, or its width and height as `(30, 20)` or `"30x20"`.

    >>> warmath.world(orcs=8, elves=6, size=(30, 20), days=50).sides["orcs"].started
    8
    """
    counts = {"creatures.orc.count": orcs, "creatures.elf.count": elves, "creatures.troll.count": trolls}
    grid = re.sub(r"^(.*?)[xX](.*)", r"[\1, \2]", size) if isinstance(size, str) else size
    return _play(_native.Builder.game("world"), options, {**counts, "size": grid, "days": days})


@takes(PlayOptions)
def club(
    attackers: FilePath | Iterable[str],
    *,
    rounds: SupportsIndex | None = None,
    **options: Unpack[PlayOptions],
) -> Battle:
    """Plays the club game on the path of an attacker file, or on a list of its lines.

    >>> warmath.club(["warrior 13 d10 1", "elf"]).sides["attackers"].started
    2
    """
    if isinstance(attackers, str | os.PathLike):
        return _play(_native.Builder.club(attackers), options, {"rounds": rounds})
    return _play(source({"game": "club", "attackers": list(attackers)}), options, {"rounds": rounds})


@takes(RunOptions)
def run(
    scenario: ScenarioLike | ArmyLike | None = None, b: ArmyLike | None = None, **options: Unpack[RunOptions]
) -> Battle:
    """Plays any `scenario`: a path, an example's name, a dict, or with `b` the first of two armies.

    >>> warmath.run({"a": "Knight", "b": "Warrior"}, set={"units.Warrior.attack": 20}).winner
    'b'
    """
    return _play(scenario_or_matchup(scenario, b, options), options)


@takes(Showing)
def replay(path: FilePath, **options: Unpack[Showing]) -> Battle:
    """Reads a saved battle. It is not played again, so it stays the same in any later release.

    >>> battle = warmath.run("skirmish", save="skirmish.replay")
    >>> warmath.replay("skirmish.replay") == battle
    True
    """

    def read(every: int | None) -> Battle:
        saved = _native.Replay.open(path)
        return Battle._read(saved.told(), _record=Record(saved, every))

    return _shown(options, [path], read)
