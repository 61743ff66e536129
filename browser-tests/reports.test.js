// What a report shows of large and awkward answers.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { BATTLES, REPORTS, words } from "./kinds.js";
import { assertApart, folder, launch, make, open, PROGRAM } from "./support.js";

const browser = await launch();
after(() => browser.close());

const read = async (command, options) => (await open(browser, make(command).file, options)).page;
const texts = (page, selector) => page.locator(selector).allTextContents();
const boxes = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
const rowsOf = (page, title) =>
  page
    .locator(`section:has(h2:text-is("${title}")) tbody tr`)
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** Armies of which the later has more health. */
function ladder(count) {
  const armies = Array.from({ length: count }, (_, at) => [`army ${at}`, `Knight(health=${7 * (at + 1)})`]);
  writeFileSync(join(folder, `${count}.json`), JSON.stringify({ armies: Object.fromEntries(armies) }));
  return words(`matrix ${count}.json`);
}

/** Holds every cell in view to its two headings. */
async function assertLadder(page) {
  const { columns, rows } = await page.locator(".window table").evaluate(({ tHead, tBodies }) => {
    const cells = (row) => [...row.cells].map((cell) => cell.textContent);
    return { columns: cells(tHead.rows[0]).slice(1), rows: [...tBodies[0].rows].map(cells) };
  });
  const rank = (name) => Number(name.split(" ")[1]);
  for (const [name, ...cells] of rows) {
    const expected = columns.map((other) => ["0%", "–", "100%"][Math.sign(rank(name) - rank(other)) + 1]);
    assert.deepEqual(cells, expected, name);
  }
  return { columns, rows: rows.map(([name]) => name) };
}

for (const count of [30, 1000]) {
  test(`a matrix of ${count} keeps its labels in view, and can be sorted and searched`, async () => {
    const page = await read(ladder(count));
    const [frame, last] = [page.locator(".window"), `army ${count - 1}`];
    await frame.evaluate((element) => element.scrollTo(1e6, 1e6));
    await frame.locator("tbody th", { hasText: last }).waitFor();
    assert.equal((await assertLadder(page)).columns.at(-1), last);
    const [[outer], [inner]] = [await boxes(page, ".window"), await boxes(page, ".window table")];
    assert.ok(inner.top >= outer.top && inner.left >= outer.left && inner.bottom <= outer.bottom);
    await frame.evaluate((element) => element.scrollTo(0, 0));
    await page.getByLabel("Order").selectOption("Best first");
    assert.equal((await assertLadder(page)).rows[0], last);
    await page.getByLabel("Order").selectOption("By name");
    await page.getByLabel("Find columns").fill("army 28");
    await frame.getByRole("button", { name: "army 28", exact: true }).press("Enter");
    assert.equal((await assertLadder(page)).rows[0], "army 29");
  });
}

test("a long table keeps its headings, and sorts by any", async () => {
  const page = await read(["dice", "3d20"]);
  const table = page.locator(".scroll").last();
  await table.getByRole("button", { name: "Chance" }).click();
  await table.getByRole("button", { name: "Chance" }).click();
  assert.match((await rowsOf(page, "The figures"))[0][0], /^3[12]$/);
  await table.evaluate((element) => element.scrollTo(0, 1e6));
  const [heading, frame] = [await table.locator("th").first().boundingBox(), await table.boundingBox()];
  assert.ok(Math.abs(heading.y - frame.y) < 2);
});

test("wide dice have grouped rows and percentiles", async () => {
  const page = await read(["dice", "5d100"]);
  const rows = await rowsOf(page, "The figures");
  assert.ok(rows.length <= 62 && rows.every(([roll]) => / to |^\d+$/.test(roll)));
  assert.ok(Math.abs(rows.reduce((sum, row) => sum + (Number.parseFloat(row[1]) || 0), 0) - 100) < 0.2);
  assert.deepEqual((await rowsOf(page, "Percentiles"))[0].slice(5, 8), ["208", "252", "297"]);
});

test("several dice are drawn together", async () => {
  const page = await read(REPORTS["two dice"]);
  assert.equal(
    await page.locator("h1").innerText(),
    "2d6 rolls higher than d12 50.0% of the time, the same 8.3%, and lower 41.7%.",
  );
  assert.deepEqual(await texts(page, ".chart .key"), ["2d6", "d12", "2d6", "d12"]);
  assert.deepEqual((await rowsOf(page, "The figures"))[6], ["7", "16.67%", "58.33%", "8.33%", "50.00%"]);
});

test("a sweep has room for every long value, and marks its flip", async () => {
  const values = Array.from({ length: 14 }, (_, at) => `${at + 1} Knight + Sword + Shield + GreatAxe`);
  const command = ["sweep", "skirmish", "--set", "b=14 Warrior", "--vary", `a=${values}`, "--seed", "1"];
  for (const width of [1200, 360]) {
    const page = await read(command, { viewport: { width, height: 800 } });
    assert.deepEqual(await texts(page, ".bars .name"), values);
    assertApart(await boxes(page, ".bars :is(.name, .value, .x-tick)"));
    assert.equal((await texts(page, ".bars .value")).filter((text) => text.startsWith("flip")).length, 1);
  }
});

test("a sweep of long numbers keeps its ticks apart, and marks its flip", async () => {
  const line = "sweep skirmish --set a=Knight(health={n},attack=500000) --set b=Knight(attack=1000005,health=1000000)";
  const command = words(`${line} --set vars.n=1 --vary vars.n=1000000..1000012`);
  const page = await read(command, { viewport: { width: 360, height: 800 } });
  assertApart(await boxes(page, ".x-tick"));
  assert.deepEqual(await texts(page, ".flip"), ["The lead flips to a between vars.n = 1000005 and vars.n = 1000006."]);
  assert.match(await page.locator(".upright").getAttribute("style"), /left:45.83%/);
});

test("odds say who fights, and what does the damage", async () => {
  const page = await read(["odds", "2 Knight + Sword, Lancer", "4 Warrior", "--seed", "1"]);
  assert.deepEqual(await texts(page, ".forces li"), [
    "2 Knight health 55, attack 9",
    "1 Lancer health 50, attack 6, splash 50",
    "4 Warrior health 50, attack 5",
  ]);
  const sources = await texts(page, 'section:has(h2:text("damage")) .name');
  assert.ok(sources.includes("a: Knight") && sources.includes("b: Warrior"), String(sources));
  assert.deepEqual(await texts(await read(words("odds middle-earth --runs 5")), ".forces h2"), ["Orcs", "Elves"]);
});

test("a full stop in a name does not end the headline", async () => {
  const units = { "St. George": { health: 90, attack: 9 }, Wyrm: { health: 50, attack: 5 } };
  writeFileSync(join(folder, "saint.json"), JSON.stringify({ units, pool: Object.keys(units) }));
  const page = await read(words("matrix saint.json"));
  assert.match(await page.locator("h1").innerText(), /^The leader is St\. George, with .*\.$/);
});

test("a page has no command after --write or Ctrl-C", async () => {
  writeFileSync(
    join(folder, "tuned.toml"),
    "a = 'Knight(attack=d12)'\nb = 'Guard'\nunits.Guard = { health = 20, attack = 'd12' }",
  );
  const written = await read(words("balance tuned.toml --tune units.Guard.health=20..80 --exact --write"));
  const file = join(folder, "stopped.html");
  const program = spawn(PROGRAM, [...words("odds dice-duel --runs 1e11"), "--html", file], { stdio: "ignore" });
  await pause(2000);
  program.kill("SIGINT");
  await once(program, "exit");
  const { page: stopped } = await open(browser, file);
  assert.match(await stopped.locator(".notice").first().innerText(), /^Partial/);
  for (const page of [written, stopped])
    assert.deepEqual(await texts(page, "footer h2, .command"), ["About this page"]);
});

test("on paper a page is light, has no controls, and cuts nothing", async () => {
  for (const command of [BATTLES.armies, REPORTS.odds, REPORTS.price, ["dice", "5d100"], ladder(30)]) {
    const page = await read(command, { colorScheme: "dark", viewport: { width: 720, height: 1000 } });
    await page.emulateMedia({ media: "print" });
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    const seen = await page.evaluate(() => {
      const shown = [...document.querySelectorAll("body *")].filter((element) => element.checkVisibility());
      const isClipped = (one) =>
        getComputedStyle(one).overflow !== "visible" && one.scrollHeight > one.clientHeight + 1;
      const isCut = (one) => one.getBoundingClientRect().right > innerWidth + 1 || isClipped(one);
      const controls = shown.filter((one) => one.matches("button:not(.sort), input, select"));
      const { backgroundColor, color } = getComputedStyle(document.body);
      return [
        backgroundColor,
        color,
        ...[...controls, ...shown.filter(isCut)].map((one) => one.outerHTML.slice(0, 80)),
      ];
    });
    assert.deepEqual(seen, ["rgb(255, 255, 255)", "rgb(34, 37, 43)"], String(command));
  }
});
