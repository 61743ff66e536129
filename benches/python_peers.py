"""The Python peers' half of compare.py: prints the rate of the case named."""

import sys
import time
from collections.abc import Callable
from typing import Any

import icepool
import magent2
import numpy


def magent() -> float:
    """Agent-steps a second of the raw engine: 100,000 agents with random actions, for 30 steps."""
    gridworld = magent2.gridworld
    config = gridworld.Config()
    config.set({"map_width": 1581, "map_height": 1581, "seed": 1})
    ranges = {"view_range": gridworld.CircleRange(6), "attack_range": gridworld.CircleRange(1.5)}
    kind = config.register_agent_type(
        "fighter", {"width": 1, "length": 1, "hp": 10, "speed": 2, "damage": 2, **ranges}
    )
    for _ in range(2):
        config.add_group(kind)
    world = magent2.GridWorld(config)
    world.reset()
    for side in world.get_handles():
        world.add_agents(side, method="random", n=50_000)
    random = numpy.random.default_rng(1)
    seconds, steps = 0.0, 0
    for _ in range(30):
        actions = [
            (
                side,
                random.integers(world.get_action_space(side)[0], size=world.get_num(side), dtype=numpy.int32),
            )
            for side in world.get_handles()
        ]
        began = time.perf_counter()
        for side, chosen in actions:
            world.set_action(side, chosen)
        world.step()
        world.clear_dead()
        seconds += time.perf_counter() - began
        steps += sum(len(chosen) for _, chosen in actions)
    return steps / seconds


def duel(health: tuple[int, int], first: Any, second: Any) -> Any:
    def one_round(own: int, other: int) -> Any:
        def answer(left: int) -> Any:
            return (own, 0) if left == 0 else second.map(lambda roll: (max(own - roll, 0), left))

        return (own, other) if 0 in (own, other) else first.map(lambda roll: max(other - roll, 0)).map(answer)

    return icepool.Die([health]).map(one_round, repeat="inf", star=True)


def once(work: Callable[[], Any]) -> float:
    began = time.perf_counter()
    work()
    return 1 / (time.perf_counter() - began)


CASES: dict[str, Callable[[], float]] = {
    "magent2": magent,
    "100d100": lambda: once(lambda: 100 @ icepool.d(100)),
    "100d20kh50": lambda: once(lambda: icepool.d(20).highest(100, 50)),
    "exact-13": lambda: once(lambda: duel((13, 15), icepool.d(10), icepool.d(10))),
    "exact-100": lambda: once(lambda: duel((100, 100), icepool.d(10), icepool.d(10))),
    "exact-200": lambda: once(lambda: duel((200, 200), 2 @ icepool.d(6) + 3, 3 @ icepool.d(6))),
}

if __name__ == "__main__":
    print(CASES[sys.argv[1]]())
