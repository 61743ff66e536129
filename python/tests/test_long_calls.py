"""Long calls show progress, leave the interpreter free, and stop on Ctrl-C."""

import io
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import warmath

ENDLESS = 10**12


class Enough(Exception):
    pass


def test_progress_is_reported_up_to_the_total():
    seen = []
    warmath.odds("dice-duel", runs=50_000, progress=lambda *step: seen.append(step))
    assert seen[-1] == (50_000, 50_000)


def test_a_terminal_gets_a_bar_which_is_cleared(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def write(self, text):
            super().write(text)
            if "%" in text and self.getvalue().count("%") == 2:
                raise Enough

    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with pytest.raises(Enough):
        warmath.odds("dice-duel", runs=ENDLESS)
    assert "s left" in terminal.getvalue()
    assert terminal.getvalue().endswith(" \r")


def test_other_threads_run_meanwhile():
    began, answered = threading.Event(), threading.Event()

    def look(*_):
        began.set()
        if answered.is_set():
            raise Enough

    other = threading.Thread(target=lambda: began.wait() and warmath.odds("dice-duel") and answered.set())
    other.start()
    with pytest.raises(Enough):
        warmath.odds("dice-duel", runs=ENDLESS, progress=look)
    other.join()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT for one process")
@pytest.mark.parametrize(
    "call",
    [
        f"odds('dice-duel', runs={ENDLESS})",
        f"sweep('dice-duel', vary='rounds=5..9', runs={ENDLESS})",
        f"matrix('dice-duel', runs={ENDLESS}, executor=ThreadPoolExecutor(2))",
        "fight('9 Knight(health=1000000000, attack=d2)', '9 Knight(health=1000000000, attack=d2)')",
    ],
)
def test_ctrl_c_stops_a_call_and_the_next_one_works(call):
    script = f"""
import signal, threading, warmath
from concurrent.futures import ThreadPoolExecutor
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.5, print, ["working"], {{"flush": True}}).start()
    warmath.{call}
except KeyboardInterrupt:
    print(warmath.fight("2 Knight", "Knight").winner)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "working\n"
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0] == "a\n"
        finally:
            process.kill()


LONG = "Knight(health=1000000000, attack=d2)"


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
@pytest.mark.parametrize(
    "call",
    [
        "odds(army, army, runs=2)",
        "odds(army, army, runs=2, executor=pool)",
        "Army(army).fight(army)",
        "_worker.play(*first_task(army))",
    ],
)
def test_ctrl_c_leaves_no_thread_in_a_long_battle(call):
    script = f"""
import os, signal, threading, time, warmath
from concurrent.futures import ThreadPoolExecutor

def first_task(army):
    class Thief:
        def submit(self, function, *args):
            raise LookupError(args)
    try:
        warmath.odds(army, army, executor=Thief())
    except warmath.WorkerError as error:
        return error.__cause__.args[0]

signal.signal(signal.SIGINT, signal.default_int_handler)
army = "1000 {LONG}"
with ThreadPoolExecutor(1) as pool:
    try:
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        warmath.{call}
    except KeyboardInterrupt:
        print("stopped")
while len(os.listdir("/proc/self/task")) > 1:
    time.sleep(0.05)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("stopped\n", "")


@pytest.mark.parametrize("vary", [None, "units.Guard.health=14..16"])
def test_progress_waits_for_the_total(vary):
    seen = []
    with ThreadPoolExecutor(1) as pool:
        ask = partial(warmath.sweep, vary=vary) if vary else warmath.odds
        ask("dice-duel", runs=2000, executor=pool, progress=lambda _, total: seen.append(total))
    assert set(seen) == {6000 if vary else 2000}
