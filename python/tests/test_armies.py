"""Armies as objects."""

import json
import pickle

import pytest

import warmath
from warmath import Army, Rules, Unit, WarmathWarning


def test_survivors_keep_their_wounds_and_fight_on():
    army = Army().add(Unit("Knight").equip("Sword"), 2)
    first = army.fight(Army("2 Warrior"))
    veterans = first.survivors["a"]
    assert (first.winner, len(first.survivors["b"])) == ("a", 0)
    assert [(unit.health, unit.full_health) for unit in veterans] == [(5, 55), (55, 55)]
    assert [unit.health for unit in army] == [55, 55]
    assert veterans.fight("2 Knight").winner == "b"
    assert veterans.add("Knight", 2).fight("2 Knight").winner == "a"


def test_equipping_a_member_arms_that_one_alone():
    knight = Unit("Knight")
    army = Army().add(knight, 3)
    army[1].equip("Sword")
    assert str(army) == "Knight, Knight + Sword, Knight"
    assert (knight.stats["attack"], army[1].stats["attack"]) == (7, 9)
    del army[0]
    assert army[:1] == Army("Knight + Sword")


def test_stats_can_be_overridden():
    unit = Unit("Knight", attack="d6", health=20).equip("Sword")
    assert (unit.name, unit.health, unit.stats["attack"]) == ("Knight", 25, "d6+2")
    assert eval(repr(unit)) == unit


def test_a_warlord_arranges_his_army_and_stands_no_rival():
    army = Army(["Warlord", "Warrior", "Healer", "Lancer", "Warlord"])
    with pytest.warns(WarmathWarning, match="Warlord"):
        army.arrange()
    assert [unit.name for unit in army] == ["Lancer", "Healer", "Warrior", "Warlord"]


@pytest.mark.parametrize("mode", ["column", "straight"])
def test_objects_play_as_their_text_does(mode):
    rules = Rules("skirmish", set={"units.Warrior.attack": "d8"})
    a, b = Army("Warlord, 2 Lancer + Sword, Healer", rules=rules), Army("3 Knight, 2 Warrior", rules=rules)
    fight = a.fight(b, mode=mode, seed=3)
    played = warmath.run("skirmish", seed=3, set={"a": a, "b": b, "mode": mode, "units.Warrior.attack": "d8"})
    assert fight == played == warmath.fight(a, b, mode=mode, seed=3)
    assert fight.events() == played.events()
    assert warmath.odds(a, b, runs=10).method == "sampled"


def test_an_army_with_nobody_left_loses():
    fight = Army().fight("Knight")
    assert fight.winner == "b"
    assert fight.events()[-1]["winner"] == "b"


def test_text_and_rules_as_json_give_an_army_back():
    rules = Rules({"units": {"Rookie": {"health": 30, "attack": 9}}})
    army = Army("2 Rookie + Sword", rules=rules).fight("Warrior").survivors["a"]
    stored = json.loads(json.dumps({"army": str(army), "rules": army.rules.to_dict()}))
    assert Army(stored["army"], rules=Rules(stored["rules"])) == army


def test_members_stay_apart_after_a_pickle():
    army = pickle.loads(pickle.dumps(Army("3 Knight")))
    army[1].equip("Sword")
    assert str(army) == "Knight, Knight + Sword, Knight"


def test_units_and_fights_survive_a_pickle():
    rules = Rules({"units": {"Rookie": {"health": 30, "attack": 1}}})
    fallen = Unit("Rookie", rules=rules).equip("Katana", "Katana")
    fight = Army("2 Knight + Sword", rules=rules).fight("2 Rookie")
    fallen_again, fight_again = pickle.loads(pickle.dumps((fallen, fight)))
    assert (fallen_again, fallen_again.is_alive) == (fallen, False)
    assert fight_again.survivors == fight.survivors
    assert fight_again.survivors["a"].fight(Unit("Rookie", rules=rules)).winner == "a"


def test_a_weapon_is_made_from_its_figures():
    weapon = warmath.Weapon(20, 5, 2, -60, -1)
    vampire = Unit("Vampire").equip(weapon, "Sword")
    assert vampire == Unit("Vampire + Weapon(20, 5, 2, -60, -1) + Sword")
    assert Unit("Knight").equip(warmath.Weapon(attack=3)).stats["attack"] == 10
    assert pickle.loads(pickle.dumps((weapon, vampire))) == (weapon, vampire)
    assert weapon.stats["vampirism"] == -60
    with pytest.raises(warmath.WarmathError, match="limit"):
        vampire.equip(warmath.Weapon(10**15))
    with pytest.raises(TypeError, match="attack"):
        warmath.Weapon(attack="d6")


@pytest.mark.parametrize("pack", warmath.packs())
def test_armies_are_played_by_their_packs_flow(pack):
    rules, played = Rules(pack), warmath.run(pack, seed=3)
    a, b = (rules.to_dict()[side] for side in "ab")
    fight = Army(a, rules=rules).fight(b, seed=3)
    assert fight.to_dict() == played.to_dict() == warmath.fight(a, b, rules=rules, seed=3).to_dict()
    assert fight.events() == played.events()


def test_armies_take_a_mode_in_phases_unless_their_rules_have_their_own():
    assert Army("Knight").fight("Knight", mode="clash").ending == "both_fell"
    slotted = Rules({"mode": "clash", "flow": {"slots": 1}})
    assert Army("Knight", rules=slotted).fight("Knight").ending == "both_fell"
    with pytest.raises(warmath.WarmathError, match="phases of their own"):
        Army("Troop", rules=Rules("std/risk")).fight("Troop", mode="open")
