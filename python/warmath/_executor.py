"""Carries a job's tasks to an executor, and its replies back. The executor places and retries them."""

from __future__ import annotations

import asyncio
import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import partial
from types import FrameType
from typing import Any

from . import _native, _worker
from ._dask import DaskClient, advice, cluster_of
from ._errors import WarmathError, WorkerError

ExecutorLike = Executor | DaskClient

_RECOUNT = 5.0
"""Seconds between looks at a Dask cluster, which may grow or go away while it works."""


@contextmanager
def _as_worker_error() -> Iterator[None]:
    """Each executor has exceptions of its own, and the caller should need to know only one."""
    try:
        yield
    except (WarmathError, WorkerError):
        raise
    except (CancelledError, asyncio.CancelledError) as cause:  # Older versions of Dask raise the second.
        raise WorkerError("the executor cancelled a task; it may have been shut down") from cause
    except Exception as cause:
        raise WorkerError(f"the executor failed: {type(cause).__name__}: {cause}{advice(cause)}") from cause


@contextmanager
def _ctrl_c_afterwards() -> Iterator[None]:
    """Holds a Ctrl-C back until the block is done. Only the main thread ever gets one."""
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[FrameType | None] = []
    signal.signal(signal.SIGINT, lambda _, frame: held.append(frame))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if held:
            handler(signal.SIGINT, held[0])


class Courier:
    def __init__(self, executor: ExecutorLike) -> None:
        if isinstance(executor, type) or not hasattr(executor, "submit"):
            kinds = "a `dask.distributed.Client` or a `concurrent.futures.Executor`"
            raise TypeError(f"`executor` takes {kinds}, not {type(executor).__name__}")
        self._cluster = cluster_of(executor)
        self._executor: Any = self._cluster or executor
        self._spec = ""
        self._out: set[Future[str]] = set()
        self._failure: BaseException | None = None
        self._counted = time.monotonic()

    def width(self) -> int:
        """How many tasks can be played at once. It affects only the speed."""
        self._counted = time.monotonic()
        if self._cluster:
            with _as_worker_error():
                return self._cluster.width()
        # `Executor` has no way to ask. These are the standard library's name for it, and mpi4py's.
        known = (getattr(self._executor, name, None) for name in ("_max_workers", "num_workers"))
        return next((count for count in known if isinstance(count, int)), max(os.cpu_count() or 1, 32))

    def post(self, job: _native.Job, kind: str, text: str) -> None:
        if kind == "spec":
            self._spec = text
            return

        def deliver(future: Future[str]) -> None:
            self._out.discard(future)
            try:
                job.deliver(future.result())
            except BaseException as failure:  # It is raised again on the caller's thread.
                self._failure = self._failure or failure

        # A subclass may run its tasks elsewhere, as `InterpreterPoolExecutor` does.
        is_here = type(self._executor) is ThreadPoolExecutor
        play = partial(_worker.play_here, job) if is_here else _worker.play
        # A task that is sent but not noted could not be recalled. Other executors may block in `submit`.
        with _ctrl_c_afterwards() if self._cluster else nullcontext(), _as_worker_error():
            future = self._executor.submit(play, _native.VERSION, self._spec, text)
            self._out.add(future)
        future.add_done_callback(deliver)

    def tend(self, job: _native.Job) -> None:
        """Raises what a task has raised, and follows the size of a cluster."""
        if self._failure:
            with _as_worker_error():
                raise self._failure
        if self._cluster and time.monotonic() > self._counted + _RECOUNT:
            job.resize(self.width())

    def recall(self) -> None:
        """Cancels the tasks that have not begun."""
        # A broken pool fails them itself, and before Python 3.12 it crashes on one that is cancelled.
        if not isinstance(self._failure, BrokenExecutor):
            for future in self._out.copy():
                future.cancel()
