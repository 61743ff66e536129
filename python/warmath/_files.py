"""Writes files whole or not at all."""

import itertools
import os
import shutil
import stat
import uuid
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ._errors import bad_input
from ._values import FilePath


def destination(path: FilePath, inputs: Iterable[FilePath] = ()) -> Path:
    """Refuses a path that cannot be written, before any long work is done for it. Links are followed."""
    target = Path(os.path.realpath(path))
    if any(Path(os.path.realpath(source)) == target for source in inputs):
        remedy = "give the new file a name of its own"
        raise bad_input(f"cannot write `{os.fspath(path)}`: this call reads it", remedy)
    if problem := _problem(os.fspath(path), target):
        remedy = "give a file in a folder that exists and can be written"
        raise bad_input(f"cannot write `{os.fspath(path)}`: {problem}", remedy)
    return target


def optional_destination(path: FilePath | None, inputs: Iterable[FilePath] = ()) -> Path | None:
    return None if path is None else destination(path, inputs)


def distinct_destinations(
    paths: Mapping[str, FilePath | None], inputs: Sequence[FilePath]
) -> list[Path | None]:
    """Those of these keywords, no two of which may name the same file."""
    targets = {keyword: optional_destination(path, inputs) for keyword, path in paths.items()}
    for first, second in itertools.combinations(targets, 2):
        if targets[first] and targets[first] == targets[second]:
            raise bad_input(f"`{first}` and `{second}` name the same file", "give each its own")
    return list(targets.values())


def _problem(name: str, target: Path) -> str | None:
    if os.path.exists(target):
        if not target.is_file():
            return "it is not a plain file"
        if not target.stat().st_mode & stat.S_IWUSR:
            return "it is read-only"
    if not os.path.basename(name):
        return "it names no file"
    if not os.path.isdir(target.parent):
        return "its folder does not exist"
    return None if os.access(target.parent, os.W_OK) else "permission denied"


def write(path: FilePath, data: bytes) -> None:
    """Keeps the permissions of a file that is there."""
    target = destination(path)
    draft = target.with_name(f".warmath-{uuid.uuid4().hex}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()


def backup_of(path: Path) -> Path:
    """A name beside the file that nothing has yet."""
    names = (
        path.with_name(f"{path.name}.bak{number if number > 1 else ''}") for number in itertools.count(1)
    )
    return next(name for name in names if not os.path.lexists(name))
