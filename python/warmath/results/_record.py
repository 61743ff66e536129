"""Where a battle's events come from. They are made when asked for, so that results stay small."""

from typing import Any

from .. import _native
from .._scenario import from_json


class Record:
    """A scenario to play again, or a replay file. Through a pickle they become JSON text and bytes."""

    def __init__(self, source: _native.Scenario | _native.Replay | str | bytes) -> None:
        self._source = source

    def replay(self, seed: int) -> _native.Replay:
        source = self._source
        if isinstance(source, str):
            source = self._source = from_json(source).build()
        elif isinstance(source, bytes):
            source = self._source = _native.Replay.from_bytes(source)
        return source if isinstance(source, _native.Replay) else _native.Replay(source, seed)

    def __reduce__(self) -> tuple[Any, ...]:
        source = self._source
        if isinstance(source, _native.Scenario):
            return Record, (source.to_json(),)
        return Record, (source.to_bytes() if isinstance(source, _native.Replay) else source,)
