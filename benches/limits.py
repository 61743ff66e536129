#!/usr/bin/env python3
"""Tries input at each limit and just past it, under a cap of 2 GiB and 10 seconds of processor time.

It needs Linux and a release build. It exits with 1 if a trial ends otherwise than docs/limits.md says.
"""

import argparse
import gzip
import json
import os
import resource
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

MIB = 1 << 20
MEMORY = 2048 * MIB
SECONDS = 10

SCENARIO_BYTES = 16 * MIB
SCENARIO_PARTS = 1_200_000
FILE_BYTES = 256 * MIB
REPLAY_BYTES = 512 * MIB
REPLAY_LINE_BYTES = 128 * MIB
CREATURES = 2_000_000
DEFENDERS = 20_000_000
BUILT_IN_UNITS = 8

Text = Iterable[str]


@dataclass
class File:
    """An argument that stands for a file. It is written in pieces, so that this script stays small."""

    name: str
    text: Text

    def write(self, folder: Path) -> str:
        path = folder / self.name
        with gzip.open(path, "wt", 1) if path.suffix == ".replay" else path.open("w") as file:
            file.writelines(self.text)
        return self.name


@dataclass
class Trial:
    name: str
    words: list[str | File]
    refusal: str | None = None
    """What the message must hold. Without one, the command must succeed."""
    is_long: bool = False
    """Whether the input asks for so much play that the time may run out."""


def repeated(piece: str, count: int) -> Iterator[str]:
    batch = max(1, MIB // len(piece))
    return (piece * min(batch, count - done) for done in range(0, count, batch))


def filled(head: str, piece: str, tail: str, size: int) -> Text:
    """As many pieces as fit in `size` bytes."""
    return chain([head], repeated(piece, (size - len(head) - len(tail)) // len(piece)), [tail])


def numbered(line: str, count: int) -> Iterator[str]:
    return (line.replace("#", str(number)) for number in range(1, count + 1))


def toml(*parts: Text) -> File:
    return File("trial.toml", chain(*parts))


def duel(*parts: Text) -> list[str | File]:
    return ["run", toml(["a = 'Knight'\nb = 'Knight'\n"], *parts)]


def club(*parts: Text) -> list[str | File]:
    return ["club", File("trial.txt", chain(*parts)), "-q"]


def edge(name: str, limit: int, words: Callable[[int], list[str | File]], refusal: str = "") -> list[Trial]:
    """A trial at the limit, and one past it."""
    return [
        Trial(f"{name}: at", words(limit)),
        Trial(f"{name}: past", words(limit + 1), refusal or f"{limit:,}"),
    ]


def nested(inner: str, depth: int) -> str:
    return "(" * depth + inner + ")" * depth


def ability(keys: str) -> list[str]:
    return [f"units.Knight.trick = 1\n[abilities.trick]\non = 'turn'\n{keys}\n"]


def files() -> Iterator[Trial]:
    size, too_many = f"{SCENARIO_BYTES // MIB} MiB", f"{SCENARIO_PARTS:,}"
    for name, head, piece, tail, refusal in [
        ("empty.toml", "game = 'club'", "\n", "", None),
        ("numbers.toml", "a = [", "1,", "]", too_many),
        ("tables.toml", "a = [", "{a.a=1},", "]", too_many),
        ("tables.json", '{"a": [', '{"a":1},', "1]}", too_many),
    ]:
        yield Trial(
            f"scenario file: {name}",
            ["check", File(name, filled(head, piece, tail, SCENARIO_BYTES))],
            refusal,
        )
    # The least text for the most memory, with as many parts as are allowed.
    for name, head, piece, tail, parts in [
        ("numbers.toml", "a = [", "1,", "]", 2),
        ("tables.toml", "a = [", "{a=1},", "]", 6),
        ("dots.toml", "a = [", "{" + "a." * 28 + "a=1},", "]", 62),
        ("faults.toml", "", "=\n", "", 1),
        ("brackets.toml", "a = ", "[", "", 1),
        ("brackets.json", "", "[", "", 1),
        ("tables.json", '{"a": [', '{"a":' * 28 + "1" + "}" * 28 + ",", "1]}", 57),
    ]:
        text = chain([head], repeated(piece, (SCENARIO_PARTS - 5) // parts), [tail])
        yield Trial(f"scenario parts: {name}", ["check", File(name, text)], "error")
    lines = chain(['{"attackers": ['], repeated('"elf 9 d6 1",', SCENARIO_PARTS - 3), ['"elf"]}'])
    yield Trial("scenario parts: attackers.json", ["run", File("trial.json", lines), "-q"])
    yield Trial("scenario file: past", ["run", toml(repeated("\n", SCENARIO_BYTES + 1))], size)
    for command in ["run", "batch", "club", "replay"]:
        yield Trial(f"endless file: {command}", [command, "/dev/zero"], " MiB")
    yield from edge(
        "definitions",
        10_000,
        lambda n: ["check", toml(numbered("units.U#.health = 1\n", n - BUILT_IN_UNITS))],
    )
    yield from edge("name", 100, lambda n: duel([f"units.{'x' * n}.health = 1"]))
    yield from edge("stat", 10**9, lambda n: ["fight", f"Knight(health={n}, attack={n})", "Knight"])
    flag: list[str | File] = ["--rules", File("rules.toml", ["units.Knight.attack = 8"])]
    yield from edge("rules files", 256, lambda n: ["fight", "Knight", "Knight", *(flag * n)])
    yield Trial("nested tables: past", duel(["x." * 33, "x = 1"]), "32 levels")
    yield Trial(
        "variables", ["run", toml(filled("vars.v = 1e-300\na = '", "{v}", "'", SCENARIO_BYTES))], "limit"
    )


def dice() -> Iterator[Trial]:
    yield from edge("dice in a pool", 10_000, lambda n: ["dice", f"{n}d6"])
    yield from edge("sides", 10**6, lambda n: ["dice", f"d{n}"])
    yield from edge("formula", 1000, lambda n: ["dice", "d6+" * 333 + "1" * (n - 999)], "1000")
    yield from edge("nested dice", 32, lambda n: ["dice", nested("d6", n)])
    yield from edge("rolls", 10**7, lambda n: ["dice", "4d6kh3", "--json", "--roll", str(n)])
    for text in ["2d1000000", "10000d20", "d60000+d60000", "d2500*d2500", "1000d20kh300", "1000d6!"]:
        yield Trial(f"distribution: {text}", ["dice", text])
    for text in [
        "3d1000000",
        "10000d1000000",
        "d70000+d70000",
        "d4400*d4400",
        "10000d100kh5000",
        "d100!>=2*d100!>=2",
    ]:
        yield Trial(f"distribution: {text}", ["dice", text], "limit")


def armies() -> Iterator[Trial]:
    yield from edge("units", 10**7, lambda n: ["fight", f"{n} Knight", "Knight"])
    army = "10000000 Knight"
    yield Trial("units: all unlike", ["fight", "5000000 (Warrior, Healer)", "Knight", "--json"])
    yield Trial("units on both sides", ["fight", army, army, "--set", "rounds=1000"])
    yield Trial(
        "units in many armies",
        ["check", toml(numbered("armies.a# = '5000000 (Warrior, Healer)'\n", 200))],
        "muster",
    )
    yield Trial(
        "units on both sides: odds",
        ["odds", "10000000 Knight(attack=d9)", army, "--set", "rounds=1000", "--runs", "3"],
    )
    yield Trial(
        "units on both sides: to the end", ["fight", "10000000 Knight", "10000000 Knight"], is_long=True
    )
    yield from edge(
        "entries",
        10**5,
        lambda n: ["run", toml(["b = 'Knight'\na = '"], numbered("Knight(health=#),", n), ["'"])],
    )
    yield Trial(
        "entries in many texts",
        ["run", toml(["b = 'Knight'\na = ["], repeated("'Knight',", 500_000), ["]"])],
        "100,000",
    )
    yield Trial(
        "entries with weapons",
        ["run", toml(["b = 'Knight'\na = '("], repeated("Knight,", 99_999), [") + 1000 Sword'"])],
        "muster",
    )
    yield Trial(
        "entries with dice weapons",
        [
            "run",
            toml(
                ["weapons.Sword.attack = 'd6'\nb = 'Knight'\na = '("],
                repeated("Knight,", 2900),
                [") + 1000 Sword'"],
            ),
        ],
    )
    yield Trial(
        "entries with changes",
        [
            "run",
            toml(
                ["b = 'Knight'\na = '("],
                repeated("Knight,", 99_999),
                [")"],
                repeated("(attack=1)", 10**5),
                ["'"],
            ),
        ],
        "limit",
    )
    yield Trial(
        "entries with stats",
        [
            "run",
            toml(
                numbered("stats.s# = {}\n", 990), ["b = 'Knight'\na = '"], repeated("Knight,", 28_000), ["'"]
            ),
        ],
    )
    yield Trial(
        "units with stats",
        [
            "run",
            toml(
                numbered("stats.s# = {}\n", 990),
                ["b = 'Knight'\na = '1000000 Knight'\n"],
                ability("do = [{ add = { s1 = 1 } }]"),
            ),
        ],
        "limit",
    )
    yield from edge("weapons held", 1000, lambda n: ["fight", f"Knight + {n} Sword", "Knight"])
    yield from edge("nested groups", 32, lambda n: ["fight", nested("Knight", n), "Knight"])
    yield from edge(
        "nested expression", 32, lambda n: duel(ability(f"do = [{{ heal = '{nested('1', n)}' }}]"))
    )
    yield Trial(
        "ability steps: past", duel(ability("do = [{ heal = 1, times = 1000000000 }]")), "200,000,000"
    )
    yield Trial(
        "ability steps: dice",
        duel(ability("do = [{ heal = '10000d1000', times = 1000000000 }]")),
        "200,000,000",
    )
    copy = "units.Knight.t# = 1\nabilities.t#.base = 'vampirism'\n"
    yield from edge("abilities in a battle", 128, lambda n: duel(numbered(copy, n)))
    echo = "units.Knight.echo = 1\n[abilities.echo]\non = 'damage'\ndo = [{ damage = 1, target = 'source' }]"
    yield Trial("ability chain: past", duel([echo]), "256 deep")
    yield Trial("summons", duel(ability("do = [{ summon = '10000000 Knight' }]")))
    giant = "Knight(health=1000000000, attack=1)"
    yield Trial("rounds", ["fight", giant, giant], is_long=True)


def maps() -> Iterator[Trial]:
    def on_map(units: int, rows: Text, *more: str) -> list[str | File]:
        head = f"mode = 'field'\na = '{units} Knight'\nb = '{units} Warrior'\n"
        return ["run", toml([head, *more, "field.map = '''\n"], rows, ["'''\n"]), "-q"]

    def plain(width: int, height: int) -> Text:
        return repeated(f"a{'.' * (width - 2)}b\n", height)

    def maze(rows: int) -> Text:
        bends = [f"{'#' * 499}.\n", f"{'.' * 500}\n", f".{'#' * 499}\n", f"{'.' * 500}\n"]
        return [f"a{'.' * 499}\n", *bends * (rows // 4 - 1), bends[0], f"b{'.' * 499}\n"]

    yield from edge("map: side", 1000, lambda n: on_map(10, plain(n, 10)))
    yield from edge("map: cells", 250, lambda n: on_map(10, plain(1000, n), "rounds = 20\n"), "250,000")
    yield from edge("map: units", 5000, lambda n: on_map(n, plain(200, 200), "rounds = 2\n"))
    yield Trial("map: a maze", on_map(1, maze(500)), is_long=True)


def clubs() -> Iterator[Trial]:
    yield from edge("attackers", 10**7, lambda n: club(repeated("elf 9 d6 1\n", n)))
    yield from edge("different attacks", 10**5, lambda n: club(numbered("elf 9 d6+# 1\n", n)))
    for name, attack, count in [("wide", "d500+d500+#", 23_000), ("long", "d2+" * 330 + "#", 3000)]:
        line = f"elf 99 {attack} 1\n"
        yield Trial(
            f"different attacks: {name}",
            [*club(numbered(line, count)), "--set", "defender.health=1000000000"],
        )
        yield Trial(f"different attacks: too {name}", club(numbered(line, 10**5)), "100,000")
    yield Trial(
        "attackers: late faults",
        club(repeated("dragonborn 100 2d6+3 10\n", 9_999_000), numbered("x#\n", 200)),
        "unknown class",
    )
    for name, head, piece, refusal in [
        ("comments", "elf\n", "#" * 99 + "\n", None),
        ("titles", "", "my list\n", "1,000 lines"),
        ("one line", "", "a ", "100,000 bytes"),
        ("empty rows", "elf\n", "," * 99_999 + "\n", None),
    ]:
        yield Trial(f"attacker file: {name}", club(filled(head, piece, "", FILE_BYTES)), refusal)
    yield Trial("attacker file: past", club(repeated("\n", FILE_BYTES + 1)), f"{FILE_BYTES // MIB} MiB")
    classes = [word for n in range(45) for word in ["--set", f"classes.c{n}.base=elf"]]
    ratio = ["--set", "attackers_per_defender=1", "--set", "rounds=1000"]
    yield from edge(
        "defenders",
        DEFENDERS // 50,
        lambda n: [*club(repeated("elf\n", n)), *classes, *ratio],
        f"{DEFENDERS:,}",
    )


def worlds() -> Iterator[Trial]:
    def world(creatures: int, size: str, *more: str) -> list[str | File]:
        orcs, elves = str(creatures // 2), str(creatures - creatures // 2)
        return [
            "world",
            "--orcs",
            orcs,
            "--elves",
            elves,
            "--trolls",
            "0",
            "--size",
            size,
            "--days",
            "1",
            *more,
        ]

    yield from edge("creatures", CREATURES, lambda n: world(n, "10000"))
    yield Trial("creatures: packed", world(CREATURES, str(int(CREATURES**0.5) + 2)))
    items = ["--set", f"items.weapon.count={CREATURES - 8}"]
    yield Trial("creatures and items", world(CREATURES, "10000", *items))
    yield from edge("grid cells", 10_000, lambda n: world(100, str(n)), "100,000,000")
    yield from edge("grid side", 30_000, lambda n: world(100, f"{n}x3000"))
    yield from edge("speed", 1000, lambda n: world(10_000, "10000", "--set", f"creatures.orc.speed={n}"))
    yield from edge(
        "horde distance", 1000, lambda n: world(100_000, "10000", "--set", f"hordes.distance={n}")
    )


def lab() -> Iterator[Trial]:
    yield from edge(
        "sweep points",
        2500,
        lambda n: ["sweep", "dice-duel", "--vary", f"units.Knight.health=1..{n}", "--runs", "100"],
    )
    yield from edge(
        "tuned keys",
        32,
        lambda n: [
            "balance",
            toml(["rules = 'dice-duel'\na = 'Rogue'\nb = 'Guard'\n"], numbered("units.U#.health = 1\n", n)),
            *numbered("--tune=units.U#.health=1..9", n),
            "--runs=200",
        ],
    )
    yield Trial("range: past", ["sweep", "dice-duel", "--vary", f"rounds=1..{10**18}"], "100,000")
    yield Trial("runs: past", ["odds", "dice-duel", "--runs", str(10**12 + 1)], f"{10**12:,}")
    for name, army, refusal in [
        ("within", "Knight(health=700, attack=d4)", None),
        ("past", "Knight(health=2000, attack=d4)", "1,000,000"),
        ("wide dice", "Knight(health=2000000, attack=d1000000)", "1,000,000"),
        ("long lines", "100000 Knight(attack=d4)", "1,000,000"),
        ("cycles", "Vampire(health=600, attack=d20, vampirism=90, regeneration=3)", "1,000,000,000"),
    ]:
        yield Trial(f"exact states: {name}", ["odds", army, army, "--exact"], refusal)
    yield from edge(
        "matrix", 1000, lambda n: ["matrix", toml(numbered("armies.a# = 'Knight(health=#)'\n", n))]
    )
    yield Trial(
        "sweep of large armies",
        ["sweep", "500000 (Warrior, Healer)", "Knight", "--vary", "units.Knight.health=1..2500"],
        "800 MiB",
    )
    yield from edge(
        "searched units",
        200,
        lambda n: ["best", "Knight", "20 Knight", "--budget", "2000", "--max-units", str(n)],
    )
    yield Trial("threads: many", ["odds", "dice-duel", "--threads", "256"])
    yield Trial("threads: past", ["odds", "dice-duel", "--threads", "1025"], "1,024")


def replays() -> Iterator[Trial]:
    label = {"warmath": "replay", "format": 1, "version": "0.1.0", "game": "armies", "seed": 1}
    opening = json.dumps(label)[:-1] + ', "scenario": '
    header = opening + "{}}\n"
    joined = '{"event":"joined","unit":#,"side":"a","name":"x#","health":1,"full_health":1,"stats":[]}\n'
    first = header + joined.replace("#", "0")
    line = f"{REPLAY_LINE_BYTES // MIB} MiB"
    whole = f"{REPLAY_BYTES // MIB:,} MiB"
    for name, text, refusal in [
        ("one line", repeated("x", REPLAY_LINE_BYTES + 1), line),
        ("empty lines", chain([header], repeated("\n", REPLAY_BYTES)), whole),
        ("events", filled(header, '{"event":"tick"}\n', "", REPLAY_BYTES), "cut short"),
        ("fighters", chain([first], numbered(joined, REPLAY_BYTES // (len(joined) + 14))), "cut short"),
        ("long header", filled(opening + "[", "1,", "1]}\n", REPLAY_LINE_BYTES), "3,000,000"),
        (
            "long event",
            chain(
                [first], filled('{"event":"arranged","side":"a","order":[', "0,", "0]}\n", REPLAY_LINE_BYTES)
            ),
            "3,000,000",
        ),
    ]:
        yield Trial(f"replay: {name}", ["replay", File("trial.replay", text)], refusal)
    for name, head, piece, tail, count in [
        ("header", opening + "[", '{"a":1},', "1]}\n", 999_990),
        ("event", first + '{"event":"tick","x":[', "[1],", "1]}\n", 1_499_990),
        (
            "result",
            header + '{"event":"ended","ending":"limit"}\n{"result":{"x":[',
            "[1],",
            "1]}}\n",
            9_999_990,
        ),
    ]:
        text = chain([head], repeated(piece, count), [tail])
        yield Trial(f"replay parts: {name}", ["replay", File("trial.replay", text)], "error")
    yield Trial(
        "replay: saving",
        ["fight", "1000000 Knight", "1000000 Knight", "-q", "--save", "out"],
        whole,
        is_long=True,
    )
    yield Trial("page: within", ["fight", "9000 Knight", "9000 Knight", "--html", "out"])
    yield Trial("page: past", ["fight", "100000 Knight", "100000 Knight", "--html", "out"], "500,000")


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS + 1))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def attempt(program: Path, trial: Trial) -> bool:
    """Prints a row, and returns whether the trial ended as it should."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+", errors="replace") as messages:
        words = [word if isinstance(word, str) else word.write(Path(folder)) for word in trial.words]
        # `batch` gives a faulty line's error as its answer.
        answers = messages if words[0] == "batch" else subprocess.DEVNULL
        process = subprocess.Popen(
            [program, *words], cwd=folder, stdout=answers, stderr=messages, preexec_fn=cap
        )
        _, status, usage = os.wait4(process.pid, 0)
        code = process.returncode = os.waitstatus_to_exitcode(status)
        messages.seek(0)
        said = messages.read(MIB)
    is_out_of_time = code == -signal.SIGXCPU
    is_expected = code == 0 if trial.refusal is None else code == 2 and trial.refusal in said
    is_sound = is_expected or (is_out_of_time and trial.is_long)
    ending = "out of time" if is_out_of_time else {0: "done", 2: "refused"}.get(code, f"exit {code}")
    figures = f"{usage.ru_utime + usage.ru_stime:5.1f} s {usage.ru_maxrss // 1024:5} MiB"
    remark = "" if is_sound else f"  WRONG {said.strip()[:120]!r}"
    print(f"{trial.name:36} {ending:12}{figures}{remark}", flush=True)
    return is_sound


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="such as target/release/warmath")
    parser.add_argument("words", nargs="*", help="try only those with one of these in their name")
    options = parser.parse_args()
    trials = chain(files(), dice(), armies(), maps(), clubs(), worlds(), lab(), replays())
    chosen = (trial for trial in trials if any(word in trial.name for word in options.words or [""]))
    wrong = sum(not attempt(options.program.resolve(), trial) for trial in chosen)
    raise SystemExit(f"{wrong} went wrong." if wrong else 0)


if __name__ == "__main__":
    main()
