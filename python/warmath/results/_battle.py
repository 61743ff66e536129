"""The result of one battle."""

import json
from dataclasses import fields
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from .. import _files
from .._errors import bad_input
from .._shape import Shaped
from .._values import FilePath, flag, optional_whole
from ._base import Game, Result
from ._frames import frame
from ._pages import Pictured
from ._record import Record

if TYPE_CHECKING:
    from pandas import DataFrame

    from .. import Army


class Events(list[dict[str, Any]]):
    """What happened in a battle, in order. Each event is a dict, with its kind under `"event"`.

    >>> warmath.fight("2 Knight", "Warrior").events()[-1]["event"]
    'ended'
    """

    def to_pandas(self) -> "DataFrame":
        """A row an event, with the `round` that it is in; 0 is before the first.

        >>> table = warmath.fight("2 Knight", "Warrior").events().to_pandas()
        >>> int(table.query("event == 'damaged'").amount.sum())
        91
        """
        rows, number = [], 0
        for event in self:
            number = event["number"] if event["event"] == "round" else number
            rows.append({"round": number, **event})
        return frame(rows)


class Survivor(Shaped):
    """Equal neighbours that are left standing. The last four fields are None outside the world.

    Attributes:
        unit: Their type, class or kind.
        health: What each has left.
        count: How many they are.
        id: The creature's number.
        at: Its `x` and `y`.
        strength: With item bonuses, before multipliers.
        magic: Likewise.

    >>> warmath.fight("2 Knight", "Warrior").sides["a"].survivors[0].health
    15
    """

    unit: str
    health: float
    count: int
    id: int | None
    at: tuple[int, int] | None
    strength: int | None
    magic: int | None


class UnitTally(Shaped):
    """What one type of unit did and suffered.

    Attributes:
        unit: The type, class or kind.
        fielded: How many took the field, summoned ones included.
        alive: How many are left.
        dealt: Damage dealt, after defense.
        taken: Damage taken.
        healed: Health that they restored, to themselves or to others.

    >>> warmath.fight("2 Knight", "Warrior").sides["a"].units[0].taken
    35
    """

    unit: str
    fielded: int
    alive: int
    dealt: float
    taken: float
    healed: float


class AbilityTally(Shaped):
    """What one ability or item did.

    Attributes:
        ability: Its name.
        effects: How many times it changed something.
        dealt: The damage that it dealt.
        healed: The health that it restored.
        counter_changes: How many of its effects only changed its own counter; None if none did.

    >>> warmath.fight("Vampire", "Warrior").sides["a"].abilities[0].ability
    'vampirism'
    """

    ability: str
    effects: int
    dealt: float
    healed: float
    counter_changes: int | None


class ItemTally(Shaped):
    """What a side made of one kind of item in the world.

    Attributes:
        item: Its name.
        found: How many the side took.
        destroyed: How many of those did nothing for their finder.
        healed: The health that they restored.

    >>> items = warmath.run("middle-earth", seed=1).sides["orcs"].items
    >>> all(tally.destroyed <= tally.found for tally in items)
    True
    """

    item: str
    found: int
    destroyed: int
    healed: float


class TrollTally(Shaped):
    """What one kind of creature of no side did in the world.

    Attributes:
        unit: The kind.
        fielded: How many there are.
        meals: How many creatures they ate.

    >>> warmath.world(trolls=2, days=5).trolls[0].fielded
    2
    """

    unit: str
    fielded: int
    meals: int


class Side(Shaped):
    """How one side fared.

    Attributes:
        started: How many it began with.
        alive: How many are left.
        bouts_won: In the club, how many enemies it felled; otherwise None.
        survivors: Those left.
        units: A tally for each type of unit.
        abilities: A tally for each ability or item.
        deaths: How many died of each cause.
        items: In the world, a tally for each kind of item that it found; otherwise None.

    >>> side = warmath.fight("2 Knight", "Warrior").sides["b"]
    >>> side.started, side.alive
    (1, 0)
    """

    started: int
    alive: int
    bouts_won: int | None
    survivors: list[Survivor]
    units: list[UnitTally]
    abilities: list[AbilityTally]
    deaths: dict[str, int]
    items: list[ItemTally] | None


_TABLES: dict[str, type] = {"survivors": Survivor, "units": UnitTally, "abilities": AbilityTally}


class Battle(Result, Pictured):
    """How one battle came out.

    Attributes:
        game: `"armies"`, `"world"` or `"club"`.
        seed: The seed that plays it again.
        by_chance: Whether chance had a say.
        winner: A side's name; None in a draw.
        ending: `"victory"`, or a draw: `"both_fell"`, `"stalemate"` or `"limit"`.
        rounds: How long it took; in the world, days.
        sides: `a` and `b`, `orcs` and `elves`, or `attackers` and `defenders`.
        trolls: In the world, a tally for each kind of no side; otherwise None.

    >>> battle = warmath.fight("2 Knight", "Warrior")
    >>> battle.winner, battle.ending
    ('a', 'victory')
    """

    game: Game
    seed: int
    by_chance: bool
    winner: str | None
    ending: Literal["victory", "both_fell", "stalemate", "limit"]
    rounds: int
    sides: dict[str, Side]
    trolls: list[TrollTally] | None
    if TYPE_CHECKING:
        _record: Record

    def events(self) -> Events:
        """Everything that happened.

        >>> warmath.fight("2 Knight", "Warrior").events()[-1]["winner"]
        'a'
        """
        return Events(json.loads(self._record.replay(self.seed).events()))

    def commentary(self, *, blows: bool = False) -> list[str]:
        """The battle in words, a line a remark: duels and deaths, or with `blows` every blow.

        >>> battle = warmath.fight("2 Knight", "Warrior")
        >>> len(battle.commentary(blows=True)) > len(battle.commentary())
        True
        """
        return self._record.replay(self.seed).commentary(flag("blows", blows))

    def timeline(self) -> "DataFrame":
        """A row a round and kind: how many live, their health, and in the world their hordes.

        >>> table = warmath.fight("2 Knight", "Warrior").timeline()
        >>> list(table.query("round == 0").alive)
        [2, 1]
        """
        columns = ["round", "side", "kind", "alive", "health", "hordes"]
        rows = self._record.replay(self.seed).timeline()
        return frame((dict(zip(columns, row, strict=True)) for row in rows), columns)

    def save(self, path: FilePath, *, every: SupportsIndex | None = None) -> None:
        """Writes a replay file to `path`. With `every`, it sums up moves and blows once in that many rounds.

        >>> warmath.fight("2 Knight", "Warrior").save("knights.replay")
        >>> warmath.replay("knights.replay").winner
        'a'
        """
        _files.write(path, self._record.replay(self.seed, optional_whole("every", every, 1)).to_bytes())

    def _page(self) -> str:
        return self._record.replay(self.seed).page()

    def to_pandas(self, table: Literal["survivors", "units", "abilities"] = "survivors") -> "DataFrame":
        """One `table` of both sides: `"survivors"`, `"units"` or `"abilities"`.

        >>> list(warmath.fight("2 Knight", "Warrior").to_pandas("units").unit)
        ['Knight', 'Warrior']
        """
        if table not in _TABLES:
            raise bad_input(f"there is no table `{table}`", f"choose from {', '.join(_TABLES)}")
        columns = [column.name for column in fields(_TABLES[table])]
        if table == "survivors" and self.game != "world":
            columns = columns[: columns.index("id")]
        rows = (
            {"side": name, **vars(row)} for name, side in self.sides.items() for row in getattr(side, table)
        )
        return frame(rows, ["side", *columns])

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | self._record.state()

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        vars(self).update(_record=Record(state["source"], state["every"]))


class Fight(Battle):
    """The `Battle` that `Army.fight` returns, which also has its survivors as armies.

    >>> warmath.Army("2 Knight").fight("Warrior").survivors["a"]
    Army('Knight(wounds=35), Knight')
    """

    if TYPE_CHECKING:
        _survivors: dict[str, Army]

    @property
    def survivors(self) -> "dict[str, Army]":
        """What is left of `a` and of `b`. Wounds carry over; whatever else abilities changed does not."""
        return self._survivors

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"survivors": self._survivors}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        vars(self).update(_survivors=state["survivors"])
