"""Each function against its command."""

import dataclasses
import json
import pickle
import shlex
import sys
from pathlib import Path

import numpy
import pytest

import warmath

HEALTH = "units.Guard.health"

CALLS = {
    "fight '2 Lancer + Sword' '3 Knight' --mode straight": lambda **more: warmath.fight(
        "2 Lancer + Sword", "3 Knight", mode="straight", **more
    ),
    "world --orcs 9 --elves 8 --trolls 1 --size 20x30 --days 400": lambda **more: warmath.world(
        orcs=9, elves=8, trolls=1, size=(20, 30), days=400, **more
    ),
    "world --size 20x30 --days 5": lambda **more: warmath.world(size="20x30", days=5, **more),
    "run fight-club --set miss=10": lambda **more: warmath.run("fight-club", set={"miss": 10}, **more),
    "run skirmish --rules as-written --set units.Knight.attack=d4": lambda **more: warmath.run(
        "skirmish", rules="as-written", set={"units.Knight.attack": "d4"}, **more
    ),
    "odds skirmish --runs 3000": lambda **more: warmath.odds("skirmish", runs=3e3, **more),
    "odds dice-duel --precision 2%": lambda **more: warmath.odds("dice-duel", precision="2%", **more),
    "odds dice-duel --exact": lambda **more: warmath.odds("dice-duel", exact=True, **more),
    "fight Knight Knight --rounds 3": lambda **more: warmath.fight("Knight", "Knight", rounds=3, **more),
    "fight Knight Knight --rounds 3 --set rounds=2": lambda **more: warmath.fight(
        "Knight", "Knight", rounds=3, set={"rounds": 2}, **more
    ),
    "odds skirmish --mode straight --runs 20": lambda **more: warmath.odds(
        "skirmish", mode="straight", runs=20, **more
    ),
    "odds '3 Knight' '4 Warrior'": lambda **more: warmath.odds("3 Knight", "4 Warrior", **more),
    f"sweep dice-duel --vary {HEALTH}=13..18 --runs 500": lambda **more: warmath.sweep(
        "dice-duel", vary={HEALTH: range(13, 19)}, runs=500, **more
    ),
    "weights dice-duel --runs 500": lambda **more: warmath.weights("dice-duel", runs=500, **more),
    "matrix dice-duel --runs 50": lambda **more: warmath.matrix("dice-duel", runs=50, **more),
    "matrix Knight Healer": lambda **more: warmath.matrix("Knight", "Healer", **more),
    "best Knight '2 Warrior' --budget 40 --max-units 2 --pool Knight,Healer": lambda **more: warmath.best(
        "Knight", "2 Warrior", budget=40, max_units=2, pool=["Knight", "Healer"], **more
    ),
    "meta skirmish --budget 40 --max-units 2 --pool Warrior,Defender --runs 50": lambda **more: warmath.meta(
        "skirmish", budget=40, max_units=2, pool="Warrior,Defender", runs=50, **more
    ),
    f"balance dice-duel --tune {HEALTH}=5..40 --target 0.4 --exact": lambda **more: warmath.balance(
        "dice-duel", tune={HEALTH: "5..40"}, target=0.4, exact=True, **more
    ),
    "dice 4d6kh3": lambda **more: warmath.dice("4d6kh3", **more),
    "dice d6! --roll 30": lambda **more: warmath.dice("d6!", roll=30, **more),
}


@pytest.mark.parametrize("line", CALLS)
def test_a_function_gives_its_commands_json(line, command_json):
    assert CALLS[line](seed=7).to_dict() == command_json(*shlex.split(line), "--seed", 7)


def unread_keys(record, data):
    """The keys of the JSON that have no attribute."""
    if dataclasses.is_dataclass(record):
        for key, value in data.items():
            name = f"{key}_" if key == "from" else key
            yield from unread_keys(getattr(record, name), value) if hasattr(record, name) else [key]
    elif isinstance(record, dict):
        # JSON has a list of pairs where the keys are numbers.
        yield from unread_keys(list(record.values()), list(dict(data).values()))
    elif isinstance(record, list):
        for part, value in zip(record, data, strict=True):
            yield from unread_keys(part, value)


@pytest.mark.parametrize("line", CALLS)
def test_a_result_has_every_field_and_survives_a_pickle(line):
    result = CALLS[line](seed=7)
    # A call that is stopped raises, so no result is partial.
    assert set(unread_keys(result, result.to_dict())) <= {"format", "version", "kind", "partial"}
    copy = pickle.loads(pickle.dumps(result))
    assert (type(copy), copy, str(copy)) == (type(result), result, str(result))
    assert copy.to_pandas().equals(result.to_pandas())
    assert len(result.to_pandas()) > 0
    if "--roll" not in line:
        assert copy.to_html() == result.to_html()
        assert result.to_html().startswith("<!DOCTYPE html>")


def test_a_result_is_read_only_and_asdict_gives_its_fields():
    odds = warmath.odds("dice-duel", exact=True)
    for record, field in ((odds, "runs"), (odds.score, "value")):
        with pytest.raises(AttributeError):
            setattr(record, field, 1)
    assert dataclasses.asdict(odds)["score"] == odds.to_dict()["score"]


def test_a_result_reads_as_its_commands_conclusion(command):
    assert str(warmath.odds("skirmish", seed=1)) in command("odds", "skirmish", "--seed", 1).stdout
    assert str(warmath.dice("3d1000")) in command("dice", "3d1000").stdout


def test_a_dict_is_a_scenario_and_may_hold_paths_and_numpy_values():
    Path("units.csv").write_text("name,health\nKnight,70\n")
    units = {"Knight": {"attack": numpy.int64(50)}}
    battle = warmath.run(
        {"a": "Knight", "b": "Warrior", "rules": [Path("units.csv")], "units": units, "seed": 5}
    )
    assert (battle.winner, battle.rounds, battle.seed) == ("a", 1, 5)
    assert battle.sides["a"].survivors[0].health == 70


def test_values_to_vary_may_be_text_lists_or_arrays():
    ways = [{HEALTH: numpy.arange(13, 16)}, {HEALTH: [13, 14, 15]}, {HEALTH: "13..15"}, f"{HEALTH}=13,14,15"]
    assert len({warmath.sweep("dice-duel", vary=way, exact=True, seed=1) for way in ways}) == 1
    armies = ["Knight, Healer", warmath.Army("2 Warrior")]
    table = warmath.sweep("Knight", "Knight", vary={"a": armies}).to_pandas()
    assert list(table["set.a"]) == ["Knight, Healer", "2 Warrior"]


def test_a_seed_is_chosen_and_gives_the_answer_again_on_any_number_of_threads():
    first = warmath.odds("dice-duel", runs=2000, threads=1)
    assert warmath.odds("dice-duel", runs=2000, seed=first.seed, threads=3) == first
    assert warmath.run("dice-duel", seed=first.outcomes["b"].example_seed).winner == "b"


def test_the_club_takes_a_file_or_lines(command_json):
    lines = ["warrior 13 d10 1", "elf"]
    Path("attackers.txt").write_text("\n".join(lines))
    expected = command_json("club", "attackers.txt", "--seed", 3)
    assert (
        warmath.club("attackers.txt", seed=3).to_dict() == warmath.club(lines, seed=3).to_dict() == expected
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_batch_goes_on_past_a_bad_line(command, encoding):
    lines = [
        '{"a": "Knight(attack=d9)", "b": "Knight"}',
        "",
        '{"a": "Knigt", "b": "Knight"}',
        "{",
        '{"size": 15}',
    ]
    Path("lines.jsonl").write_bytes("\r\n".join(lines).encode(encoding))
    printed = command("batch", "lines.jsonl", "--seed", 4).stdout.splitlines()
    results = warmath.batch("lines.jsonl", seed=4)
    assert [result.to_dict() for result in results] == list(map(json.loads, printed))
    assert [(type(result).__name__, result.line) for result in results[1:3]] == [
        ("BadLine", 3),
        ("BadLine", 4),
    ]


def test_a_line_that_is_not_utf8_spoils_only_itself(command):
    good = b'{"a": "Knight", "b": "Knight"}\n'
    Path("lines.jsonl").write_bytes(good + b'{"a": "H\xe9ros", "b": "Knight"}\n' + good)
    printed = command("batch", "lines.jsonl", "--seed", 4).stdout.splitlines()
    results = warmath.batch("lines.jsonl", seed=4)
    assert [type(result).__name__ for result in results] == ["Battle", "BadLine", "Battle"]
    assert [result.to_dict() for result in results] == list(map(json.loads, printed))


def test_a_batch_takes_dicts():
    results = warmath.batch({"a": f"{count} Warrior", "b": "Knight"} for count in range(1, 301))
    assert [result.sides["a"].started for result in results] == list(range(1, 301))


@pytest.mark.parametrize("example", ["skirmish", "middle-earth", "fight-club"])
def test_events_tell_the_same_battle_even_after_a_pickle(example):
    battle = warmath.run(example, seed=2)
    events = battle.events()
    assert events == pickle.loads(pickle.dumps(battle)).events()
    assert (events[-1]["event"], events[-1]["ending"]) == ("ended", battle.ending)
    table = events.to_pandas()
    assert (len(table), table["round"].max(), table["unit"].dtype) == (len(events), battle.rounds, "Int64")
    assert len(battle.commentary(blows=True)) >= len(battle.commentary()) > 0


def test_a_table_keeps_seeds_whole():
    odds = warmath.odds("dice-duel", runs=100, seed=1)
    assert odds.to_pandas()["example_seed"][0] == odds.outcomes["a"].example_seed


def test_pandas_is_optional(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match=r"warmath\[pandas\]"):
        warmath.dice("d6").to_pandas()


def test_balance_writes_into_the_file_and_keeps_its_comments():
    file = Path("duel.toml")
    file.write_text('a = "Knight"  # the hero\nb = "Warrior(attack=d12)"\n')
    found = warmath.balance(file, tune={"units.Knight.health": range(20, 90)}, exact=True, write=True)
    assert "# the hero" in file.read_text()
    assert warmath.odds(file, exact=True).score.value == pytest.approx(found.after)


def test_rules_can_be_changed_and_played(command_json):
    rules = warmath.rules()
    assert rules == command_json("rules", "armies")
    rules["units"]["Warrior"]["attack"] = 50
    assert warmath.run(rules | {"a": "Warrior", "b": "Knight"}).winner == "a"


@pytest.mark.parametrize(("army", "ok"), [("Knight", True), ("2 Warlord", True), ("Knigt", False)])
def test_a_check_is_the_commands(army, ok, command):
    checked = warmath.check(army, "Knight")
    assert checked.to_dict() == json.loads(command("check", army, "Knight", "--json").stdout)
    assert bool(checked) is ok


def test_every_example_passes_the_check():
    assert "middle-earth" in warmath.examples()
    faults = [fault for name in warmath.examples() for fault in warmath.check(name).diagnostics]
    assert [fault for fault in faults if fault.severity == "error"] == []


def test_the_command_has_the_packages_version_and_the_usual_exit_codes(command):
    assert command("--version").stdout.split() == ["warmath", warmath.__version__]
    assert command("fight", "Knigt", "Knight").returncode == 2
