"""Read-only objects that are made from JSON, by their annotations."""

import dataclasses
import types
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, get_args, get_origin

if TYPE_CHECKING:
    from typing_extensions import Self

Reader = Callable[[Any], Any]


class Shaped:
    """Each annotation of a subclass is a field, which is read from the JSON key of that name.

    Later releases add fields, so there is no constructor, unknown keys are ignored, and missing ones are
    None. Private attributes are annotated under `TYPE_CHECKING`, which keeps them out of the fields.
    """

    if TYPE_CHECKING:
        _plan: ClassVar[list[tuple[str, str, Reader]]]

    def __init_subclass__(cls) -> None:
        shape: Any = dataclasses.dataclass(frozen=True, init=False, repr=False, eq=False, match_args=False)(
            cls
        )
        # A trailing underscore avoids a Python keyword.
        cls._plan = [(one.name, one.name.rstrip("_"), _reader(one.type)) for one in dataclasses.fields(shape)]

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError(f"`{type(self).__name__}` has no constructor; Warmath's functions return it")

    @classmethod
    def _from(cls, data: Mapping[str, Any]) -> "Self":
        made = cls.__new__(cls)
        made._fill(data)
        return made

    def _fill(self, data: Mapping[str, Any]) -> None:
        vars(self).update({name: read(data.get(key)) for name, key, read in self._plan})

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._fill({})
        vars(self).update(state)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = (f"{name}={getattr(self, name)!r}" for name, _, _ in self._plan)
        return f"{type(self).__name__}({', '.join(fields)})"


def _reader(hint: Any) -> Reader:
    read = _reader_of_present(hint)
    return lambda data: None if data is None else read(data)


def _reader_of_present(hint: Any) -> Reader:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is types.UnionType:
        return _reader(parts[0])
    if origin is list:
        item = _reader(parts[0])
        return lambda data: list(map(item, data))
    if origin is dict:
        item = _reader(parts[1])
        return lambda data: {parts[0](key): item(value) for key, value in dict(data).items()}
    if origin is tuple:
        return tuple
    return hint._from if isinstance(hint, type) and issubclass(hint, Shaped) else lambda data: data
