"""Exceptions and warnings."""

import inspect
import json
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

Finding = tuple[str, str]
"""A diagnostic's text and its JSON."""


@dataclass(frozen=True)
class Diagnostic:
    """One fault or warning. `str` gives it as the command line does, with its source line."""

    severity: Literal["error", "warning"]
    message: str
    help: str
    """What to do about it."""
    file: str | None
    line: int | None
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


class WarmathError(ValueError):
    """Input that Warmath cannot use. `diagnostics` has every fault that was found in it."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


class WarmathWarning(UserWarning):
    """Something was skipped or dropped, and the work went on. `diagnostic` says what."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


class WorkerError(RuntimeError):
    """A worker of an `executor` cannot do the work."""


def diagnostics(findings: Iterable[Finding]) -> list[Diagnostic]:
    return [Diagnostic(**json.loads(fields), _text=text) for text, fields in findings]


def rejection(findings: Iterable[Finding]) -> WarmathError:
    """The native module raises its errors through this."""
    return WarmathError(*diagnostics(findings))


def bad_input(message: str, remedy: str) -> WarmathError:
    text = f"error: {message}\n  = help: {remedy}"
    return WarmathError(Diagnostic("error", message, remedy, None, None, text))


def warn(findings: Iterable[Finding]) -> None:
    """Warns at the nearest line that is the user's."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for diagnostic in diagnostics(findings):
        warnings.warn(WarmathWarning(diagnostic), stacklevel=level)
