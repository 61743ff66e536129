"""Reads JSON into dataclasses, by their annotations."""

import dataclasses
import types
from collections.abc import Callable
from functools import cache
from typing import Any, get_args, get_origin

Reader = Callable[[Any], Any]


def fields_of(record: type, data: dict[str, Any]) -> dict[str, Any]:
    """The arguments that make a record of its JSON. What JSON leaves out is None."""
    return {name: read(data.get(key)) for name, key, read in _plan(record)}


@cache
def _plan(record: type) -> list[tuple[str, str, Reader]]:
    # Keyword-only fields are not from the JSON, and a trailing underscore avoids a Python keyword.
    fields = (field for field in dataclasses.fields(record) if not field.kw_only)
    return [(field.name, field.name.rstrip("_"), _reader(field.type)) for field in fields]


def _reader(hint: Any) -> Reader:
    origin, parts = get_origin(hint), get_args(hint)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return lambda data: hint(**fields_of(hint, data))
    if origin is types.UnionType:
        present = _reader(parts[0])
        return lambda data: None if data is None else present(data)
    if origin is list:
        item = _reader(parts[0])
        return lambda data: list(map(item, data))
    if origin is dict:
        item = _reader(parts[1])
        return lambda data: {parts[0](key): item(value) for key, value in data.items()}
    return tuple if origin is tuple else lambda data: data
