"""Many scenarios, each played once."""

from __future__ import annotations

import codecs
import os
import re
import string
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import bad_input, diagnostics, finding, warn
from ._options import BatchOptions, takes
from ._progress import Display
from ._scenario import layers, show_notes
from ._values import MOST_SEED, FilePath, seed_or, thread_count
from ._writing import as_scenario
from .results import BadLine, Battle
from .results._record import Record

if TYPE_CHECKING:
    from typing_extensions import Unpack

_LINES_AT_ONCE = 256
_UNDECODED = re.compile("[\ud800-\udfff]")
_NOT_TEXT = finding("error", "this line is not UTF-8 text", "save the file with the encoding UTF-8")


@takes(BatchOptions)
def batch(
    scenarios: FilePath | Iterable[Mapping[str, Any] | str], **options: Unpack[BatchOptions]
) -> list[Battle | BadLine]:
    """Plays many scenarios on every core: dicts, lines of JSON, or the path of a file of such lines.

    The results come in order. A bad scenario gives a `BadLine`, and the rest go on. Blank lines are skipped.
    Unless it has its own, the first line gets `seed`, the second one more, and so on.

    >>> results = warmath.batch({"a": f"{count} Warrior", "b": "Knight"} for count in (1, 2))
    >>> [battle.winner for battle in results]
    ['b', 'a']
    """
    first_seed, threads = seed_or(options.get("seed")), thread_count(options.get("threads"))
    if isinstance(scenarios, Mapping):
        raise TypeError("`batch` takes a list of scenarios; `run` plays one")
    if isinstance(scenarios, str | os.PathLike):
        name, lines = os.fspath(scenarios), _file_lines(scenarios)
    else:
        name, lines = "batch", [line if isinstance(line, str) else as_scenario(line) for line in scenarios]
    over = layers(options)
    noted: set[str] = set()

    def play(group: dict[int, str]) -> Iterator[Battle | BadLine]:
        jobs = {
            number: (
                _native.Builder.json(line.rstrip(), name, number).under(over),
                (first_seed + number - 1) % (MOST_SEED + 1),
            )
            for number, line in group.items()
            if not _UNDECODED.search(line)
        }
        played = dict(zip(jobs, _native.play_all(list(jobs.values()), threads), strict=True))
        for number in group:
            outcome = played.get(number, [_NOT_TEXT])
            if isinstance(outcome, list):
                yield BadLine._of(number, diagnostics(outcome))
            else:
                scenario, told = outcome
                show_notes((note for note in scenario.notes() if note not in noted), options)
                noted.update(scenario.notes())
                warn(scenario.warnings())
                yield Battle._read(told, _record=Record(scenario))

    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip(string.whitespace))
    results: list[Battle | BadLine] = []
    with Display(options) as display:
        while group := dict(islice(numbered, _LINES_AT_ONCE)):
            results += play(group)
            display.show(max(group), len(lines))
    return results


def _file_lines(path: FilePath) -> list[str]:
    """Bytes that are not UTF-8 become lone surrogates, so that only their own line is refused."""
    try:
        with open(path, "rb") as file:
            data = file.read()
    except OSError as error:
        raise bad_input(f"cannot read `{path}`: {error.strerror}", "check the path") from None
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16", "replace") if is_wide else data.decode("utf-8-sig", "surrogateescape")
    return text.removesuffix("\n").split("\n")
