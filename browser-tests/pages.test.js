// Drives every kind of page.

import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { folder, launch, make, open, scrub } from "./support.js";

const browser = await launch();
after(() => browser.close());

const words = (line) => [...line.split(" "), "--seed", "1"];
const HOSTILE = "</script><b>x";

const BATTLES = {
  armies: words("run skirmish"),
  raisings: ["fight", "Knight, Warlord, Wizard, Lancer, Healer", "9 Knight"],
  summons: words("run summoner"),
  abilities: words("run mechanics"),
  straight: ["fight", "40 Knight, 30 Vampire", "60 Lancer", "--mode", "straight"],
  volleys: words("run std/twilight-imperium"),
  board: words("run std/battlegrounds"),
  bridge: words("run bridge"),
  "summons on a map": words("run summoner --mode field"),
  "coarse map": words("run siege --every 5"),
  world: words("world"),
  "coarse world": words("world --every 10"),
  crowd: words("world --orcs 600 --elves 600 --size 200x120"),
  club: words("run fight-club"),
};

const REPORTS = {
  odds: words("odds dice-duel --runs 2000"),
  "exact odds": words("odds dice-duel --exact"),
  timeline: words("odds summoner --runs 200 --timeline timeline.csv"),
  dice: ["dice", "4d6kh3"],
  "wide dice": ["dice", "20d100!"],
  sweep: words("sweep dice-duel --vary units.Guard.health=10..20 --runs 500"),
  "sweep of names": words("sweep dice-duel --vary units.Guard.attack=d6,d12,2d6 --runs 500"),
  "heat map": words("sweep dice-duel --vary units.Guard.health=10..14 --vary units.Rogue.health=9..40 --runs 50"),
  weights: words("weights skirmish --runs 300"),
  matrix: words("matrix auto-battler --runs 100"),
  best: words("best skirmish --budget 45 --max-units 3 --runs 50"),
  meta: words("meta auto-battler --budget 12 --max-units 2 --runs 50"),
  balance: words("balance dice-duel --tune units.Guard.health=10..20 --exact"),
  volley: words("odds std/warhammer --exact"),
  "aimed sweep": words("sweep dice-duel --vary units.Guard.health=10..20 --measure rounds --exact"),
  tiers: words("tiers auto-battler --budget 12 --max-units 3 --runs 50"),
  price: words("price auto-battler --budget 8 --max-units 2 --pool Ogre,Viper,Ghoul --runs 500"),
  why: words("why skirmish --runs 200"),
  diff: words("diff dice-duel skirmish --runs 200"),
  test: words("test dice-duel --set expect=[{score=[0.4,0.6]}]"),
};

const position = async (page) => Number(await page.locator(".timeline").first().inputValue());
const number = (text) => Number(text.replaceAll(",", ""));

async function assertFitsPhone(page) {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.getByText("Light / dark").click();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
}

/** Reads the living from the page as a user would, with the key that shows the next piece. */
async function living(page, count) {
  const pieces = [];
  for (let seen = 0; seen < count; seen++) {
    await page.keyboard.press("n");
    pieces.push(await page.locator(".inspector").textContent());
  }
  return pieces;
}

async function assertShowsResult(page, result) {
  const sides = Object.values(result.sides);
  for (const [index, text] of (await page.locator(".standing").allTextContents()).entries()) {
    const [alive, health] = text.match(/[\d,]+/g).map(number);
    const total = sides[index].survivors.reduce((sum, survivor) => sum + survivor.health * survivor.count, 0);
    assert.equal(alive, sides[index].alive);
    assert.ok(Math.abs(health - total) < 0.501, `${health} is not ${total}`);
  }
  const survivors = sides.flatMap((side) => side.survivors).flatMap((entry) => Array(entry.count).fill(entry));
  if (result.game === "club") return;
  const listed = survivors.sort((one, other) => (one.id ?? 0) - (other.id ?? 0)).slice(0, 8);
  for (const [index, text] of (await living(page, listed.length)).entries()) {
    const { unit, health, at, id } = listed[index];
    const expected = at ? [`${unit} ${id}`, `cell${at.join(", ")}`] : [unit, `health${health} /`];
    for (const part of expected) assert.ok(text.includes(part), `${text} lacks ${part}`);
  }
}

for (const [name, command] of Object.entries(BATTLES)) {
  test(`a replay plays, scrubs and ends at its result: ${name}`, async () => {
    const { file, result } = make(command);
    const { page, faults } = await open(browser, file);
    await scrub(page, 0.5);
    const [middle, standing] = [await position(page), await page.locator(".scores").innerText()];
    await page.keyboard.press("ArrowLeft");
    assert.equal(await position(page), middle - 1);
    await page.keyboard.press("Home");
    await page.locator(".speed").selectOption("256");
    await page.getByLabel("Play or pause").click();
    await page.locator(".banner").waitFor();
    await assertShowsResult(page, result);
    await scrub(page, 0.5);
    assert.equal(await page.locator(".scores").innerText(), standing);
    await assertFitsPhone(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

for (const [name, command] of Object.entries(REPORTS)) {
  test(`a report has its conclusion, a chart and its command: ${name}`, async () => {
    const { page, faults } = await open(browser, make(command).file);
    assert.match(await page.locator("h1").innerText(), /\w.*\.$/);
    assert.ok(await page.locator(".chart, .heat").first().isVisible());
    assert.equal((await page.locator(".command").innerText()).replaceAll("'", ""), `warmath ${command.join(" ")}`);
    assert.doesNotMatch(await page.locator("main").innerHTML(), /[:",]NaN|[:",]-?inf\b/);
    await assertFitsPhone(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

test("each example in a report of odds ends in its outcome", async () => {
  const { page, faults } = await open(browser, make(REPORTS["exact odds"]).file);
  await page.getByText("with seed").nth(1).click();
  for (const [index, winner] of ["Army a wins", "Army b wins"].entries()) {
    const player = page.locator(".player").nth(index);
    await player.getByLabel("Go to the end").click();
    assert.ok((await player.locator(".banner").innerText()).startsWith(winner));
  }
  assert.deepEqual(faults, []);
});

test("a click on a piece shows its stats, and D finds the next death", async () => {
  const { page } = await open(browser, make(["fight", "Knight", "2 Warrior"]).file);
  const { width } = await page.locator(".stage canvas").boundingBox();
  await page.locator(".stage canvas").click({ position: { x: width / 2 - 80, y: 180 } });
  assert.equal(await page.locator(".inspector").textContent(), "Knight a1health50 / 50attack7");
  await page.keyboard.press("d");
  assert.equal(await page.locator(".log .now").innerText(), "Warrior b1 falls to Knight a1");
});

test("a map names its terrains, and a piece says where it stands", async () => {
  const field = { map: "af..b", order: "reading", terrain: { f: { name: HOSTILE, cost: 2 } } };
  writeFileSync(join(folder, "map.json"), JSON.stringify({ mode: "field", a: "Knight", b: "Warrior", field }));
  const { page, faults } = await open(browser, make(words("run map.json")).file);
  assert.ok((await page.locator(".cast").textContent()).includes(`${HOSTILE} (costs 2)`));
  await page.locator(".player").focus();
  for (const key of ["ArrowRight", "n"]) await page.keyboard.press(key);
  assert.ok((await page.locator(".inspector").textContent()).endsWith(`cell1, 0in${HOSTILE}`));
  assert.deepEqual(faults, []);
});

test("a default world's page is under 1 MB, and says how lucky it was", async () => {
  const { file } = make(BATTLES.world);
  assert.ok(statSync(file).size < 1e6);
  const { page } = await open(browser, file);
  assert.match(await page.locator(".luck").innerText(), /win \d+\.\d% of such battles/);
});

test("markup in a name stays text", async () => {
  const scenario = { game: "club", attackers: ["elf"], classes: { [HOSTILE]: { weapons: ["bow"] } } };
  const armies = { game: "armies", armies: { [HOSTILE]: "Knight", other: "Warrior" } };
  writeFileSync(join(folder, "club.json"), JSON.stringify(scenario));
  writeFileSync(join(folder, "armies.json"), JSON.stringify(armies));
  for (const command of [words("run club.json"), words("matrix armies.json")]) {
    const { page, faults } = await open(browser, make(command).file);
    assert.ok((await page.locator("main").innerText()).includes(HOSTILE));
    assert.equal(await page.locator("b").count(), 0);
    assert.deepEqual(faults, []);
  }
});
