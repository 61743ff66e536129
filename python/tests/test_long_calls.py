"""Long calls show progress, leave the interpreter free, and stop on Ctrl-C."""

import io
import signal
import subprocess
import sys
import threading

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
