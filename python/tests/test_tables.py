"""Rosters and rules from frames, records and dicts."""

import datetime
import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy
import pandas
import polars
import pytest

import warmath
from warmath import Army, Rules, WarmathError, WarmathWarning

CSV = "Monster,HP,Damage,Armor,Gold\nImp,12,d6,,2\nOgre,30,4,1,5\nWisp,,3,,1\n"
ROWS = [
    {"Monster": "Imp", "HP": 12, "Damage": "d6", "Armor": None, "Gold": 2},
    {"Monster": "Ogre", "HP": 30, "Damage": "4", "Armor": 1, "Gold": 5},
    {"Monster": "Wisp", "HP": None, "Damage": "3", "Armor": None, "Gold": 1},
]
UNITS = {"Imp": {"health": 12, "attack": "d6"}, "Ogre": {"health": 30, "attack": 4, "defense": 1}}
FORMS = {
    "records": lambda rows, name: rows,
    "iterator": lambda rows, name: iter(rows),
    "pandas": lambda rows, name: pandas.DataFrame(rows),
    "pandas records": lambda rows, name: pandas.DataFrame(rows).to_dict("records"),
    "nullable": lambda rows, name: pandas.DataFrame(rows).convert_dtypes(),
    "named index": lambda rows, name: pandas.DataFrame(rows).set_index(name),
    "index and column": lambda rows, name: pandas.DataFrame(rows).set_index(name, drop=False),
    "polars": lambda rows, name: polars.DataFrame(rows),
}


@pytest.mark.parametrize("form", FORMS)
def test_any_table_is_the_whole_roster(form):
    assert warmath.rules(units=FORMS[form](ROWS, "Monster"))["units"] == UNITS


@pytest.mark.parametrize("form", FORMS)
def test_a_blank_in_a_table_of_rules_leaves_the_stat_alone(form):
    rows = [
        {"name": "Knight", "health": 70, "attack": None},
        {"name": "Warrior", "health": None, "attack": 9},
    ]
    expected = Rules(set={"units.Knight.health": 70, "units.Warrior.attack": 9})
    assert Rules(rules=FORMS[form](rows, "name")) == expected


def test_a_frame_gives_the_commands_answer_for_its_file(command_json):
    Path("m.csv").write_text(CSV)
    expected = command_json("matrix", "--units", "m.csv", "--runs", 50, "--seed", 1)
    for units in (Path("m.csv"), pandas.read_csv("m.csv"), UNITS):
        assert warmath.matrix(units=units, runs=50, seed=1).to_dict() == expected


def test_columns_are_chosen_and_the_others_may_hold_anything():
    rows = [row | {"Seen": datetime.date(2020, 1, 1), "Range": numpy.inf, 7: pandas.NaT} for row in ROWS]
    rules = Rules(units=pandas.DataFrame(rows), columns={"cost": "Gold", "defense": None})
    assert rules.to_dict()["units"]["Ogre"] == {"health": 30, "attack": 4, "cost": 5}
    assert warmath.meta(units=ROWS, columns={"cost": "Gold"}, budget=5, max_units=1, runs=20).mix[0].cost == 5


def test_the_note_is_shown_once_and_is_no_warning(capsys):
    warmath.batch([{"a": "Imp", "b": "Ogre"}] * 3, units=ROWS)
    assert capsys.readouterr().err.count("note: 2 units") == 1
    warmath.fight("Imp", "Ogre", units=ROWS)
    assert "without health (`Wisp`)" in capsys.readouterr().err
    warmath.matrix(units=ROWS, runs=5, quiet=True)
    assert "health from `HP`" in warmath.check(units=ROWS).notes[0]
    assert capsys.readouterr().err == ""


def test_a_roster_reaches_other_processes_and_pickles():
    frame = pandas.DataFrame(ROWS)
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        shared = warmath.matrix(units=frame, pool="Ogre,Imp", runs=50, seed=1, executor=pool)
    assert shared == warmath.matrix(units=frame, pool=["Ogre", "Imp"], runs=50, seed=1)
    battle = warmath.fight("3 Imp", "Ogre", units=frame)
    assert pickle.loads(pickle.dumps(battle)).events() == battle.events()


def test_a_fault_has_the_number_of_its_row():
    with pytest.raises(WarmathError) as caught:
        warmath.matrix(units=[ROWS[0], ROWS[1] | {"Damage": "lots"}])
    assert [(fault.file, fault.line) for fault in caught.value.diagnostics] == [("units.json", 2)]


@pytest.mark.parametrize(
    "options", [{"units": 5}, {"units": ["Imp"]}, {"rules": 5}, {"rules": [5]}, {"columns": "health=HP"}]
)
def test_a_wrong_type_names_its_keyword(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        warmath.run("skirmish", **options)


def test_in_a_dict_nan_is_a_blank_and_none_takes_the_stat_away():
    def duel(attack):
        return {"a": "Knight", "b": "Warrior", "units": {"Knight": {"attack": attack}}}

    for blank in (float("nan"), numpy.float32("nan"), pandas.NA):
        assert warmath.run(duel(blank)).winner == warmath.batch([duel(blank)])[0].winner == "a"
    with pytest.warns(WarmathWarning, match="attack"):
        assert warmath.run(duel(None)).winner == "b"


def test_rules_may_be_a_dict_an_object_or_a_list_of_layers():
    change = {"units": {"Warrior": {"attack": 20}}}
    house = Rules(change | {"a": "Healer", "b": "Healer", "rounds": 1})
    Path("weak.json").write_text(json.dumps({"units": {"Warrior": {"attack": 1}}}))
    for rules in (change, house, ["weak.json", change], ["weak.json", [{"name": "Warrior", "attack": 20}]]):
        assert warmath.run({"a": "Knight", "b": "Warrior"}, rules=rules).winner == "b"
    assert warmath.fight("Imp", "Ogre", rules=Rules(units=ROWS)).winner == "b"


def test_an_empty_army_fights_under_a_roster_with_any_names():
    rules = Rules(units=[{"name": 'Al "the Axe", Jr', "health": 5, "attack": 1}])
    army = Army('"Al ""the Axe"", Jr"', rules=rules)
    assert warmath.fight(Army(rules=rules), army).winner == "b"


@pytest.mark.parametrize(
    "values", [numpy.linspace(1, 3, 21), numpy.arange(1, 1.5, 0.1), numpy.float32([1, 1.1])]
)
def test_the_noise_of_floats_is_rounded_off(values):
    vary = {"creatures.orc.strength_multiplier": values}
    assert len(warmath.sweep("middle-earth", vary=vary, set={"days": 1}, runs=1).rows) == len(values)


def test_a_column_of_dice_and_numbers_is_text():
    table = warmath.weights("dice-duel", exact=True).to_pandas()
    assert {"d10", "15"} <= set(polars.from_pandas(table)["from"])
