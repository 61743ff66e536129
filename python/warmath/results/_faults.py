"""Results that tell what is wrong with input."""

from typing import Any

from .._errors import Diagnostic
from ._base import Result, stamped


class _Findings(Result):
    diagnostics: list[Diagnostic]

    # The JSON of a diagnostic lacks its text.
    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"diagnostics": self.diagnostics}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        vars(self).update(diagnostics=state["diagnostics"])


class Check(_Findings):
    """What `check` found. It is true if it is `ok`, and `str` gives every diagnostic.

    Attributes:
        ok: Whether there is no error. There may still be warnings.
        diagnostics: The errors and the warnings.
        notes: How a table of `units` was read.

    >>> print(warmath.check("skirmish"))
    No errors and no warnings.
    """

    ok: bool
    notes: list[str]

    @classmethod
    def _of(cls, found: list[Diagnostic], notes: list[str]) -> "Check":
        ok = all(one.severity != "error" for one in found)
        data = stamped("check", ok=ok, diagnostics=[one.to_dict() for one in found], notes=notes)
        conclusion = "\n\n".join(map(str, found)) or "No errors and no warnings."
        return cls._read((data, conclusion), diagnostics=found)

    def __bool__(self) -> bool:
        return self.ok


class BadLine(_Findings):
    """A scenario of a `batch` that could not be played.

    Attributes:
        error: Its faults, in one line.
        line: Its position, counted from 1.
        diagnostics: Its faults, one by one.

    >>> good, bad = warmath.batch([{"a": "Knight", "b": "Knight"}, {"a": "Knight"}])
    >>> isinstance(bad, warmath.results.BadLine), bad.line
    (True, 2)
    """

    error: str
    line: int

    @classmethod
    def _of(cls, line: int, found: list[Diagnostic]) -> "BadLine":
        error = "; ".join(f"{fault.message}: {fault.help}" for fault in found if fault.severity == "error")
        data = stamped("error", error=error, line=line, diagnostics=[one.to_dict() for one in found])
        return cls._read((data, error), diagnostics=found)
