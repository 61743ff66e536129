"""A real Dask scheduler and two worker processes, on loopback."""

import subprocess
import sys
from contextlib import ExitStack

import pytest
from distributed import Client

import warmath

PATIENCE = 120


@pytest.fixture
def cluster(folder):
    """A client, and the workers' processes by name."""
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

        start("scheduler", "--port", "0")
        workers = {
            name: start("worker", "--name", name, "--nthreads", "1", "--no-nanny") for name in ("ash", "elm")
        }
        client = cleanup.enter_context(Client(scheduler_file=str(address), timeout=PATIENCE))
        client.wait_for_workers(2, timeout=PATIENCE)
        yield client, workers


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
    runs, lost_at = 400_000, []

    def kill_one(done, _):
        if done > runs / 20 and not lost_at and tasks_played(client)["elm"]:
            workers["elm"].kill()
            lost_at.append(done)

    shared = warmath.odds("skirmish", runs=runs, seed=5, executor=client, progress=kill_one)
    assert lost_at[0] < runs
    assert list(tasks_played(client)) == ["ash"]
    assert shared == warmath.odds("skirmish", runs=runs, seed=5)


def test_a_worker_of_another_version_is_refused_by_name(cluster):
    def pretend(dask_worker):
        import warmath

        if dask_worker.name == "elm":
            warmath._native.VERSION = "0.0.1"

    client, _ = cluster
    client.run(pretend)
    with pytest.raises(warmath.WorkerError, match=r"`elm` on .* has Warmath 0\.0\.1"):
        warmath.odds("skirmish", runs=10**9, executor=client)
