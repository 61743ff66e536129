"""What `units=` and `rules=` take, as the files that Warmath reads."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from ._values import FilePath
from ._writing import RulesText, as_cells, as_scenario


class Frame(Protocol):
    """A `DataFrame` of pandas or polars."""

    @property
    def columns(self) -> Any: ...


Table = Frame | Iterable[Mapping[str, Any]]
UnitsLike = FilePath | Table | Mapping[str, Mapping[str, Any]]
RulesLayer = FilePath | Table | Mapping[str, Any] | RulesText
RulesLike = RulesLayer | Iterable[RulesLayer]

File = FilePath | tuple[str, str]
"""A path, or the name and text of a file in memory."""


def units_file(units: object) -> File | None:
    if units is None or isinstance(units, str | os.PathLike):
        return units
    if isinstance(units, Mapping):
        return "units.json", as_cells(units)
    if (rows := _rows(units)) is None:
        raise TypeError(f"`units` takes a path, a DataFrame or a list of dicts, not {type(units).__name__}")
    return "units.json", _table(rows)


def rules_files(rules: object) -> list[File]:
    """A list of dicts is one table. In any other list, each item is a layer."""
    if rules is None:
        return []
    is_one = isinstance(rules, str | bytes | Mapping) or _is_frame(rules)
    if is_one or not isinstance(rules, Iterable):
        return [_rules_file(rules)]
    items = list(rules)
    return [_rules_file(items)] if items and _rows(items) else [_rules_file(item) for item in items]


def _rules_file(layer: object) -> File:
    if isinstance(layer, str | os.PathLike):
        return layer
    if isinstance(layer, RulesText):
        return "rules.json", layer._as_rules_file()
    if isinstance(layer, Mapping):
        return "rules.json", as_scenario(layer)
    if (rows := _rows(layer)) is None:
        kinds = "a path, a DataFrame, a list of dicts, a dict or a `Rules`"
        raise TypeError(f"`rules` takes {kinds}, not {type(layer).__name__}")
    return "rules.json", _table(rows)


def _is_frame(value: object) -> bool:
    """Neither library need be installed, so a frame is known by its methods."""
    return hasattr(value, "to_dict") and hasattr(value, "columns")


def _rows(table: Any) -> list[Mapping[Any, Any]] | None:
    """None for what is no table."""
    if _is_frame(table):
        table = table.to_dicts() if hasattr(table, "to_dicts") else _pandas_rows(table)
    if not isinstance(table, Iterable):
        return None
    rows = list(table)
    return rows if all(isinstance(row, Mapping) for row in rows) else None


def _pandas_rows(frame: Any) -> Any:
    """An index that has a name counts as a column."""
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    return (frame.reset_index(named) if named else frame).to_dict("records")


def _table(rows: list[Mapping[Any, Any]]) -> str:
    """A row a line, so that the line of a fault is the number of its row."""
    lines = (as_cells({str(header): cell for header, cell in row.items()}) for row in rows)
    return "[" + ",\n".join(lines) + "]"
