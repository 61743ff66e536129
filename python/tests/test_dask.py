"""What the package assumes of Dask, tried on a real scheduler and two worker processes on loopback."""

import _thread
import gc
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import ExitStack

import pytest
from distributed import Client, Event, KilledWorker, LocalCluster

import warmath

PATIENCE = 120


@pytest.fixture
def cluster(folder):
    """A client, and the processes by name."""
    address = folder / "scheduler.json"
    with ExitStack() as cleanup:

        def start(*args):
            local = ["--scheduler-file", address, "--host", "127.0.0.1", "--no-dashboard"]
            web = ["--dashboard-address", "127.0.0.1:0"]
            process = cleanup.enter_context(
                subprocess.Popen([sys.executable, "-m", "dask", *args, *local, *web])
            )
            cleanup.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        workers = {
            name: start("worker", "--name", name, "--nthreads", "1", "--no-nanny") for name in ("ash", "elm")
        }
        client = cleanup.enter_context(Client(scheduler_file=str(address), timeout=PATIENCE))
        client.wait_for_workers(2, timeout=PATIENCE)
        yield client, workers | {"scheduler": scheduler}


def tasks_played(client):
    counts = client.run(lambda dask_worker: (dask_worker.name, dask_worker.state.executed_count))
    return dict(counts.values())


def test_a_cluster_gives_the_local_answers(cluster):
    client, _ = cluster
    for ask in (
        lambda **more: warmath.odds("dice-duel", precision=0.004, seed=1, **more),
        lambda **more: warmath.sweep("dice-duel", vary={"units.Guard.health": "13..18"}, seed=1, **more),
        lambda **more: warmath.matrix("dice-duel", precision=0.02, seed=1, **more),
    ):
        assert ask(executor=client) == ask(executor=client.get_executor()) == ask()
    assert min(tasks_played(client).values()) > 0


def test_the_answer_survives_the_loss_of_a_worker(cluster):
    client, workers = cluster
    runs, lost_at = 40_000, []

    def kill_one(done, _):
        if done > runs / 20 and not lost_at and tasks_played(client)["elm"]:
            workers["elm"].kill()
            lost_at.append(done)

    shared = warmath.odds("skirmish", runs=runs, seed=5, executor=client, progress=kill_one)
    assert lost_at[0] < runs
    assert list(tasks_played(client)) == ["ash"]
    assert shared == warmath.odds("skirmish", runs=runs, seed=5)


def on_worker(client, name, act):
    client.run(lambda dask_worker: act(dask_worker) if dask_worker.name == name else None)


def pretend_another_version(client, name):
    on_worker(client, name, lambda _: setattr(warmath._native, "VERSION", "0.0.1"))


def test_a_worker_of_another_version_is_refused_by_name(cluster):
    client, _ = cluster
    pretend_another_version(client, "elm")
    with pytest.raises(warmath.WorkerError, match=r"`elm` on .* has Warmath 0\.0\.1"):
        warmath.odds("skirmish", runs=10**9, executor=client)


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def in_background(executor, **options):
    """Odds as a future, so that a call which hangs fails its test and not the whole run."""
    future = Future()

    def ask():
        try:
            future.set_result(warmath.odds("dice-duel", seed=1, executor=executor, **options))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()
    return future


def one_battle_that_elm_takes_to_its_grave(client):
    """Elm plays the only task, and dies when it is asked for the result."""
    on_worker(client, "elm", lambda worker: worker.handlers.update(get_data=lambda **_: os._exit(1)))
    elm_first = client.get_executor(workers=["elm"], allow_other_workers=True)
    return in_background(elm_first, runs=1).result(PATIENCE)


def test_a_task_that_is_played_twice_counts_once(cluster):
    client, _ = cluster
    assert one_battle_that_elm_takes_to_its_grave(client) == warmath.odds("dice-duel", runs=1, seed=1)
    assert tasks_played(client) == {"ash": 1}


def test_a_task_that_fails_only_when_played_again_raises(cluster):
    client, _ = cluster
    pretend_another_version(client, "ash")
    with pytest.raises(warmath.WorkerError, match="`ash`"):
        one_battle_that_elm_takes_to_its_grave(client)


def test_a_worker_without_warmath_raises_and_lives(cluster):
    client, _ = cluster
    client.run(lambda: sys.modules.update({"warmath": None, "warmath._worker": None}))
    with pytest.raises(warmath.WorkerError, match="warmath"):
        in_background(client).result(PATIENCE)
    assert len(tasks_played(client)) == 2


def test_a_task_that_outlives_dasks_allowance_of_workers_raises():
    places = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    strict = {"allowed_failures": 0, "dashboard": False}
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, scheduler_kwargs=strict, **places) as local,
        Client(local) as client,
    ):
        client.run(lambda: setattr(warmath._worker, "_compiled", lambda _: os._exit(1)))
        with pytest.raises(warmath.WorkerError, match="allowed-failures") as caught:
            in_background(client).result(PATIENCE)
    assert isinstance(caught.value.__cause__, KilledWorker)


def test_ctrl_c_clears_a_calls_tasks_and_spares_an_equal_call(cluster, request):
    client, _ = cluster
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, handler))
    gc.disable()  # Clearing them must not wait for a collection.
    request.addfinalizer(gc.enable)
    release = Event()
    busy = [client.submit(Event.wait, release, workers=[name], pure=False) for name in ("ash", "elm")]
    eventually(lambda: all(client.run(lambda dask_worker: dask_worker.state.executing_count).values()))

    def waiting():
        return client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)) - len(busy)

    def interrupt():
        try:
            eventually(lambda: waiting() == 2)
        finally:
            _thread.interrupt_main()

    other = in_background(client.get_executor(), runs=1)
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        warmath.odds("dice-duel", runs=1, seed=1, executor=client.get_executor())
    eventually(lambda: waiting() <= 1)
    release.set()
    assert other.result(PATIENCE) == warmath.odds("dice-duel", runs=1, seed=1)


@pytest.mark.parametrize("loss", ["client", "scheduler"])
def test_losing_the_cluster_raises(cluster, loss):
    client, processes = cluster
    under_way = threading.Event()
    call = in_background(client, runs=10**12, progress=lambda *_: under_way.set())
    assert under_way.wait(PATIENCE)
    (client.close if loss == "client" else processes["scheduler"].kill)()
    assert isinstance(call.exception(PATIENCE), warmath.WorkerError)


def test_ctrl_c_just_after_a_task_is_sent_still_recalls_it(cluster, request, monkeypatch):
    client, _ = cluster
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, handler))
    sent = []

    def submit_and_interrupt(*_):
        sent.append(Future())
        signal.raise_signal(signal.SIGINT)
        return sent[-1]

    monkeypatch.setattr(warmath._dask.Cluster, "submit", submit_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        warmath.odds("dice-duel", runs=1, seed=1, executor=client)
    assert [future.cancelled() for future in sent] == [True]
