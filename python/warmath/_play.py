"""Single battles."""

from __future__ import annotations

import codecs
import os
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from . import _files, _native
from ._docs import with_options
from ._errors import bad_input, diagnostics, warn
from ._progress import Display, ProgressOptions
from ._roster import ArmyLike, Mode, matchup, scenario_or_matchup
from ._scenario import OVERLAY_HELP, Overlay, ScenarioLike, layers, load, source
from ._values import MOST_SEED, FilePath, as_json, refuse_unknown, seed_or, thread_count
from .results import BadLine, Battle
from .results._record import Record

if TYPE_CHECKING:
    from typing_extensions import Unpack


class PlayOptions(Overlay, total=False):
    seed: int | None
    html: FilePath | None
    save: FilePath | None


class BatchOptions(Overlay, ProgressOptions, total=False):
    seed: int | None
    threads: int | None


_playing = with_options(f"""{OVERLAY_HELP}
    seed: Makes chance repeatable. Without one, a seed is chosen, and the result has it.
    html: A file to write the replay to, as a page.
    save: A file to write the replay to, for `replay`.""")

_LINES_AT_ONCE = 256


def _play(builder: _native.Builder, options: PlayOptions, flags: Mapping[str, object] = {}) -> Battle:
    refuse_unknown(options, PlayOptions)
    html, save = _files.destination(options.get("html")), _files.destination(options.get("save"))
    scenario = load(builder, options, flags)
    seed = seed_or(options.get("seed"), scenario.seed())
    battle = Battle._read(scenario.play(seed), _record=Record(scenario))
    if html:
        battle.to_html(html)
    if save:
        battle.save(save)
    return battle


@_playing
def fight(a: ArmyLike, b: ArmyLike, *, mode: Mode | None = None, **options: Unpack[PlayOptions]) -> Battle:
    """Plays two armies, each as army text such as `"2 Lancer + Sword, Healer"` or as an `Army`."""
    return _play(matchup(a, b), options, {"mode": mode})


@_playing
def world(
    *,
    orcs: int | None = None,
    elves: int | None = None,
    trolls: int | None = None,
    size: int | tuple[int, int] | None = None,
    days: int | None = None,
    **options: Unpack[PlayOptions],
) -> Battle:
    """Plays the world game. `size` is the grid's side, or its width and height; `days` is a limit."""
    counts = {"creatures.orc.count": orcs, "creatures.elf.count": elves, "creatures.troll.count": trolls}
    return _play(_native.Builder.game("world"), options, {**counts, "size": size, "days": days})


@_playing
def club(attackers: FilePath | Iterable[str], **options: Unpack[PlayOptions]) -> Battle:
    """Plays the club game on an attacker file, or on a list of its lines such as `"warrior 13 d10 1"`."""
    if isinstance(attackers, str | os.PathLike):
        return _play(_native.Builder.club(attackers), options)
    return _play(source({"game": "club", "attackers": list(attackers)}), options)


@_playing
def run(
    scenario: ScenarioLike | ArmyLike, b: ArmyLike | None = None, **options: Unpack[PlayOptions]
) -> Battle:
    """Plays any scenario: a path, an example's name, a dict, or two armies."""
    return _play(scenario_or_matchup(scenario, b), options)


@with_options(f"""{OVERLAY_HELP}
    seed: For scenarios with none of their own: the first gets this, the second one more, and so on.
    threads, progress, quiet: As in `odds`.""")
def batch(
    scenarios: FilePath | Iterable[Mapping[str, Any] | str], **options: Unpack[BatchOptions]
) -> list[Battle | BadLine]:
    """Plays many scenarios on every core: dicts, lines of JSON, or a file of such lines.

    The results come in order. A bad scenario gives a `BadLine`, and the rest go on. Blank lines are skipped.
    """
    refuse_unknown(options, BatchOptions)
    first_seed, threads = seed_or(options.get("seed")), thread_count(options.get("threads"))
    if isinstance(scenarios, Mapping):
        raise TypeError("`batch` takes a list of scenarios; `run` plays one")
    if isinstance(scenarios, str | os.PathLike):
        name, lines = os.fspath(scenarios), _file_lines(scenarios)
    else:
        name, lines = "batch", [line if isinstance(line, str) else as_json(line) for line in scenarios]
    over = layers(options)
    numbered = ((number, line.rstrip()) for number, line in enumerate(lines, 1) if line.strip())
    results: list[Battle | BadLine] = []
    with Display(options) as display:
        while group := list(islice(numbered, _LINES_AT_ONCE)):
            seeds = [(first_seed + number - 1) % (MOST_SEED + 1) for number, _ in group]
            builders = [_native.Builder.json(line, name, number).under(*over) for number, line in group]
            played = _native.play_all(list(zip(builders, seeds, strict=True)), threads)
            for (number, _), outcome in zip(group, played, strict=True):
                if isinstance(outcome, list):
                    results.append(BadLine._of(number, diagnostics(outcome)))
                    continue
                scenario, told = outcome
                warn(scenario.warnings())
                results.append(Battle._read(told, _record=Record(scenario)))
            display.show(group[-1][0], len(lines))
    return results


def replay(file: FilePath) -> Battle:
    """Reads a saved battle. It is not played again, so it stays the same in any later release."""
    saved = _native.Replay.open(file)
    return Battle._read(saved.told(), _record=Record(saved))


def _file_lines(path: FilePath) -> list[str]:
    try:
        with open(path, "rb") as file:
            data = file.read()
    except OSError as error:
        raise bad_input(f"cannot read `{path}`: {error.strerror}", "check the path") from None
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_wide else "utf-8-sig").split("\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        remedy = "save the file with the encoding UTF-8"
        raise bad_input(f"line {line} of `{path}` is not UTF-8 text", remedy) from None
