"""Exceptions and warnings."""

import inspect
import json
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from ._shape import Shaped

Finding = tuple[str, str]
"""A diagnostic's text and its JSON."""

Severity = Literal["error", "warning"]


class Diagnostic(Shaped):
    """One fault or warning. `str` gives it as the command line does, with its source line.

    Attributes:
        severity: `"error"` or `"warning"`.
        message: What is wrong.
        help: What to do about it.
        file: The file that it is in, or the name of the text; None if it has no place.
        line: Its line there, counted from 1.

    >>> [fault] = warmath.check("Knigt", "Warrior").diagnostics
    >>> fault.severity, fault.line, "Knight" in fault.help
    ('error', 1, True)
    """

    severity: Severity
    message: str
    help: str
    file: str | None
    line: int | None
    if TYPE_CHECKING:
        _text: str
        _json: str

    @staticmethod
    def _of(finding: Finding) -> "Diagnostic":
        diagnostic = Diagnostic.__new__(Diagnostic)
        diagnostic.__setstate__({"text": finding[0], "json": finding[1]})
        return diagnostic

    def to_dict(self) -> dict[str, Any]:
        """The diagnostic as the command's JSON has it.

        >>> warmath.check("Knigt", "Warrior").diagnostics[0].to_dict()["severity"]
        'error'
        """
        data: dict[str, Any] = json.loads(self._json)
        return data

    def __str__(self) -> str:
        return self._text

    def __getstate__(self) -> dict[str, Any]:
        return {"text": self._text, "json": self._json}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._fill(json.loads(state["json"]))
        vars(self).update(_text=state["text"], _json=state["json"])


class WarmathError(ValueError):
    """Input that Warmath cannot use. `str` gives the command's message.

    >>> try:
    ...     warmath.fight("2 Knigt", "Warrior")
    ... except warmath.WarmathError as error:
    ...     print("Knight" in error.diagnostics[0].help)
    True
    """

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Every fault that was found in the input."""
        return list(self.args)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.args))


class WarmathWarning(UserWarning):
    """Something was skipped, or may not mean what it seems to, and the work went on.

    >>> import warnings
    >>> with warnings.catch_warnings(record=True) as caught:
    ...     warnings.simplefilter("always", warmath.WarmathWarning)
    ...     battle = warmath.fight("2 Warlord", "Knight")
    >>> caught[0].message.diagnostic.severity
    'warning'
    """

    @property
    def diagnostic(self) -> Diagnostic:
        """What it was."""
        diagnostic: Diagnostic = self.args[0]
        return diagnostic


class WorkerError(RuntimeError):
    """An `executor` or its workers cannot do the work. Its `__cause__` is their own exception, if any.

    >>> from concurrent.futures import ThreadPoolExecutor
    >>> closed = ThreadPoolExecutor()
    >>> closed.shutdown()
    >>> warmath.odds("dice-duel", executor=closed)
    Traceback (most recent call last):
    warmath.WorkerError: the executor failed: RuntimeError: cannot schedule new futures after shutdown
    """


def finding(severity: Severity, message: str, remedy: str) -> Finding:
    """One that has no place."""
    fields = {"severity": severity, "message": message, "help": remedy, "file": None, "line": None}
    return f"{severity}: {message}\n  = help: {remedy}", json.dumps(fields)


def diagnostics(findings: Iterable[Finding]) -> list[Diagnostic]:
    return list(map(Diagnostic._of, findings))


def rejection(findings: Iterable[Finding]) -> WarmathError:
    """The native module raises its errors through this."""
    return WarmathError(*diagnostics(findings))


def bad_input(message: str, remedy: str) -> WarmathError:
    return rejection([finding("error", message, remedy)])


def warn(findings: Iterable[Finding]) -> None:
    """Warns at the nearest line that is the user's."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for diagnostic in diagnostics(findings):
        warnings.warn(WarmathWarning(diagnostic), stacklevel=level)
