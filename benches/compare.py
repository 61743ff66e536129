#!/usr/bin/env python3
"""Measures Warmath beside hand-written code and its peers, and prints the tables of docs/performance.md.

It builds what it needs under target/, and takes a few minutes. Words on the command line choose rows.
"""

import functools
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / "target" / "peers-venv"
LARGE = ROOT.parent / "shared" / "wanted" / "large.jsonl"
REPEATS = 3
PEER_SECONDS = 30

# What is measured, Warmath's case, the other side's name, and its runner and case.
RATIOS = [
    ("`odds`, column battle with dice", "column", "hand-written loop", "warmath", "by-hand"),
    ("The same, with renamed abilities", "renamed", "built-in abilities", "warmath", "column"),
    ("Auto-battler, 7 against 7", "auto-battler", "hand-written loop", "warmath", "by-hand"),
    ("No chance, 20 against 21", "no-chance", "blow by blow", "warmath", "no-chance-plain"),
    ("World, 100,000 on 1581²", "world-100k", "MAgent2", "python", "magent2"),
    ("World, 1,000 on 158²", "world-1k", "krABMaga", "rust", "krabmaga"),
    ("Club, 10,000 attackers", "club", "hand-written club", "warmath", "club-by-hand"),
    ("Dice, `100d100`", "100d100", "xdy", "rust", "100D100"),
    ("Dice, `100d100`", "100d100", "icepool", "python", "100d100"),
    ("Dice, `100d20kh50`", "100d20kh50", "xdy", "rust", "100D20 drop lowest 50"),
    ("Dice, `100d20kh50`", "100d20kh50", "icepool", "python", "100d20kh50"),
    ("Exact duel, 13 d10 against 15 d10", "exact-13", "icepool", "python", "exact-13"),
    ("Exact duel, 100 d10 against 100 d10", "exact-100", "icepool", "python", "exact-100"),
    ("Exact duel, 200 2d6+3 against 200 3d6", "exact-200", "icepool", "python", "exact-200"),
    ("`odds`, two threads", "column-2", "one thread", "warmath", "column"),
    ("World, 1,000,000 on 5000², two threads", "world-1m-2", "one thread", "warmath", "world-1m"),
]

FIELDS = {
    "10 Warriors a side, on open ground": "field-10",
    "500 Warriors a side, on 100 by 60": "field-500",
    "`bridge`": "bridge",
    "`siege`": "siege",
}


def mirrored(army: str, mode: str) -> list[str]:
    return ["odds", army, army, f"--mode={mode}", "--exact"]


# Beside the cases of large.jsonl.
EXACT = {
    "`volley`, 10 against 10 of health 1": mirrored("10 Knight(health=1, attack=d2-1)", "volley"),
    "`volley`, 5 against 5 of health 3": mirrored("5 Knight(health=3, attack=d3-1)", "volley"),
    "`open`, 5 against 5 of health 2": mirrored("5 Knight(health=2, attack=d3-1)", "open"),
    "`open`, 5 against 5 of health 3": mirrored("5 Knight(health=3, attack=d3-1)", "open"),
    "d20: 4 against 2": ["odds", "std/d20", "--exact"],
    "A duel of ten d6 a turn, at health 100": mirrored("Knight(health=100, attack=d6, strikes=10)", "duel"),
}


def built(*arguments: str) -> str:
    """Builds with cargo, and returns the executable."""
    command = ["cargo", *arguments, "--message-format=json-render-diagnostics"]
    lines = subprocess.run(
        command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True
    ).stdout.splitlines()
    return str([path for line in lines if (path := json.loads(line).get("executable"))][-1])


@functools.cache
def runner(name: str) -> list[str]:
    if name == "warmath":
        return [built("bench", "-p", "warmath", "--bench", "speed", "--no-run")]
    if name == "rust":
        return [built("build", "--release", "--manifest-path", "benches/peers/Cargo.toml")]
    if name == "cli":
        return [built("build", "--release", "-p", "warmath-cli")]
    subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    subprocess.run([VENV / "bin" / "pip", "install", "-q", "magent2==0.3.4", "icepool==2.1.3"], check=True)
    return [str(VENV / "bin" / "python"), str(ROOT / "benches" / "python_peers.py")]


@functools.cache
def rate(name: str, case: str) -> float | None:
    """The best of a few runs; None for a peer that gives no answer in time."""
    command, best, spent = [*runner(name), case], 0.0, 0.0
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}
    for _ in range(REPEATS):
        began = time.perf_counter()
        try:
            limit = None if name == "warmath" else PEER_SECONDS
            printed = subprocess.check_output(command, text=True, env=environment, timeout=limit)
        except subprocess.TimeoutExpired:
            return None
        best, spent = max(best, float(printed.split()[-1])), spent + time.perf_counter() - began
        if spent > 5:
            break
    return best


def shown(per_second: float) -> str:
    return f"{per_second / 1e6:.3g} M/s" if per_second > 1e4 else f"{1000 / per_second:,.1f} ms"


def print_ratios(words: list[str]) -> None:
    print("| Work | Warmath | Against | Theirs | Ratio |\n|---|---|---|---|---|")
    for work, case, other, other_runner, other_case in RATIOS:
        if all(word.lower() in work.lower() for word in words):
            ours, theirs = rate("warmath", case) or 0.0, rate(other_runner, other_case)
            figures = (
                f"{shown(theirs)} | {ours / theirs:,.{2 if ours < 100 * theirs else 0}f}×" if theirs else ""
            )
            print(
                f"| {work} | {shown(ours)} | {other} | {figures or f'over {PEER_SECONDS} s | '} |", flush=True
            )


def print_fields() -> None:
    print("\n| On a map | Battles a second |\n|---|---|")
    for work, case in FIELDS.items():
        battles = rate("warmath", case) or 0.0
        print(f"| {work} | {battles:,.{1 if battles < 100 else 0}f} |", flush=True)


def cost(*arguments: str, on_processor: bool = False) -> str:
    """The time and peak memory of one command."""
    command = [*runner("cli"), *arguments, "--seed=1"]
    began = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0, command
    seconds = usage.ru_utime + usage.ru_stime if on_processor else time.perf_counter() - began
    return f"{seconds:.2f} s, {usage.ru_maxrss / 1024:.0f} MB"


def scaled_commands(size: int, folder: Path) -> dict[str, list[str]]:
    attackers, batch = folder / "attackers.txt", folder / "batch.jsonl"
    lines = ["warrior 13 d10 1\n", "wizard\n", "archer\n", "elf 11 2d6 2\n", "dragonborn\n"]
    with attackers.open("w") as file:
        file.writelines(random.choice(lines) for _ in range(size))
    batch.write_text('{"a": "3 Knight", "b": "4 Warrior"}\n' * (size // 100))
    led = f"Warlord, {size // 3} (Lancer, Healer, Knight)"

    def world(creatures: int) -> list[str]:
        side = round((25 * creatures) ** 0.5)
        return [
            "world",
            f"--orcs={creatures // 2}",
            f"--elves={creatures // 2}",
            f"--size={side}",
            "--days=30",
        ]

    return {
        "1,000,000 units a side, with Warlords": ["fight", led, led],
        "1,000,000 units a side, half of them Healers": [
            "fight",
            *(f"{size // 2} ({unit}, Healer)" for unit in ("Warrior", "Lancer")),
        ],
        "1,000,000 units a side, straight": ["fight", f"{size} Knight", f"{size} Vampire", "--mode=straight"],
        "1,000,000 club attackers, `--quiet`": ["club", str(attackers), "--quiet"],
        "30 days of 100,000 creatures": world(size // 10),
        "30 days of 1,000,000 creatures": world(size),
        "`odds` of 10,000,000 duels": ["odds", "dice-duel", f"--runs={size * 10}"],
        "`batch` of 10,000 lines": ["batch", str(batch)],
    }


def print_scale() -> None:
    costs: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for size in (1_000_000, 100_000):
            for work, command in scaled_commands(size, Path(folder)).items():
                costs.setdefault(work, []).append(cost(*command))
        rules = Path(folder, "rules.toml")
        rules.write_text('pool = ["Warrior", "Knight", "Defender", "Vampire", "Lancer", "Healer"]\n')
        costs["`meta` over 55,986 armies"] = [cost("meta", str(rules), "--budget=100", "--max-units=6"), ""]
    print("\n| Command | Full size | A tenth |\n|---|---|---|")
    for work, (full, tenth) in costs.items():
        print(f"| {work} | {full} | {tenth} |")


def print_exact() -> None:
    cases = [json.loads(line) for line in LARGE.read_text().splitlines()] if LARGE.is_file() else []
    print("\n| Exact odds | Processor time and memory |\n|---|---|")
    for work, arguments in {**{case["name"]: case["args"] for case in cases}, **EXACT}.items():
        print(f"| {work} | {cost(*arguments, '--threads=1', on_processor=True)} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:] not in (["map"], ["scale"], ["table-size"]):
        print_ratios(sys.argv[1:])
    if sys.argv[1:] in ([], ["map"]):
        print_fields()
    if sys.argv[1:] in ([], ["scale"]):
        print_scale()
    if sys.argv[1:] in ([], ["table-size"]):
        print_exact()
