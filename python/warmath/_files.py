"""Writes files whole or not at all."""

import os
import shutil
import uuid
from pathlib import Path

from ._errors import bad_input
from ._values import FilePath


def destination(path: FilePath | None) -> Path | None:
    """Refuses a path that cannot be written, before any long work is done for it."""
    if path is None:
        return None
    target = Path(path).resolve()
    if target.is_dir() or not target.parent.is_dir() or not os.access(target.parent, os.W_OK):
        raise bad_input(f"cannot write `{os.fspath(path)}`", "name a file in a folder that you can write to")
    return target


def write(path: FilePath, data: bytes) -> None:
    """Keeps the permissions of a file that is there, and follows a link to it."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        # A device or a pipe must not be replaced.
        target.write_bytes(data)
        return
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
