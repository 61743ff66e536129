// The studio as a designer uses it: the grid, the text, files and maps.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, chooseCell, drop, pick, region, roster, typeInCell, untilCurrent, untilDone } from "./page.js";
import { downloaded, eventually, hasText, savedText, shows, studio } from "./support.js";

const released = (path) => readFileSync(new URL(`../../crates/warmath-cli/tests/format-1/${path}`, import.meta.url));

async function designing(t, game) {
  const page = await studio(t);
  await pick(page, game);
  await button(page, "Design").click();
  return page;
}

async function typeAtEnd(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(text);
}

const paste = (page, text) =>
  page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);

test("the grid and the text are one document, with one undo", async (t) => {
  const page = await designing(t, "Dice duel");
  const first = await savedText(page);
  await typeInCell(page, "Rogue", "attack", "2d6");
  await shows(page.locator(".cm-content"), /^# Armies: a duel[\s\S]*attack = "2d6"/);
  await typeAtEnd(page, "dodge = 25");
  await shows(page.locator(".grid tr", { hasText: "Guard" }), /25/);
  await page.keyboard.press("Escape");
  await chooseCell(page, "Rogue", "health");
  await eventually(async () => {
    await page.keyboard.press("Control+z");
    assert.equal(await savedText(page), first);
  });
  await button(page, "Redo").click();
  await shows(page.locator(".grid"), /2d6/);
});

test("the grid has the keys of a spreadsheet, and takes rows and columns", async (t) => {
  const page = await designing(t, "Dice duel");
  await button(page, "Add unit").click();
  await page.getByLabel("Unit 1 name").waitFor();
  await page.keyboard.type("Imp");
  await page.keyboard.press("Tab");
  await page.keyboard.type("5");
  await page.keyboard.press("Tab");
  await page.keyboard.type("wrong");
  await page.keyboard.press("Escape");
  await button(page, "Add a column").click();
  await page.getByRole("button", { name: /^crit/ }).click();
  await page.keyboard.type("10");
  await page.keyboard.press("ArrowUp");
  await hasText(page, /\[units.Imp\]\nhealth = 5\nattack = "d10"\ncrit = 10\n$/);
  await chooseCell(page, "Imp", "health");
  await button(page, "Remove row").click();
  await eventually(async () => assert.doesNotMatch(await savedText(page), /Imp/));
});

test("cells and whole tables are pasted from a spreadsheet", async (t) => {
  const page = await designing(t, "Dice duel");
  await chooseCell(page, "Rogue", "health");
  await paste(page, "20\td4\r\n21\td6\r\n");
  await hasText(page, /health = 20\nattack = "d4"[\s\S]*health = 21\nattack = "d6"/);
  await paste(page, "Monster\tHP\tDamage\r\nImp\t7\t3\r\n");
  await hasText(page, /\[units.Imp\]\nhealth = 7\nattack = 3/);
});

test("an error is shown in place, and the odds beside it do not look current", async (t) => {
  const page = await designing(t, "Dice duel");
  await typeInCell(page, "Guard", "attack", "2d");
  await page.locator(".grid .faulty").waitFor();
  await shows(page.locator(".faults"), /Error, line 14/);
  await page.locator(".cm-lintRange-error").waitFor();
  assert.equal(await page.locator(".outcomes").evaluate((odds) => getComputedStyle(odds).opacity), "0.35");
  assert.equal(await button(page, "Watch: Army a wins").isDisabled(), true);
  await typeAtEnd(page, "= =");
  await page.waitForSelector(".grid-pane[inert]");
});

test("the editor completes, and helps on hover", async (t) => {
  const page = await designing(t, "Dice duel");
  await typeAtEnd(page, "regen");
  await page.getByRole("option", { name: "regeneration", exact: true }).click();
  await page.keyboard.type(" = 1");
  await hasText(page, /regeneration = 1$/);
  await page.locator(".cm-line", { hasText: "regeneration" }).hover({ position: { x: 30, y: 8 } });
  await shows(page.locator(".help"), /It heals n/);
});

test("the odds show how far they have moved from the pinned version", async (t) => {
  const page = await designing(t, "Dice duel");
  await untilDone(page);
  await button(page, "Pin").click();
  await typeInCell(page, "Guard", "health", "16");
  await shows(region(page, "Odds"), /49\.1%\s+−5\.9[\s\S]*\+5\.9[\s\S]*Exact/);
  await button(page, "Back to pinned").click();
  await shows(region(page, "Odds"), /55\.0%\s+Watch/);
});

test("a table, a scenario with its files, attackers and a replay are dropped", async (t) => {
  const page = await designing(t, "Dice duel");
  await drop(page, { "weapons.xlsx": released("scenarios/weapons.xlsx") });
  await button(page, "Add its rows to this game").click();
  await hasText(page, /^# Armies: a duel[\s\S]*Maul/);
  const names = ["armies.toml", "bestiary.toml", "units.csv", "weapons.xlsx"];
  await drop(page, Object.fromEntries(names.map((name) => [name, released(`scenarios/${name}`)])));
  await hasText(page, /three rules files/);
  await untilCurrent(page);
  await drop(page, { "foes.txt": "3 elf 30 2d8 2\r\nwizard\r\n" });
  await shows(page.locator(".toast"), /4 attackers/);
  await shows(page.locator(".grid"), /dragonborn/);
  await drop(page, { "old.replay": released("replays/world.replay") });
  await page.waitForSelector("dialog .player.ready");
  await button(page, "Open its scenario").click();
  await shows(page.locator(".grid"), /dwarf/);
  await drop(page, { "cut.xlsx": released("scenarios/weapons.xlsx").subarray(0, 500) });
  await shows(page.locator(".toast.harm"), /cut\.xlsx/);
});

test("a roster of 1,000 is scrolled, searched, changed and downloaded", async (t) => {
  const page = await designing(t, "Dice duel");
  await drop(page, { "all.csv": roster(1000) });
  await button(page, "Start a new game with these units").click();
  await shows(page.locator(".grid"), /Unit0/);
  await page.locator(".grid").evaluate((grid) => grid.scrollTo(0, 1e6));
  await shows(page.locator(".grid"), /Unit999/);
  assert.ok((await page.locator(".grid tr").count()) < 60);
  await page.getByLabel("Find a unit").fill("t777");
  await typeInCell(page, "Unit777", "health", "4321");
  await hasText(page, /4321/);
  await button(page, "Share").click();
  const { name, content } = await downloaded(page, button(page, "Units as a table"));
  assert.deepEqual([name, /^Unit777,4321,/m.test(content)], ["all-units.csv", true]);
});

async function stroke(page, [width, height], from, to) {
  const box = await page.locator(".painter canvas").boundingBox();
  const middle = ([x, y]) => [box.x + ((x + 0.5) * box.width) / width, box.y + ((y + 0.5) * box.height) / height];
  await page.mouse.move(...middle(from));
  await page.mouse.down();
  await page.mouse.move(...middle(to));
  await page.mouse.up();
}

test("a field is painted by pointer and by keys, a stroke to a step of the undo", async (t) => {
  const page = await designing(t, "Bridge");
  await button(page, "Map").click();
  await stroke(page, [24, 10], [0, 0], [5, 0]);
  await hasText(page, /\n######\.~~~/);
  await button(page, "hill").click();
  await page.locator(".painter canvas").focus();
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  await hasText(page, /\n######h~~~[\s\S]*name = "hill"/);
  for (const _ of [1, 2]) await button(page, "Undo").click();
  await hasText(page, /\n\.\.ff\.\.\.~~~\.\.\.\.\.ff/);
});

test("the world's creatures are placed, and given an area", async (t) => {
  const page = await designing(t, "World");
  await button(page, "Map").click();
  await button(page, "troll").click();
  await stroke(page, [100, 100], [50, 50], [50, 50]);
  await hasText(page, /creature = "troll", at = \[50, 50\]/);
  await button(page, "orc").click();
  await button(page, "Starting area").click();
  await stroke(page, [100, 100], [30, 90], [5, 10]);
  await hasText(page, /area = { x = \[5, 30\], y = \[10, 90\] }/);
  await untilCurrent(page);
});
