"""Carries an inquiry's tasks to an executor, and its replies back. Placing and retrying them is its job."""

from __future__ import annotations

import os
import sys
import time
from concurrent.futures import Executor, Future
from typing import Any, Protocol

from . import _native, _worker
from ._errors import WorkerError

_RECOUNT = 5.0
"""Seconds between looks at the size of a Dask cluster, which may grow while it works."""


class DaskClient(Protocol):
    """A `dask.distributed.Client`."""

    def get_executor(self, **kwargs: Any) -> Any: ...

    def nthreads(self) -> Any: ...


class Courier:
    def __init__(self, executor: Executor | DaskClient) -> None:
        dask = sys.modules.get("distributed")
        self._client: Any = executor if dask and isinstance(executor, dask.Client) else None
        self._executor: Any = self._client.get_executor(pure=False) if self._client else executor
        if isinstance(executor, type) or not hasattr(self._executor, "submit"):
            kinds = "a `dask.distributed.Client` or a `concurrent.futures.Executor`"
            raise TypeError(f"`executor` takes {kinds}, not {type(executor).__name__}")
        self._study = ""
        self._out: set[Future[str]] = set()
        self._failure: BaseException | None = None
        self._counted = time.monotonic()

    def width(self) -> int:
        """How many tasks can be played at once. It affects only the speed."""
        self._counted = time.monotonic()
        # The second is the client behind `Client.get_executor()`.
        if client := self._client or getattr(self._executor, "_client", None):
            return int(sum(client.nthreads().values())) if hasattr(client, "nthreads") else 1
        # `Executor` has no way to ask. These are the standard library's name for it, and mpi4py's.
        known = (getattr(self._executor, name, None) for name in ("_max_workers", "num_workers"))
        return next((count for count in known if isinstance(count, int)), max(os.cpu_count() or 1, 32))

    def post(self, inquiry: _native.Inquiry, kind: str, text: str) -> None:
        if kind == "study":
            self._study = text
            return

        def deliver(future: Future[str]) -> None:
            self._out.discard(future)
            try:
                if future.cancelled():
                    raise WorkerError("the executor cancelled a task; it may have been shut down")
                inquiry.deliver(future.result())
            except BaseException as failure:  # It is raised again on the caller's thread.
                self._failure = self._failure or failure

        future = self._executor.submit(_worker.play, _native.VERSION, self._study, text)
        self._out.add(future)
        future.add_done_callback(deliver)

    def tend(self, inquiry: _native.Inquiry) -> None:
        """Raises what a task has raised, and follows the size of a cluster."""
        if self._failure:
            raise self._failure
        if self._client and time.monotonic() > self._counted + _RECOUNT:
            inquiry.resize(self.width())

    def recall(self) -> None:
        """Cancels the tasks that have not begun."""
        for future in self._out.copy():
            future.cancel()
