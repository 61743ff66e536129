"""Checks Python's values, and writes them as Warmath reads them."""

import json
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._errors import bad_input

FilePath = str | os.PathLike[str]

MOST_SEED = 2**53 - 1
MOST_THREADS = 1024


def whole(name: str, value: object, least: int = 0, most: int = 2**63 - 1) -> int:
    """Takes any integer, and a float such as `1e6`."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"`{name}` takes a whole number, not {type(value).__name__}")
    number: Any = value
    if not least <= number <= most or number % 1:
        raise bad_input(f"`{name}` cannot be {value}", f"give a whole number from {least:,} to {most:,}")
    return int(number)


def optional_whole(name: str, value: object, least: int = 0) -> int | None:
    return None if value is None else whole(name, value, least)


def share(name: str, value: object) -> float:
    """Takes `0.005` and `"0.5%"`."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real | str):
        raise TypeError(f"`{name}` takes a number, not {type(value).__name__}")
    try:
        return float(value[:-1]) / 100 if isinstance(value, str) and value.endswith("%") else float(value)
    except (ValueError, OverflowError):
        remedy = 'give a share such as 0.005, or a percentage such as "0.5%"'
        raise bad_input(f"`{name}` cannot be {value!r}", remedy) from None


def seed_or(seed: object, fallback: int | None = None) -> int:
    """The seed given, or else the scenario's, or else a new one."""
    if seed is not None:
        return whole("seed", seed, 0, MOST_SEED)
    return _native.fresh_seed() if fallback is None else fallback


def thread_count(threads: object) -> int:
    """0 stands for every core."""
    return 0 if threads is None else whole("threads", threads, 1, MOST_THREADS)


class ArmyText:
    """Something whose `str` is army text."""


def plain(value: object) -> Any:
    """What stands for a value that JSON has no form for, such as a path or one of NumPy's."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, ArmyText):
        return str(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a scenario cannot hold a value of type {type(value).__name__}")


def as_json(tree: object) -> str:
    return json.dumps(tree, default=plain, ensure_ascii=False)


def as_setting(value: object) -> str:
    """A value as `--set` takes it. Text stays as it is, and so is read as TOML if it can be."""
    return value if isinstance(value, str) else _toml(json.loads(as_json(value)))


def _toml(value: object) -> str:
    if value is None:
        raise TypeError("a setting cannot be None; leave its key out")
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return repr(value) if isinstance(value, float) else as_json(value)


def one_or_many(name: str, value: object) -> list[Any]:
    if value is None:
        return []
    if isinstance(value, str | os.PathLike):
        return [value]
    if isinstance(value, Mapping | bytes) or not isinstance(value, Iterable):
        raise TypeError(f"`{name}` takes text or a list, not {type(value).__name__}")
    return list(value)


def refuse_unknown(options: Mapping[str, object], known: type) -> None:
    """Refuses keywords that are not in a `TypedDict`, as Python would for spelled-out parameters."""
    names = known.__annotations__
    for name in options:
        if name not in names:
            raise TypeError(f"unexpected keyword argument `{name}`; the options are {', '.join(names)}")
