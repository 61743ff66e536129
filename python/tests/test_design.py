"""The designer's questions."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import warmath

TABLE = "Name,HP,ATK,Cost\r\nAnt,40,d6,9\r\nBat,80,d6,1\r\n"
COST = {"cost": "Cost"}
ROSTER = {"budget": 12, "max_units": 3, "pool": "Ogre,Viper,Ghoul,Archer,Mender,Bulwark"}
QUESTIONS = {
    "tiers": lambda **more: warmath.tiers("auto-battler", **ROSTER, **more),
    "price": lambda **more: warmath.price("auto-battler", **ROSTER, **more),
    "why": lambda **more: warmath.why("auto-battler", **more),
    "diff": lambda **more: warmath.diff("auto-battler", {"rules": "auto-battler", **OTHER}, **more),
    "test": lambda **more: warmath.test("dice-duel", set={"expect": EXPECTED}, **more),
    "best": lambda **more: warmath.best("auto-battler", **ROSTER, against={"wall": 2, "rot": 1}, **more),
    "order": lambda **more: warmath.best_order(
        "Healer, Lancer(attack=d8), Knight", "3 Warrior", measure="a.health", **more
    ),
}
OTHER = {"a": "2 Ogre", "b": "3 Ghoul"}
EXPECTED = [{"score": [0.4, 0.6]}, {"measure": "rounds", "mean": [2, 3], "set": {"units.Guard.health": 9}}]


class Counting(ThreadPoolExecutor):
    tasks = 0

    def submit(self, *args):
        self.tasks += 1
        return super().submit(*args)


@pytest.mark.parametrize("name", QUESTIONS)
def test_workers_give_the_local_answer(name):
    local = QUESTIONS[name](runs=300, seed=1)
    with Counting(2) as pool:
        assert QUESTIONS[name](runs=300, seed=1, executor=pool) == local
    assert pool.tasks > 0
    copy = pickle.loads(pickle.dumps(local))
    assert copy.to_pandas().equals(local.to_pandas())
    assert len(local.to_pandas()) > 0


def test_price_writes_a_table_and_keeps_the_old_one(tmp_path):
    table = tmp_path / "units.csv"
    table.write_bytes(TABLE.encode())
    price = warmath.price(
        units=table, columns=COST, budget=12, max_units=3, runs=2000, seed=1, write=True, quiet=True
    )
    costs = price.costs
    assert table.read_bytes().decode() == TABLE.replace(",9", f",{costs['Ant']}").replace(
        ",1\r", f",{costs['Bat']}\r"
    )
    assert (tmp_path / "units.csv.bak").read_bytes().decode() == TABLE
    old = tmp_path.joinpath("units.csv.bak").rename(tmp_path / "old.csv")
    changes = warmath.diff(old, table, columns=COST, quiet=True).changes
    assert [change.key for change in changes] == ["units.Ant.cost", "units.Bat.cost"]
