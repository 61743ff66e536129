"""The keywords that several functions share, which are the command line's flags."""

import functools
import inspect
import textwrap
import typing
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, SupportsFloat, SupportsIndex, TypedDict, TypeVar, cast

from ._tables import RulesLike, UnitsLike
from ._values import FilePath

Function = TypeVar("Function", bound=Callable[..., object])
Mode = Literal["duel", "column", "straight", "open", "alternating", "clash", "volley", "rotation", "field"]


class Overlay(TypedDict, total=False):
    set: Mapping[str, Any] | str | Iterable[str] | None
    rules: RulesLike | None
    units: UnitsLike | None
    columns: Mapping[str, str | None] | None


class ScenarioOptions(Overlay, total=False):
    mode: Mode | None


class Showing(TypedDict, total=False):
    html: FilePath | None
    save: FilePath | None
    timeline: FilePath | None
    every: SupportsIndex | None


class ProgressOptions(TypedDict, total=False):
    progress: Callable[[int, int], object] | None
    quiet: bool


class PlayOptions(Overlay, Showing, total=False):
    seed: SupportsIndex | None


class RunOptions(PlayOptions, ScenarioOptions, total=False):
    pass


class BatchOptions(Overlay, ProgressOptions, total=False):
    seed: SupportsIndex | None
    threads: SupportsIndex | None


class LabOptions(BatchOptions, ScenarioOptions, total=False):
    runs: SupportsFloat | None
    precision: SupportsFloat | str | None
    exact: bool
    best_effort: bool
    max_runs: SupportsFloat | None
    html: FilePath | None


class AimOptions(LabOptions, total=False):
    measure: str | None


# In the order of signatures and docstrings.
_HELP = {
    "mode": 'How two armies meet: `"duel"`, `"column"`, `"straight"`, `"open"`, `"alternating"`, `"clash"`, '
    '`"volley"`, `"rotation"`, or `"field"` for a map. The default is `"column"`. '
    "Rules with phases of their own take none.",
    "rounds": "End the battle in a draw after this many rounds.",
    "budget": "The most that an army may cost.",
    "max_units": "The most units that an army may have.",
    "pool": "The names of the units to choose from. The default is the scenario's pool, or all.",
    "weapons": "Let each unit buy one weapon too.",
    "against": 'A field of the scenario\'s `armies` to play against in place of `b`: names, `"all"`, '
    "or a dict of names and weights.",
    "measure": "What to go by in place of the score: one of the scenario's `measures`, or an expression such "
    'as `"b.cost_lost"`.',
    "executor": "A `dask.distributed.Client` or a `concurrent.futures.Executor` to play the battles on. "
    "The answer is the same as without it.",
    "runs": "Play exactly this many battles for each answer.",
    "precision": "Or play until the 95% interval is this narrow on either side. The default is 0.005.",
    "exact": "Or compute the odds, for armies and small clubs.",
    "best_effort": "Compute the odds if that is quick, and otherwise sample them. `method` says which.",
    "max_runs": "Stop short of the precision after this many battles. The default is 100 million.",
    "seed": "Makes chance repeatable. Without one, a seed is chosen, and the result has it.",
    "set": 'Dotted scenario keys with their values, as in `{"units.Knight.attack": 8}`.',
    "rules": "What to lay over the scenario: a file, a pack, an example, a dict, a `Rules`, or a table "
    "(a DataFrame or a list of dicts); or a list of those.",
    "units": "A table that is the whole roster: a file, a DataFrame or a list of dicts. "
    "With it, a `scenario` may be left out.",
    "columns": 'Which column of `units` holds a stat, as in `{"health": "PV"}`. None leaves the stat out.',
    "html": "A file to write the result's page to.",
    "save": "A file to write the battle to, for `replay`.",
    "timeline": "A CSV file to write to how many of each kind live after each round. `odds` takes True too, "
    "and then only keeps it for `Odds.timeline`.",
    "every": "Keep a coarser, smaller record: sum up moves and blows once in this many rounds or days.",
    "threads": "How many of this machine's threads to use. The default is every core.",
    "progress": "A function to call with `done` and `total`, in place of the bar.",
    "quiet": "Show no bar, and no note on how `units` was read.",
}


def takes(options: type) -> Callable[[Function], Function]:
    """Makes a function's `**options` act as the keys of this `TypedDict` would if they were spelled out.

    They show in its signature and its docstring, and any other keyword is refused.
    """

    def spell_out(function: Function) -> Function:
        signature = _signature(function, typing.get_type_hints(options))
        keywords = [name for name, one in signature.parameters.items() if one.kind is one.KEYWORD_ONLY]

        @functools.wraps(function)
        def checked(*args: object, **given: object) -> object:
            for name in given:
                if name not in signature.parameters:
                    refusal = f"{function.__name__}() got an unexpected keyword argument {name!r}"
                    raise TypeError(f"{refusal}; it takes {', '.join(keywords)}")
            return function(*args, **given)

        hints = {name: one.annotation for name, one in signature.parameters.items()}
        checked.__annotations__ = hints | {"return": signature.return_annotation}
        checked.__doc__ = _with_help(function.__doc__ or "", keywords)
        vars(checked)["__signature__"] = signature
        return cast(Function, checked)

    return spell_out


def _signature(function: Callable[..., object], options: Mapping[str, object]) -> inspect.Signature:
    signature = inspect.signature(function)
    *own, rest = signature.parameters.values()
    shared = [
        rest.replace(
            name=name, kind=rest.KEYWORD_ONLY, annotation=hint, default=False if hint is bool else None
        )
        for name, hint in sorted(options.items(), key=lambda option: list(_HELP).index(option[0]))
    ]
    return signature.replace(parameters=own + shared)


def _with_help(docstring: str, keywords: list[str]) -> str:
    prose, prompt, example = inspect.cleandoc(docstring).partition("\n\n>>>")
    entries = (
        textwrap.fill(f"{name}: {_HELP[name]}", 106, initial_indent=" " * 4, subsequent_indent=" " * 8)
        for name in keywords
        if name in _HELP
    )
    return f"{prose}\n\nOptions:\n" + "\n".join(entries) + prompt + example
