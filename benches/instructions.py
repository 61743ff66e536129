#!/usr/bin/env python3
"""Counts the instructions and the processor time of a battle, and prints the table of docs/performance.md.

Give one or more release builds of the command line; each gets a column. It needs valgrind.
Battles in phases are measured on the first alone.
The last rows are of this checkout, which is built for them.
"""

import json
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from compare import runner

SHARED = Path(__file__).resolve().parents[2] / "shared" / "bench"
# Enough that what a command does once, which varies a little, is lost in the difference of two runs.
INSTRUCTIONS_A_RUN = 60e6
INSTRUCTIONS_TIMED = 6e9
# Not `-march=native`: valgrind cannot run AVX-512.
C_FLAGS = ["-O3", *(["-march=x86-64-v3"] if platform.machine() == "x86_64" else [])]

Command = Callable[[int], list[str]]


def settings(*assignments: str) -> list[str]:
    return [f"--set={assignment}" for assignment in assignments]


RESPELT = settings(
    "abilities.crit.do=[{ add = { amount = 'amount' } }]",
    "abilities.dodge.chance=self.value",
    "abilities.range.if=not (self.place > self.range)",
    "abilities.strikes.do=[{ set = { amount = 'self.value*amount' } }]",
    "abilities.aura.do=[{ add = { attack = 'source.aura' }, target = 'allies' }]",
    "abilities.heal_power.do=[{ heal = '1 * value', target = 'self.ahead', times = 1 }]",
    "abilities.thorns.do=[{ damage = 'victim.thorns', target = 'source' }]",
)
SELDOM = settings(
    "abilities.curse={ on = 'death', to = 'self' }",
    "abilities.curse.do={ add = { defense = -1, range = -1 }, target = 'source' }",
    "units.Ogre.curse=1",
)
DICE = settings(
    *(f"units.{unit}.attack=d6+3" for unit in ("Warrior", "Knight", "Vampire", "Lancer", "Warlord"))
)
LED = [
    "Warlord, Wizard + MagicWand, 3 Knight, 2 Lancer, Healer",
    "Warlord, Wizard, 4 Vampire, 3 Lancer, Healer",
]


def line(units: int) -> list[str]:
    """Two lines of so many units, all of whom have an ability."""
    return [f"{units} Knight(attack=d8, {ability})" for ability in ("crit=20", "thorns=1")]


BATTLES = {
    "`auto-battler`": ["auto-battler"],
    "The same, respelt": ["auto-battler", *RESPELT],
    "The same, and an ability that seldom fires": ["auto-battler", *SELDOM],
    "`mechanics`": ["mechanics"],
    "Warlords and Wizards, 8 against 10": [*LED, *DICE],
    "Straight fight, 10 against 10": ["5 (Knight, Vampire)", "5 (Lancer, Knight)", "--mode=straight", *DICE],
}
IN_PHASES = {
    "`auto-battler`, in the mode `open`": ["auto-battler", "--mode=open"],
    **{f"`std/{pack}`": [f"std/{pack}"] for pack in ("risk", "axis-allies", "d20", "pets")},
}
LENGTHS = [8, 31, 32, 33, 1000]


def instructions(command: list[str]) -> int:
    counter = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={os.devnull}"]
    report = subprocess.run([*counter, *command], capture_output=True, text=True, check=True).stderr
    return int(report.split("Collected :")[1].split()[0])


def seconds(command: list[str]) -> float:
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime


def cost(command: Command, parts: int = 1) -> str:
    """That of one repetition, or of one of its parts, without what the command does once."""
    estimate = (instructions(command(40)) - instructions(command(20))) / 20
    count = max(10, int(INSTRUCTIONS_A_RUN / max(estimate, 1_000)))
    each = (instructions(command(2 * count)) - instructions(command(count))) / count
    timed = int(INSTRUCTIONS_TIMED / each)
    microseconds = min(seconds(command(timed)) for _ in range(2)) / timed * 1e6
    return f"{each / parts:,.0f}, {microseconds / parts:.2f} µs"


def odds(program: str, arguments: list[str]) -> Command:
    return lambda runs: [program, "odds", *arguments, f"--runs={runs}", "--seed=1", "--threads=1"]


def boards() -> dict[str, list[str]]:
    """Full boards of `std/battlegrounds`, for which a dedicated simulator's figures are known."""
    cases = [json.loads(line) for line in (SHARED / "boards.jsonl").read_text().splitlines()]
    return {
        f"Battlegrounds, {case['name'].rpartition(', ')[2]}": [
            *case["args"][1:3],
            "--rules=std/battlegrounds",
        ]
        for case in cases
    }


def main(programs: list[str]) -> None:
    def row(work: str, cells: list[str]) -> None:
        print(f"| {work} | {' | '.join(cells)} |", flush=True)

    def alone(work: str, command: Command) -> None:
        row(work, [cost(command), *[""] * (len(programs) - 1)])

    row("Work", programs)
    row("---", ["---"] * len(programs))
    battles = dict(BATTLES)
    if SHARED.is_dir():
        battles = {"`own-abilities.toml`": [str(SHARED / "own-abilities.toml")], **battles}
        with tempfile.TemporaryDirectory() as folder:
            by_hand = str(Path(folder, "auto-battler"))
            subprocess.run(["cc", *C_FLAGS, SHARED / "auto-battler.c", "-o", by_hand], check=True)
            alone("`auto-battler.c`, by hand", lambda runs: [by_hand, str(runs)])
    for work, arguments in battles.items():
        row(work, [cost(odds(program, arguments)) for program in programs])
    for work, arguments in {**(boards() if SHARED.is_dir() else {}), **IN_PHASES}.items():
        alone(work, odds(programs[0], arguments))
    for units in LENGTHS:
        cells = [cost(odds(program, line(units)), 2 * units) for program in programs]
        row(f"For each unit, in lines of {units:,}", cells)
    alone("A new line-up of `auto-battler`", lambda count: [*runner("warmath"), f"line-ups={count},0"])
    alone("The same, with its first 12 battles", lambda count: [*runner("warmath"), f"line-ups={count},12"])


if __name__ == "__main__":
    main(sys.argv[1:] or runner("cli"))
