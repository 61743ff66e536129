"""Timelines, as frames and as files."""

import pickle
from pathlib import Path

import pandas
import pytest

import warmath


def assert_is_file(table, path):
    assert list(table) == list(pandas.read_csv(path))
    figures = table.drop(columns=["side", "kind"]).astype(float)
    pandas.testing.assert_frame_equal(figures, pandas.read_csv(path)[list(figures)].astype(float))


@pytest.mark.parametrize("example", ["summoner", "middle-earth", "fight-club"])
def test_a_battles_timeline_is_its_commands(example, command):
    command("run", example, "--seed", 2, "--timeline", "command.csv")
    battle = warmath.run(example, seed=2, timeline="call.csv")
    assert Path("call.csv").read_bytes() == Path("command.csv").read_bytes()
    table = pickle.loads(pickle.dumps(battle)).timeline()
    assert_is_file(table, "command.csv")
    left = table[table["round"] == battle.rounds].groupby("side").alive.sum()
    assert all(left[name] == side.alive for name, side in battle.sides.items())


@pytest.mark.parametrize("example", ["summoner", "middle-earth"])
def test_the_timeline_of_odds_is_its_commands(example, command_json):
    expected = command_json("odds", example, "--seed", 2, "--runs", 30, "--timeline", "command.csv")
    odds = warmath.odds(example, seed=2, runs=30, timeline=Path("call.csv"))
    assert odds.to_dict() == expected
    assert Path("call.csv").read_bytes() == Path("command.csv").read_bytes()
    assert_is_file(pickle.loads(pickle.dumps(odds)).timeline(), "command.csv")
    left = odds.timeline(by="side").groupby("side").alive.last()
    assert dict(left) == pytest.approx({side: spread.mean for side, spread in odds.survivors.items()})


def test_mistakes_name_their_remedy():
    with pytest.raises(warmath.WarmathError, match="timeline=True"):
        warmath.odds("dice-duel", runs=10, timeline=False).timeline()
    with pytest.raises(warmath.WarmathError, match="kind, side"):
        warmath.odds("dice-duel", runs=10, timeline=True).timeline(by="unit")
    for call in (warmath.run, warmath.odds):
        with pytest.raises(warmath.WarmathError, match="name the same file"):
            call("dice-duel", html="out", timeline="out")
