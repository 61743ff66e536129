"""Any executor gives the local answer."""

import multiprocessing
import os
import random
import shutil
import threading
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import warmath
from warmath import WarmathError, WarmathWarning, WorkerError


class Shuffler(Executor):
    """Claims any number of workers, which changes how the work is cut, and answers out of order."""

    def __init__(self, workers):
        self.num_workers, self.tasks, self.chance = workers, [], random.Random(1)

    def submit(self, function, *args):
        future = Future()
        future.set_running_or_notify_cancel()
        self.tasks.append(args)
        threading.Timer(self.chance.random() / 200, future.set_result, [function(*args)]).start()
        return future


MIXED = {"a": "Knight", "b": "Warrior", "units": {"Warrior": {"attack": "d12"}}}
QUESTIONS = {
    "runs": lambda **more: warmath.odds("skirmish", runs=5003, **more),
    "precision": lambda **more: warmath.odds("dice-duel", precision=0.004, **more),
    "capped": lambda **more: warmath.odds("dice-duel", precision=0.0001, max_runs=12_345, **more),
    "no chance": lambda **more: warmath.odds("3 Knight", "4 Warrior", **more),
    "timeline": lambda **more: warmath.odds("summoner", runs=703, timeline=True, **more),
    "timeline of a world": lambda **more: warmath.odds("middle-earth", runs=30, timeline=True, **more),
    "sweep": lambda **more: warmath.sweep(
        MIXED,
        vary={"units.Warrior.health": [40, 50], "units.Warrior.attack": [5, "d12", 9]},
        precision=0.01,
        **more,
    ),
    "matrix": lambda **more: warmath.matrix(MIXED, precision=0.02, **more),
}


@pytest.mark.filterwarnings("ignore:.*--max-runs stopped the work")
@pytest.mark.parametrize("workers", [1, 3, 16])
@pytest.mark.parametrize("name", QUESTIONS)
def test_the_answer_is_the_same_however_the_work_is_cut(name, workers):
    executor = Shuffler(workers)
    assert QUESTIONS[name](seed=11, executor=executor) == QUESTIONS[name](seed=11)
    assert executor.tasks
    assert all(type(part) is str for task in executor.tasks for part in task)


def test_exact_odds_warn_that_they_leave_the_executor_idle():
    executor = Shuffler(2)
    with pytest.warns(WarmathWarning, match="`executor` is not used"):
        odds = warmath.odds("dice-duel", exact=True, seed=1, executor=executor)
    assert (odds, executor.tasks) == (warmath.odds("dice-duel", exact=True, seed=1), [])


@pytest.mark.parametrize("example", [name for name in warmath.examples() if name != "as-written"])
def test_every_example_travels(example):
    armies = {} if "a" in (rules := warmath.rules(example)) or "armies" not in rules else rules["armies"]
    options = {"runs": 20, "seed": 1, "set": dict(zip("ab", armies.values(), strict=False))}
    with ThreadPoolExecutor(2) as threads:
        assert warmath.odds(example, executor=threads, **options) == warmath.odds(example, **options)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("start", multiprocessing.get_all_start_methods())
def test_a_process_pool_gives_the_local_answer(start):
    local = QUESTIONS["sweep"](seed=2)
    with ProcessPoolExecutor(2, multiprocessing.get_context(start)) as processes:
        assert QUESTIONS["sweep"](seed=2, executor=processes) == local


@pytest.mark.parametrize("vary", [{"miss": [10, 30]}, {"attackers": ["study/few.txt", "study/many.txt"]}])
def test_workers_need_none_of_the_scenarios_files(vary):
    class Diskless(Shuffler):
        def submit(self, *task):
            shutil.rmtree("study", ignore_errors=True)
            return super().submit(*task)

    files = {
        "club.toml": 'game = "club"\nrules = ["house.toml"]\nattackers = "few.txt"',
        "house.toml": "swap_below = 10\nattackers_per_defender = 1",
        "few.txt": "# {a comment}\r\nwarrior 30 d10 1\r\nelf 40 2d8 2\r\n",
        "many.txt": "wizard 30 2d6 2\n" * 7,
    }
    Path("study").mkdir()
    for name, text in files.items():
        Path("study", name).write_text(text)
    local = warmath.sweep("study/club.toml", vary=vary, runs=500, seed=1)
    assert warmath.sweep("study/club.toml", vary=vary, runs=500, seed=1, executor=Diskless(2)) == local


def test_a_fault_that_a_worker_finds_points_at_the_users_file():
    lines = [
        'a = "Knight(gamble=1)"',
        'b = "Warrior(attack=d900)"',
        "[abilities.gamble]",
        'on = "hit"',
        'to = "self"',
        'do = [{ damage = "9 / (self.health + 500)", target = "source" }]',
    ]
    Path("fault.toml").write_text("\n".join(lines))
    faults = []
    for executor in (None, Shuffler(4)):
        with pytest.raises(WarmathError, match="zero") as caught:
            warmath.odds("fault.toml", runs=100_000, seed=1, executor=executor)
        faults.append(caught.value.diagnostics)
    assert faults[0] == faults[1]
    assert faults[1][0].file == "fault.toml"


def test_a_worker_of_another_version_is_refused():
    pretend = "import warmath; warmath._native.VERSION = '0.0.1'"
    with (
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), exec, (pretend,)) as processes,
        pytest.raises(WorkerError, match=rf"has Warmath 0\.0\.1, and the caller has {warmath.__version__}"),
    ):
        warmath.odds("dice-duel", executor=processes)


def test_a_pool_whose_process_dies_raises():
    with (
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), os._exit, (1,)) as processes,
        pytest.raises(WorkerError) as caught,
    ):
        warmath.odds("dice-duel", executor=processes)
    assert isinstance(caught.value.__cause__, BrokenExecutor)


def test_an_executor_that_is_shut_down_raises():
    with ThreadPoolExecutor(1) as threads, pytest.raises(WorkerError, match=r"shut ?down"):
        stop = lambda *_: threads.shutdown(wait=False, cancel_futures=True)  # noqa: E731
        warmath.odds("dice-duel", runs=10**12, executor=threads, progress=stop)
