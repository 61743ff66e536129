// Drives every kind of page.

import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { BATTLES, HOSTILE, REPORTS, words } from "./kinds.js";
import { assertAccessible, folder, launch, make, open, position, scrub } from "./support.js";

const browser = await launch();
after(() => browser.close());

const number = (text) => Number(text.replaceAll(",", ""));

async function assertFitsPhone(page) {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.getByText("Light / dark").click();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await assertAccessible(page);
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
    await assertAccessible(page);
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
    assert.ok(await page.locator(".chart, .window").first().isVisible());
    assert.equal((await page.locator(".command").innerText()).replaceAll("'", ""), `warmath ${command.join(" ")}`);
    assert.doesNotMatch(await page.locator("main").innerHTML(), /[:",]NaN|[:",]-?inf\b/);
    await assertAccessible(page);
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
  await page.locator(".stage canvas").click({ position: { x: width / 2 - 98, y: 160 } });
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
  assert.match(await page.locator(".luck").textContent(), /win \d+\.\d% of such battles/);
});

test("markup in a name stays text", async () => {
  const scenario = { game: "club", attackers: ["elf"], classes: { [HOSTILE]: { weapons: ["bow"] } } };
  const armies = { game: "armies", armies: { [HOSTILE]: "Knight", other: "Warrior" } };
  writeFileSync(join(folder, "club.json"), JSON.stringify(scenario));
  writeFileSync(join(folder, "armies.json"), JSON.stringify(armies));
  for (const command of [words("run club.json"), words("matrix armies.json")]) {
    const { page, faults } = await open(browser, make(command).file);
    await page.keyboard.press("End");
    assert.ok((await page.locator("main").innerText()).includes(HOSTILE));
    assert.equal(await page.locator("b").count(), 0);
    assert.deepEqual(faults, []);
  }
});
