#!/usr/bin/env python3
"""Times a long `odds` call in Python against the command line, and two Dask workers against one.

Run it with a Python that has a release build of `warmath[dask]`, on an idle machine with two cores or more.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable
from typing import Any

from distributed import Client, LocalCluster

import warmath

SCENARIO = "skirmish"
SEED = 1

Answer = dict[str, Any]
Ask = Callable[[], Answer]


def timed(ask: Ask) -> tuple[float, Answer]:
    began = time.perf_counter()
    answer = ask()
    return time.perf_counter() - began, answer


def race(ways: list[Ask], repeats: int) -> list[float]:
    """Each way's best time. They take turns, so that a busy spell hurts them alike."""
    rounds = [[timed(ask) for ask in ways] for _ in range(repeats)]
    answers = [answer for laps in rounds for _, answer in laps]
    if any(answer != answers[0] for answer in answers):
        raise SystemExit("The answers differ.")
    return [min(seconds for seconds, _ in laps) for laps in zip(*rounds, strict=True)]


def in_python(runs: int, executor: Client | None = None) -> Answer:
    return warmath.odds(SCENARIO, runs=runs, seed=SEED, quiet=True, executor=executor).to_dict()


def on_command_line(program: str, runs: int) -> Answer:
    command = [program, "odds", SCENARIO, "--runs", str(runs), "--seed", str(SEED), "--json", "--quiet"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def runs_that_take(seconds: float) -> int:
    runs = 1000
    while (taken := timed(lambda: in_python(runs))[0]) < 0.3:  # noqa: B023
        runs *= 3
    return int(float(f"{runs * seconds / taken:.2g}"))


def cluster(workers: int) -> LocalCluster:
    return LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of a release build of `warmath`")
    parser.add_argument(
        "--seconds", type=float, default=5, help="how long one call on every core should take"
    )
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()

    runs = runs_that_take(args.seconds)
    print(f"{runs:,} battles of `{SCENARIO}`, best of {args.repeats}")
    command, python = race(
        [lambda: on_command_line(args.program, runs), lambda: in_python(runs)], args.repeats
    )
    print(f"command line {command:.2f} s, Python {python:.2f} s: {python / command - 1:+.1%}")

    with cluster(1) as small, cluster(2) as large, Client(small) as one, Client(large) as two:
        # The first tasks pay for each worker's imports.
        race([lambda: in_python(runs // 50, one), lambda: in_python(runs // 50, two)], 1)
        alone, paired = race([lambda: in_python(runs, one), lambda: in_python(runs, two)], args.repeats)
    print(f"one Dask worker {alone:.2f} s, two {paired:.2f} s: {alone / paired:.2f} times as fast")


if __name__ == "__main__":
    main()
