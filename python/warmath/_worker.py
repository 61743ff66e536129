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
    if version != _native.VERSION:
        raise WorkerError(
            f"the worker {_name()} has Warmath {_native.VERSION}, and the caller has {version}; "
            f"install `warmath=={version}` there"
        )
    with _compiling:
        compiled = _compiled(study)
    return compiled.play(task)


@lru_cache(maxsize=4)
def _compiled(study: str) -> _native.Study:
    return _native.Study(study)


def _name() -> str:
    place = f"on {socket.gethostname()} (process {os.getpid()})"
    try:
        return f"`{sys.modules['distributed'].get_worker().name}` {place}"
    except (KeyError, ValueError):
        return place
