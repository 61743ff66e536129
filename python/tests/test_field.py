"""Battles on a map."""

import pytest

import warmath


def test_objects_meet_on_a_map():
    archer = warmath.Unit("Warrior", reach=8, stance="hold", targets="lowest distance, last")
    assert archer.stats["reach"] == 8
    assert warmath.Unit(str(archer)) == archer
    assert warmath.fight(archer, "Knight", mode="field", seed=1).winner == "a"
    with pytest.warns(warmath.WarmathWarning, match="`reach` is ignored"):
        assert warmath.fight(archer, "Knight", seed=1).winner == "b"


def test_a_map_is_a_list_of_rows_and_gives_the_commands_odds(command_json):
    scenario = {"mode": "field", "a": "2 Knight", "b": "3 Warrior", "field": {"map": ["a.#.b", "a...b"]}}
    odds = warmath.odds(scenario, runs=200, seed=1)
    flags = ["--mode", "field", "--set", "field.map=['a.#.b', 'a...b']", "--runs", 200, "--seed", 1]
    assert odds.to_dict() == command_json("odds", "2 Knight", "3 Warrior", *flags)
