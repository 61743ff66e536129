"""What an executor's workers run."""

import os
import socket
import sys
import threading
from functools import lru_cache

from . import _native
from ._errors import WorkerError

_compiling = threading.Lock()


def play(version: str, study: str, task: str) -> str:
    """Plays one task. Every release keeps this name and signature, so that any can refuse any other."""
    return _play(version, study, task, None)


def play_here(inquiry: _native.Inquiry, version: str, study: str, task: str) -> str:
    """The same on a thread of the caller's process, which no Ctrl-C reaches. It stops with the inquiry."""
    return _play(version, study, task, inquiry)


def _play(version: str, study: str, task: str, inquiry: _native.Inquiry | None) -> str:
    if version != _native.VERSION:
        raise WorkerError(
            f"the worker {_name()} has Warmath {_native.VERSION}, and the caller has {version}; "
            f"install `warmath=={version}` there"
        )
    with _compiling:
        compiled = _compiled(study)
    return compiled.play(task, inquiry)


@lru_cache(maxsize=4)
def _compiled(study: str) -> _native.Study:
    return _native.Study(study)


def _name() -> str:
    place = f"on {socket.gethostname()} (process {os.getpid()})"
    try:
        return f"`{sys.modules['distributed'].get_worker().name}` {place}"
    except (KeyError, ValueError):
        return place
