"""The result of one battle."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal

from .. import _files
from .._errors import Diagnostic
from .._values import FilePath, whole
from ._base import Game, Result, stamped
from ._frames import frame
from ._pages import Pictured
from ._record import Record

if TYPE_CHECKING:
    from pandas import DataFrame


class Events(list[dict[str, Any]]):
    """What happened in a battle, in order. Each event is a dict, with its kind under `"event"`."""

    def to_pandas(self) -> "DataFrame":
        """A row an event, with the `round` that it is in; 0 is before the first."""
        rows, number = [], 0
        for event in self:
            number = event["number"] if event["event"] == "round" else number
            rows.append({"round": number, **event})
        return frame(rows)


@dataclass(frozen=True)
class Survivor:
    """Equal neighbours that are left standing. The last four fields are for the world."""

    unit: str
    health: float
    count: int
    id: int | None
    at: tuple[int, int] | None
    strength: int | None
    magic: int | None


@dataclass(frozen=True)
class UnitTally:
    """What one type of unit did and suffered."""

    unit: str
    fielded: int
    alive: int
    dealt: float
    taken: float
    healed: float


@dataclass(frozen=True)
class AbilityTally:
    """What one ability or item did."""

    ability: str
    effects: int
    dealt: float
    healed: float


@dataclass(frozen=True)
class Side:
    """How one side fared."""

    started: int
    alive: int
    bouts_won: int | None
    """In the club: how many enemies it felled."""
    survivors: list[Survivor]
    units: list[UnitTally]
    abilities: list[AbilityTally]
    deaths: dict[str, int]
    """By cause."""


_TABLES: dict[str, type] = {"survivors": Survivor, "units": UnitTally, "abilities": AbilityTally}


@dataclass(frozen=True, repr=False, eq=False)
class Battle(Result, Pictured):
    """How one battle came out."""

    game: Game
    seed: int
    """The seed that plays it again."""
    by_chance: bool
    """Whether chance had a say."""
    winner: str | None
    """A side's name; None in a draw."""
    ending: Literal["victory", "both_fell", "stalemate", "limit"]
    rounds: int
    """Days, in the world."""
    sides: dict[str, Side]
    """`a` and `b`, `orcs` and `elves`, or `attackers` and `defenders`."""
    _record: Record = field(kw_only=True)

    def events(self) -> Events:
        """Everything that happened."""
        return Events(json.loads(self._record.replay(self.seed).events()))

    def commentary(self, *, blows: bool = False) -> list[str]:
        """The battle in words, a line a remark: duels and deaths, or with `blows` every blow."""
        return self._record.replay(self.seed).commentary(bool(blows))

    def save(self, path: FilePath, *, every: int | None = None) -> None:
        """Writes a replay file. With `every`, it sums up blows and moves once in that many rounds."""
        replay = self._record.replay(self.seed)
        _files.write(path, (replay if every is None else replay.every(whole("every", every, 1))).to_bytes())

    def _page(self) -> str:
        return self._record.replay(self.seed).page()

    def to_pandas(self, table: Literal["survivors", "units", "abilities"] = "survivors") -> "DataFrame":
        """One of the sides' tables, for both sides."""
        if table not in _TABLES:
            raise ValueError(f"there is no table {table!r}; there are {', '.join(_TABLES)}")
        columns = [column.name for column in fields(_TABLES[table])]
        if table == "survivors" and self.game != "world":
            columns = columns[: columns.index("id")]
        rows = (
            {"side": name, **vars(row)} for name, side in self.sides.items() for row in getattr(side, table)
        )
        return frame(rows, ["side", *columns])


@dataclass(frozen=True, repr=False, eq=False)
class BadLine(Result):
    """A scenario of a batch that could not be played."""

    error: str
    line: int
    """Its position, counted from 1."""
    diagnostics: Sequence[Diagnostic] = field(kw_only=True)

    @classmethod
    def _of(cls, line: int, found: Sequence[Diagnostic]) -> "BadLine":
        error = "; ".join(f"{fault.message}: {fault.help}" for fault in found if fault.severity == "error")
        listed = [{key: value for key, value in asdict(one).items() if key != "_text"} for one in found]
        return cls._read((stamped(error=error, line=line, diagnostics=listed), error), diagnostics=found)
