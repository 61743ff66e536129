"""Every kind of object, and what can be seen of each. Run as a script, it pickles them into a file."""

import dataclasses
import lzma
import pickle
import sys
import tempfile
from pathlib import Path

import warmath
from warmath import Army, Rules, Unit, results

HEALTH = "units.Guard.health"
POOL = {"budget": 100, "max_units": 2, "pool": "Knight,Warrior,Defender"}


def specimens():
    rules = Rules({"units": {"Rookie": {"health": 30, "attack": "d8"}}})
    army = Army("2 Rookie + Sword, Healer", rules=rules)
    army[1].equip("Shield")
    with tempfile.TemporaryDirectory() as folder:
        warmath.run("skirmish", seed=1, save=Path(folder, "saved"))
        saved = warmath.replay(Path(folder, "saved"))
    odds, faults = warmath.odds("dice-duel", runs=200, seed=1), warmath.check("Knigt", "Knight").diagnostics
    return {
        "armies": warmath.run("skirmish", seed=1),
        "world": warmath.world(orcs=4, elves=4, size=12, days=30, seed=1, every=5),
        "club": warmath.club(["warrior 13 d10 1", "elf"], seed=1),
        "replay": saved,
        "events": warmath.fight("Knight", "Warrior").events(),
        "odds": odds,
        "outcome": odds.outcomes["a"],
        "sweep": warmath.sweep("dice-duel", vary={HEALTH: "14..17"}, exact=True, seed=1),
        "weights": warmath.weights("dice-duel", runs=50, seed=1),
        "matrix": warmath.matrix({"armies": {"few": "Knight", "many": "3 Warrior"}}, seed=1),
        "best": warmath.best({"b": "Warrior"}, seed=1, **POOL),
        "meta": warmath.meta({"game": "armies"}, seed=1, **POOL),
        "balance": warmath.balance("dice-duel", tune={HEALTH: "14..17"}, exact=True, seed=1),
        "timeline": warmath.odds("dice-duel", runs=20, seed=1, timeline=True, measure="rounds"),
        "tiers": warmath.tiers({"game": "armies"}, seed=1, **POOL),
        "price": warmath.price({"game": "armies"}, seed=1, **POOL),
        "why": warmath.why("skirmish", runs=20, seed=1),
        "diff": warmath.diff({"a": "Knight", "b": "Warrior"}, {"a": "Warrior", "b": "Knight"}, seed=1),
        "verdicts": warmath.test({"a": "Knight", "b": "Warrior", "expect": [{"score": [0.5, 1]}]}, seed=1),
        "in phases": warmath.run("std/risk", seed=1),
        "distribution": warmath.dice("2d6"),
        "rolls": warmath.dice("2d6", roll=3, seed=1),
        "check": warmath.check("2 Warlord", "Knight"),
        "bad line": warmath.batch(["{"])[0],
        "diagnostic": faults[0],
        "error": warmath.WarmathError(*faults),
        "rules": rules,
        "unit": Unit("Rookie", rules=rules, wounds=3).equip("Sword"),
        "army": army,
        "fight": army.fight("Warrior", seed=1),
    }


def view(item):
    """What a user can see of an object, as plain data."""
    seen = {"class": type(item).__name__}
    if dataclasses.is_dataclass(item):
        seen["fields"] = dataclasses.asdict(item)
    if isinstance(item, results.Result | warmath.Diagnostic):
        seen |= {"json": item.to_dict(), "text": str(item)}
    if hasattr(item, "to_pandas"):
        seen["table"] = {name: len(column) for name, column in item.to_pandas().items()}
    if hasattr(item, "to_html"):
        seen["has a page"] = item.to_html().startswith("<!DOCTYPE html>")
    if isinstance(item, results.Battle):
        seen["events"] = list(item.events())
    if isinstance(item, results.Fight):
        seen["survivors"] = {side: str(army) for side, army in item.survivors.items()}
    if hasattr(item, "diagnostics"):
        seen["diagnostics"] = list(map(str, item.diagnostics))
    if isinstance(item, Army | Unit | Rules):
        army = Army("Rookie", rules=item) if isinstance(item, Rules) else Army(item)
        seen |= {"army": str(army), "fight": dataclasses.asdict(army.fight("Warrior", seed=2))}
    return seen


if __name__ == "__main__":
    stored = {name: (pickle.dumps(item, 4), view(item)) for name, item in specimens().items()}
    Path(sys.argv[1]).write_bytes(lzma.compress(pickle.dumps(stored, 4)))
