"""What Warmath's functions return.

A result has the fields of its command's JSON as attributes, and `to_dict()` gives that JSON. `str` gives its
conclusion. Results are read-only, and they pickle. They have no constructors: later releases add fields.

>>> odds = warmath.odds("Knight", "Warrior")
>>> odds.outcomes["a"].p == odds.to_dict()["outcomes"]["a"]["p"]
True
"""

from ._base import Caveat, Result
from ._battle import AbilityTally, Battle, Events, Fight, ItemTally, Side, Survivor, TrollTally, UnitTally
from ._dice import Distribution, Rolls
from ._faults import BadLine, Check
from ._figures import Aim, Estimate, Outcome, Spread
from ._guards import Change, Diff, Expectation, Shift, Verdicts
from ._odds import Casualties, Count, Length, Measured, Odds, UnitLosses
from ._roster import Metagame, Price, PricedUnit, Soundness, Tiers, UnitWorth
from ._search import Best, Counter, Matrix, Member, Meta, RankedArmy, Standing, Usage
from ._variants import Balance, Flip, Pairing, Sweep, SweepRow, Weight, Weights
from ._why import Cause, Source, Why

__all__ = [
    "AbilityTally",
    "Aim",
    "BadLine",
    "Balance",
    "Battle",
    "Best",
    "Casualties",
    "Cause",
    "Caveat",
    "Change",
    "Check",
    "Count",
    "Counter",
    "Diff",
    "Distribution",
    "Estimate",
    "Events",
    "Expectation",
    "Fight",
    "Flip",
    "ItemTally",
    "Length",
    "Matrix",
    "Measured",
    "Member",
    "Meta",
    "Metagame",
    "Odds",
    "Outcome",
    "Pairing",
    "Price",
    "PricedUnit",
    "RankedArmy",
    "Result",
    "Rolls",
    "Shift",
    "Side",
    "Soundness",
    "Source",
    "Spread",
    "Standing",
    "Survivor",
    "Sweep",
    "SweepRow",
    "Tiers",
    "TrollTally",
    "UnitLosses",
    "UnitTally",
    "UnitWorth",
    "Usage",
    "Verdicts",
    "Weight",
    "Weights",
    "Why",
]

# Pickles then use the public names.
for _name in __all__:
    globals()[_name].__module__ = __name__
del _name
