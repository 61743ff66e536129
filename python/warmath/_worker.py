"""What an executor's workers run."""

import os
import socket
import sys
import threading
from functools import lru_cache

from . import _native
from ._errors import WorkerError

_compiling = threading.Lock()


def play(version: str, spec: str, task: str) -> str:
    """Plays one task. Every release keeps this name and signature, so that any can refuse any other."""
    return _play(version, spec, task, None)


def play_here(job: _native.Job, version: str, spec: str, task: str) -> str:
    """The same on a thread of the caller's process, which no Ctrl-C reaches. It stops with the job."""
    return _play(version, spec, task, job)


def _play(version: str, spec: str, task: str, job: _native.Job | None) -> str:
    if version != _native.VERSION:
        raise WorkerError(
            f"the worker {_name()} has Warmath {_native.VERSION}, and the caller has {version}; "
            f"install `warmath=={version}` there"
        )
    with _compiling:
        compiled = _compiled(spec)
    return compiled.play(task, job)


@lru_cache(maxsize=4)
def _compiled(spec: str) -> _native.JobSpec:
    return _native.JobSpec(spec)


def _name() -> str:
    place = f"on {socket.gethostname()} (process {os.getpid()})"
    try:
        return f"`{sys.modules['distributed'].get_worker().name}` {place}"
    except (KeyError, ValueError):
        return place
