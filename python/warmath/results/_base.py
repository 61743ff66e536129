"""What all results share."""

import json
from typing import TYPE_CHECKING, Any, Literal

from .. import _native
from .._shape import Shaped
from ._frames import frame
from ._pages import Pictured

if TYPE_CHECKING:
    from pandas import DataFrame
    from typing_extensions import Self

Game = Literal["armies", "world", "club"]


class Result(Shaped):
    """Any result. Two are equal if their JSON is, whichever release made them.

    >>> isinstance(warmath.dice("d6"), warmath.results.Result)
    True
    """

    if TYPE_CHECKING:
        _json: str
        _conclusion: str

    @classmethod
    def _read(cls, told: tuple[str, str], **more: Any) -> "Self":
        """`more` are the attributes that do not come from the JSON."""
        result = cls.__new__(cls)
        Result.__setstate__(result, {"json": told[0], "conclusion": told[1]})
        vars(result).update(more)
        return result

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`.

        >>> warmath.fight("Knight", "Warrior").to_dict()["winner"]
        'a'
        """
        data: dict[str, Any] = json.loads(self._json)
        return data

    def _substance(self) -> dict[str, Any]:
        return self.to_dict() | {"version": None}

    def __str__(self) -> str:
        return self._conclusion

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._conclusion}>"

    def __eq__(self, other: object) -> bool:
        return self._substance() == other._substance() if isinstance(other, Result) else NotImplemented

    def __hash__(self) -> int:
        return hash(json.dumps(self._substance(), sort_keys=True))

    # Pickles are a stored format: here and in subclasses, a state's keys are for good.
    def __getstate__(self) -> dict[str, Any]:
        return {"json": self._json, "conclusion": self._conclusion}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._fill(json.loads(state["json"]))
        vars(self).update(_json=state["json"], _conclusion=state["conclusion"])


def stamped(kind: str, **fields: Any) -> str:
    return json.dumps({"format": _native.FORMAT, "version": _native.VERSION, "kind": kind, **fields})


class Caveat(Shaped):
    """A reason why an answer of the lab may not mean what it seems to. Each is warned of too.

    Attributes:
        message: What is amiss.
        help: What to do about it.

    >>> import warnings
    >>> with warnings.catch_warnings():
    ...     warnings.simplefilter("ignore", warmath.WarmathWarning)
    ...     odds = warmath.odds("dice-duel", max_runs=100)
    >>> "100 battles" in odds.warnings[0].message
    True
    """

    message: str
    help: str


class Answer(Result, Pictured):
    """An answer of the lab."""

    game: Game
    method: Literal["sampled", "exact"]
    seed: int
    warnings: list[Caveat]
    if TYPE_CHECKING:
        _report: _native.Answer | str

    @classmethod
    def _of(cls, answer: _native.Answer) -> "Self":
        return cls._read(answer.told(), _report=answer)

    def _frame(self, kind: str | None = None) -> "DataFrame":
        """The rows that the command prints with `--csv`."""
        records = json.loads(_native.records(kind or self.to_dict()["kind"], self._json) or "")
        names = records["columns"]
        # The keys `a` and `b` can be varied, and are the names of outcomes too.
        columns = [f"set.{name}" if name in names[at + 1 :] else name for at, name in enumerate(names)]
        return frame((dict(zip(columns, row, strict=True)) for row in records["rows"]), columns)

    def _page(self) -> str:
        return self._report if isinstance(self._report, str) else self._report.page()

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"page": self._page()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        vars(self).update(_report=state["page"])
