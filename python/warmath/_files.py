"""Writes files whole or not at all."""

import os
import shutil
import uuid
from pathlib import Path

from ._values import FilePath


def write(path: FilePath, data: bytes) -> None:
    """Keeps the permissions of a file that is there, and follows a link to it."""
    target = Path(path).resolve()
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
