// The released seeded results, in WebAssembly. The engine is the studio's own, run here without a page.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import * as engine from "../../studio/generated/engine.js";

const inRepository = (path) => new URL(`../../${path}`, import.meta.url);
const stored = (path) => readFileSync(inRepository(`crates/warmath-cli/tests/${path}`));
const linesOf = (gzipped) => String(gunzipSync(gzipped)).trim().split("\n");

// The engine tells its progress as a worker would.
globalThis.postMessage = () => {};
engine.initSync({ module: readFileSync(inRepository("studio/generated/engine_bg.wasm")) });

function textOf(files) {
  const [names, contents] = [Object.keys(files), Object.values(files).map((content) => Buffer.from(content))];
  return engine.open(
    names,
    contents.map(({ length }) => length),
    Buffer.concat(contents),
    "",
  ).offers[0].text;
}

function answer(text, question, effort, measure) {
  engine.prepare({ inquiry: { text, file: "x.toml", question, effort, measure } }, 0);
  engine.run();
  return JSON.parse(engine.conclude().json);
}

/** Objects may have gained fields, and sums of probabilities may be made in another order. */
function assertKept(old, now, place) {
  if (typeof old === "number" && !Number.isInteger(old)) return assert.ok(Math.abs(old - now) < 1e-9, place);
  if (!(old instanceof Object)) return assert.equal(now, old, place);
  if (Array.isArray(old)) assert.equal(now?.length, old.length, place);
  for (const key of Object.keys(old)) if (key !== "version") assertKept(old[key], now?.[key], `${place}.${key}`);
}

function scenarioOf(name) {
  const files = (...names) => Object.fromEntries(names.map((one) => [one, stored(`format-1/scenarios/${one}`)]));
  if (name === "armies") return 'game = "armies"\n';
  if (name === "scenarios/armies.toml")
    return textOf(files("armies.toml", "bestiary.toml", "units.csv", "weapons.xlsx"));
  if (name === "scenarios/club.toml") return textOf(files("club.toml", "attackers.txt"));
  if (name.startsWith("scenarios/")) return textOf(files(name.slice("scenarios/".length)));
  const path = name.startsWith("std/")
    ? name.replace("std", "packs")
    : `${name === "as-written" ? "rules" : "examples"}/${name}`;
  return String(readFileSync(inRepository(`crates/warmath/${path}.toml`)));
}

const FLAGS = [
  "runs",
  "seed",
  "mode",
  "set",
  "vary",
  "tune",
  "target",
  "budget",
  "max-units",
  "pool",
  "pin",
  "measure",
  "timeline",
];

function ask(command) {
  const options = Object.fromEntries(FLAGS.map((flag) => [flag, { type: "string", multiple: true }]));
  const { positionals, values } = parseArgs({ args: command.split(" "), options, strict: false });
  const { runs, seed, mode, set = [], vary, tune, target, budget, pool, pin = [], exact } = values;
  const settings = [...set.map((one) => one.split("=")), ["seed", seed?.[0]], ["mode", mode?.[0]]];
  const withSetting = (text, [key, value]) =>
    value ? engine.edit(text, { do: "set", path: [key], text: value }).text : text;
  const names = pool?.[0].split(",") ?? [];
  const purse = { budget: Number(budget), max_units: Number(values["max-units"]), pool: names, weapons: false };
  const question = {
    ask: positionals[0],
    timeline: "timeline" in values,
    pool: names,
    against: [],
    target: Number(target),
    vary,
    tune,
    purse,
    pin,
  };
  const sampled = runs ? { by: "runs", runs: Number(runs) } : { by: "precision", width: 0.005, is_best_effort: false };
  return answer(
    settings.reduce(withSetting, scenarioOf(positionals[1])),
    question,
    exact ? { by: "exact" } : sampled,
    values.measure?.[0],
  );
}

for (const folder of ["format-1", "format-2"]) {
  test(`the lab's stored answers of ${folder}`, () => {
    const asked = /^warmath ((?:odds|sweep|weights|matrix|best|meta|balance|tiers|price|why) .*) --json > (.*)$/gm;
    const commands = [...String(stored(`${folder}/made-with.txt`)).matchAll(asked)];
    assert.ok(commands.length >= 17);
    for (const [, command, file] of commands) assertKept(JSON.parse(stored(`${folder}/${file}`)), ask(command), file);
  });

  test(`the stored replays of ${folder}, event for event`, () => {
    const names = readdirSync(inRepository(`crates/warmath-cli/tests/${folder}/replays`));
    for (const name of names.filter((name) => !name.includes("coarse"))) {
      const file = stored(`${folder}/replays/${name}`);
      const [header, ...events] = linesOf(file).map((line) => JSON.parse(line));
      const again = linesOf(engine.record(textOf({ [name]: file }), header.seed)).slice(1);
      assertKept(
        events,
        again.map((line) => JSON.parse(line)),
        name,
      );
    }
  });
}

test("the 400 battles under random rules that release 1.0.0 recorded", () => {
  const battles = linesOf(readFileSync(inRepository("crates/warmath/tests/recorded/battles-1.0.0.jsonl.gz")));
  assert.equal(battles.length, 400);
  for (const { scenario, events, hash } of battles.map((line) => JSON.parse(line))) {
    const played = linesOf(engine.record(textOf({ "x.json": JSON.stringify(scenario) }), scenario.seed)).slice(1, -1);
    const fnv = (sum, byte) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * 0x100000001b3n);
    const found = Buffer.from(played.join("")).reduce(fnv, 0xcbf29ce484222325n);
    assert.deepEqual([played.length, found], [events, BigInt(`0x${hash}`)], JSON.stringify(scenario));
  }
});

test("abilities that set each other off without end are refused, and the stack holds", () => {
  const text =
    'a = "Knight(echo=1, health=1000000)"\nb = "Knight(echo=1, health=1000000)"\n[abilities.echo]\non = "hit"\nto = "self"\ndo = [{ damage = 1, target = "source", as_strike = true }]';
  assert.throws(
    () => engine.record(text, 1),
    ({ faults }) => /256/.test(faults[0].message),
  );
});
