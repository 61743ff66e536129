"""Measures, casualties and best effort."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import warmath

BATTLE = {"a": "2 Infantry, Tank", "b": "3 Infantry", "rules": "std/axis-allies"}


def test_a_measure_agrees_with_the_casualties():
    odds = warmath.odds(BATTLE, exact=True, measure="a.kills >= 2")
    assert odds.measures[0].mean.value == pytest.approx(odds.casualties["a"].kills.at_least[2].value)
    lives = odds.figures().query("figure == 'lives' and name == 'Tank'")
    assert list(lives.value) == [odds.casualties["a"].units[1].lives.value]


def test_workers_give_the_same_figures():
    with ThreadPoolExecutor(2) as pool:
        for ask, more in [(warmath.odds, {}), (warmath.sweep, {"vary": {"units.Tank.attacks_on": [3, 4]}})]:
            options = {"measure": "b.cost_lost - a.cost_lost", "runs": 500, "seed": 1, **more}
            assert ask(BATTLE, executor=pool, **options) == ask(BATTLE, **options)


def test_an_aimed_frame_has_the_measure():
    best = warmath.best(BATTLE, budget=9, measure="b.cost_lost", exact=True)
    assert list(best.to_pandas().value) == [army.value.value for army in best.armies]


def test_best_effort_says_which_it_was():
    assert warmath.odds(BATTLE, best_effort=True).method == "exact"
    assert warmath.odds("middle-earth", best_effort=True, runs=5).method == "sampled"


@pytest.mark.parametrize(
    ("options", "words"),
    [({"measure": "rounds"}, "needs a `target`"), ({"best_effort": True, "exact": True}, "cannot be used")],
)
def test_options_that_do_not_fit_are_refused(options, words):
    with pytest.raises(warmath.WarmathError, match=words):
        warmath.balance(BATTLE, tune={"units.Tank.cost": "1..3"}, **options)
