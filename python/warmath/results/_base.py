"""What all results share."""

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from .. import _native
from ._pages import Pictured
from ._shape import fields_of

if TYPE_CHECKING:
    from typing_extensions import Self

Game = Literal["armies", "world", "club"]


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """Any result. Two are equal if their JSON is."""

    _json: str = field(kw_only=True)
    _conclusion: str = field(kw_only=True)

    @classmethod
    def _read(cls, told: tuple[str, str], **more: Any) -> "Self":
        return cls(**fields_of(cls, json.loads(told[0])), _json=told[0], _conclusion=told[1], **more)

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        data: dict[str, Any] = json.loads(self._json)
        return data

    def __str__(self) -> str:
        return self._conclusion

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._conclusion}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._json == other._json

    def __hash__(self) -> int:
        return hash(self._json)


def stamped(**fields: Any) -> str:
    return json.dumps({"format": _native.FORMAT, "version": _native.VERSION, **fields})


@dataclass(frozen=True, repr=False, eq=False)
class Answer(Result, Pictured):
    """An answer of the lab."""

    method: Literal["sampled", "exact"]
    """What it rests on."""
    seed: int
    """The seed that gives it again."""
    _report: _native.Answer | str = field(kw_only=True)

    @classmethod
    def _of(cls, answer: _native.Answer) -> "Self":
        return cls._read(answer.told(), _report=answer)

    def _page(self) -> str:
        return self._report if isinstance(self._report, str) else self._report.page()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_report": self._page()}
