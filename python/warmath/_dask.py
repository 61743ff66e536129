"""Dask, as a `concurrent.futures` executor.

Dask has one of its own, `Client.get_executor()`, which is not safe when a worker dies between finishing a
task and handing over its result: its future then fails with a stray error, or is never resolved.
"""

import asyncio
import sys
import uuid
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any, Protocol


class DaskClient(Protocol):
    """A `dask.distributed.Client`."""

    def submit(self, func: Any, *args: Any, **kwargs: Any) -> Any: ...

    def nthreads(self) -> Any: ...


class Cluster:
    """`placement` is what the user gave to `get_executor`, such as `workers` or `resources`."""

    def __init__(self, client: Any, placement: Mapping[str, object]) -> None:
        if client.asynchronous:
            raise TypeError("`executor` takes a `Client` that is not asynchronous, since the call blocks")
        self._client, self._placement = client, placement

    def width(self) -> int:
        return int(sum(self._client.nthreads().values()))

    def submit(self, function: Callable[..., str], *args: str) -> "Future[str]":
        """Dask forgets the task once the future is done or cancelled."""
        # A Dask worker dies of a task that it cannot unpickle, as it would without Warmath. So the function
        # goes by name, and the task imports it. Bytecode would need the same version of Python there.
        call = f"__import__('importlib').import_module({function.__module__!r}).{function.__name__}(*args)"
        # By default equal tasks share a key, and cancelling one call would cancel another's.
        key = f"warmath-{uuid.uuid4().hex}"
        task = self._client.submit(eval, call, {"args": list(args)}, key=key, **self._placement)

        async def reply() -> str:
            text: str = await task
            return text

        future = asyncio.run_coroutine_threadsafe(reply(), self._client.loop.asyncio_loop)
        # A cancelled coroutine's traceback holds the task until the next garbage collection, if one comes.
        future.add_done_callback(lambda _: task.release())
        return future


def cluster_of(executor: object) -> Cluster | None:
    """Dask is optional, and whoever has a client has imported it."""
    if not (dask := sys.modules.get("distributed")):
        return None
    if isinstance(executor, dask.Client):
        return Cluster(executor, {})
    client = getattr(executor, "_client", None)
    return Cluster(client, getattr(executor, "_kwargs", {})) if isinstance(client, dask.Client) else None


def advice(failure: Exception) -> str:
    """Dask blames a task for the workers that die holding it, whatever killed them."""
    if type(failure).__name__ != "KilledWorker":
        return ""
    return "\nIf workers often come and go, raise Dask's setting `distributed.scheduler.allowed-failures`."
