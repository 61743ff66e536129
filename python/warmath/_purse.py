"""What a search may buy, and whom it plays against."""

from collections.abc import Iterable, Mapping
from typing import SupportsIndex

from ._values import flag, optional_whole, share, texts, whole

Names = str | Iterable[str]
Field = Mapping[str, float] | Names


def names(keyword: str, given: Names | None) -> list[str] | None:
    return None if given is None else given.split(",") if isinstance(given, str) else texts(keyword, given)


def purse(
    budget: SupportsIndex, max_units: SupportsIndex | None, pool: Names | None, weapons: bool = False
) -> tuple[int, int | None, list[str] | None, bool]:
    units = names("pool", pool)
    return whole("budget", budget), optional_whole("max_units", max_units), units, flag("weapons", weapons)


def field(against: Field | None) -> list[tuple[str, float]]:
    if isinstance(against, Mapping):
        return [(name, share("against", against[name])) for name in texts("against", list(against))]
    entries = (entry.partition("=") for entry in names("against", against) or [])
    return [(name, share("against", weight or 1)) for name, _, weight in entries]
