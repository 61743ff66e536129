"""What the lab and the dice warn of is a Python warning, at the caller's line."""

import pytest

import warmath
from warmath import WarmathWarning


def test_a_labs_warning_is_issued_and_kept():
    with pytest.warns(
        WarmathWarning, match="stalemate or other draw score a half, and were passed over"
    ) as caught:
        balance = warmath.balance("Knight", "Healer", tune={"units.Knight.attack": "0..7"})
    assert [warning.filename for warning in caught] == [__file__]
    assert balance.warnings[0].help == caught[0].message.diagnostic.help
    assert (balance.pairings[0].draws, balance.after) == (0, 1)


def test_draws_are_counted():
    matrix = warmath.matrix("Healer", "Knight", pool=["Warrior"])
    assert (matrix.armies, matrix.draws[0], matrix.warnings) == (["a", "b", "Warrior"], [1, 0, 0], [])
    purse = {"budget": 100, "max_units": 1, "pool": "Healer"}
    meta = warmath.meta("armies", **purse)
    assert (meta.converged, meta.draws, warmath.best({"b": "Healer"}, **purse).armies[0].draws) == (
        True,
        1,
        1,
    )


@pytest.mark.parametrize("options", [{}, {"html": "d66.html"}, {"roll": 3}])
def test_doubtful_dice_warn_once(options):
    with pytest.warns(WarmathWarning, match="66 sides") as caught:
        warmath.dice("d66", **options)
    assert len(caught) == 1
