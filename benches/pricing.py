#!/usr/bin/env python3
"""pricing.py PROGRAM prints "Tiers and prices" of docs/performance.md. It needs numpy and ../shared."""

import json
import resource
import subprocess
import sys
from pathlib import Path
from typing import Any

ROSTERS = Path(__file__).resolve().parents[2] / "shared" / "bench" / "pricing"
SEEDS = range(1, 4)
COVERAGE_SEEDS = range(1, 26)
PLAIN_WORTHS = {
    "Page": 3,
    "Scout": 4,
    "Spear": 5,
    "Guard": 6,
    "Raider": 6,
    "Axeman": 7,
    "Veteran": 8,
    "Champion": 9,
}


def processor_time() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def printed(*command: object) -> str:
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stdout


def ask(command: str, roster: object, budget: int, units: int, seed: int, *flags: str) -> tuple[Any, float]:
    """The answer, and the seconds that it took."""
    start = processor_time()
    terms = [f"--budget={budget}", f"--max-units={units}", f"--seed={seed}", "--threads=1", "--json"]
    return json.loads(printed(sys.argv[1], command, roster, *terms, *flags)), processor_time() - start


def span(figures: list[float], decimals: int) -> str:
    return " to ".join(dict.fromkeys(f"{figure:.{decimals}f}" for figure in (min(figures), max(figures))))


def print_price(roster: str | Path, budget: int, units: int, seeds: range, *flags: str) -> None:
    answers, times = zip(*(ask("price", roster, budget, units, seed, *flags) for seed in seeds), strict=True)
    after = [answer["after"] for answer in answers]
    judged = ""
    if isinstance(roster, Path):
        lists = [[f"{unit}={cost}" for unit, cost in answer["costs"].items()] for answer in answers]
        judge = [sys.executable, ROSTERS / "judge.py", sys.argv[1], roster, budget, units]
        verdicts = [json.loads(printed(*judge, *costs)) for costs in lists]
        health, share = ([verdict[key] for verdict in verdicts] for key in ("health", "top_share"))
        judged = f"{span(health, 3)}, top share {span(share, 2)}"
    sound = f"{span([one['sound'] for one in after], 0)} of {len(answers[0]['units'])}"
    own = span([one["health"] for one in after], 3)
    name = roster.name if isinstance(roster, Path) else roster
    print(
        f"| `{name}`, {budget} for {units} | {span(list(times), 1)} s | {sound} | {own} | {judged} |",
        flush=True,
    )


def print_tiers(pets_costs: list[str]) -> None:
    answers = [ask("tiers", ROSTERS / "plain-roster.toml", 18, 3, seed) for seed in COVERAGE_SEEDS]
    worths = [
        (unit["worth"], PLAIN_WORTHS[unit["unit"]]) for answer, _ in answers for unit in answer["units"]
    ]
    error = max(abs(worth["value"] - true) for worth, true in worths)
    covered = sum(worth["low"] <= true <= worth["high"] for worth, true in worths)
    times = span([time for _, time in answers], 1)
    print(f"tiers, plain: {times} s, largest error {error:.3f}, {covered} of {len(worths)} intervals cover")
    print(f"tiers, std/pets: {ask('tiers', 'std/pets', 50, 5, 1, *pets_costs)[1]:.1f} s", flush=True)


def main() -> None:
    pets = ask("tiers", "std/pets", 50, 5, 1, "--runs=100")[0]["units"]
    pets_costs = [f"--set=units.{pet['unit']}.cost=10" for pet in pets]
    print_tiers(pets_costs)
    print_price(ROSTERS / "plain-roster.toml", 18, 3, SEEDS)
    print_price(ROSTERS / "roster.toml", 30, 3, SEEDS)
    print_price("auto-battler", 16, 4, SEEDS)
    print_price("std/pets", 50, 5, SEEDS[:1], *pets_costs)


main()
