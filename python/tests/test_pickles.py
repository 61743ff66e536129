"""Pickles of a release open in every later one."""

import io
import json
import lzma
import pickle
from pathlib import Path

import pytest
import stored
import surface

import warmath

RELEASED = {
    f"{file.stem}: {name}": specimen
    for file in sorted((Path(__file__).parent / "released").glob("pickles-*.xz"))
    for name, specimen in pickle.loads(lzma.decompress(file.read_bytes())).items()
}


class PublicOnly(pickle.Unpickler):
    def find_class(self, module, name):
        return surface.exports()[f"{module}.{name}"]


def as_far_as(now, then):
    """`now`, less the keys that `then` did not have yet."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


@pytest.mark.parametrize("name", RELEASED)
def test_a_stored_pickle_opens_and_shows_what_it_did(name):
    data, then = RELEASED[name]
    assert as_far_as(stored.view(pickle.loads(data)), then) == then


def test_a_pickle_names_nothing_but_public_classes():
    for item in stored.specimens().values():
        data = io.BytesIO()
        pickler = pickle.Pickler(data)
        pickler.dispatch_table = {}  # Importing Dask changes how every exception is pickled.
        pickler.dump(item)
        assert stored.view(PublicOnly(io.BytesIO(data.getvalue())).load()) == stored.view(item)


def test_a_result_is_the_same_whichever_release_made_it():
    stored_rolls, rolls = pickle.loads(RELEASED["pickles-1: rolls"][0]), warmath.dice("2d6", roll=3, seed=1)
    rolls.__setstate__(rolls.__getstate__() | {"json": json.dumps(rolls.to_dict() | {"version": "9.9.9"})})
    assert len({stored_rolls, rolls}) == 1


def test_a_result_of_another_release_may_have_more_fields_or_fewer():
    odds = warmath.odds("dice-duel", runs=10)
    data = odds.to_dict() | {"novelty": 1}
    data["score"]["novelty"] = 2
    del data["survivors"]
    other = pickle.loads(pickle.dumps(odds))
    other.__setstate__(odds.__getstate__() | {"json": json.dumps(data)})
    assert (other.score, other.survivors, other.to_dict()) == (odds.score, None, data)
