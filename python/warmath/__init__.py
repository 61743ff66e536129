"""A battle simulator and balance lab. Units and rules are data; three games are built in.

    >>> import warmath
    >>> warmath.fight("3 Knight", "3 Warrior").winner
    'a'

Play with `fight`, `world`, `club`, `run`, `batch` and `replay`. Ask the lab with `odds`, `sweep`, `weights`,
`matrix`, `best`, `best_order`, `meta`, `balance`, `tiers`, `price`, `why`, `diff` and `test`. Build armies in
code with `Unit`, `Weapon`, `Army` and `Rules`. What they all return is in `warmath.results`.
"""

from . import results
from ._army import Army
from ._batch import batch
from ._design import diff, price, test, tiers, why
from ._dice import dice
from ._errors import Diagnostic, WarmathError, WarmathWarning, WorkerError
from ._lab import balance, best, best_order, matrix, meta, odds, sweep, weights
from ._native import VERSION as __version__
from ._play import club, fight, replay, run, world
from ._reference import check, examples, packs, rules
from ._rules import Rules
from ._unit import Unit
from ._weapon import Weapon

__all__ = [
    "Army",
    "Diagnostic",
    "Rules",
    "Unit",
    "WarmathError",
    "WarmathWarning",
    "Weapon",
    "WorkerError",
    "__version__",
    "balance",
    "batch",
    "best",
    "best_order",
    "check",
    "club",
    "dice",
    "diff",
    "examples",
    "fight",
    "matrix",
    "meta",
    "odds",
    "packs",
    "price",
    "replay",
    "results",
    "rules",
    "run",
    "sweep",
    "test",
    "tiers",
    "weights",
    "why",
    "world",
]

# Tracebacks and pickles then use the public names, and private modules are free to move.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
del _name
