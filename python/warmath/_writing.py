"""Writes Python's values as Warmath reads them."""

import json
import math
import numbers
import os
import sys
from collections.abc import Mapping
from typing import Any


class ArmyText:
    """Something whose `str` is army text."""

    __slots__ = ()


class RulesText:
    """Something that can be written as a rules file."""

    __slots__ = ()

    def _as_rules_file(self) -> str:
        raise NotImplementedError


def _plain(value: object) -> Any:
    """What stands for a value that JSON has no form for, such as a path or one of NumPy's."""
    if (pandas := sys.modules.get("pandas")) and (value is pandas.NA or value is pandas.NaT):
        return math.nan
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
    return json.dumps(tree, default=_plain, ensure_ascii=False)


def _is_gap(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


def as_scenario(tree: object) -> str:
    """JSON without the keys whose value is NaN, which is how pandas holds a blank."""

    def without_gaps(table: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in table.items() if not _is_gap(value)}

    text = as_json(tree)
    return as_json(json.loads(text, object_hook=without_gaps)) if "NaN" in text else text


def as_cells(tree: object) -> str:
    """JSON of a table's cells. NaN is null, and what JSON has no form for, such as a date, is text."""

    def plain_or_text(value: object) -> Any:
        try:
            return _plain(value)
        except TypeError:
            return str(value)

    text = json.dumps(tree, default=plain_or_text)
    return as_json(json.loads(text, parse_constant=lambda word: None if word == "NaN" else word))


def quoted(name: str) -> str:
    """A name as army text has it."""
    return '"' + name.replace('"', '""') + '"'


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
