// The studio as a player uses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { assertAccessible } from "../support.js";
import { ask, button, pick, region, STUDIO, untilDone } from "./page.js";
import { downloaded, hasText, PHONE, profile, shows, studio, visit } from "./support.js";

test("the first screen has a battle's odds, losses and spread, and no TOML", async (t) => {
  const page = await studio(t);
  await untilDone(page);
  await shows(region(page, "Odds"), /Army a wins\s+42\.4%[\s\S]*Army b wins\s+57\.6%/);
  await shows(region(page, "Likely losses"), /Knight\s+8\.7 of 9/);
  assert.equal(await region(page, "The spread").locator("figure").count(), 3);
  assert.doesNotMatch(await page.locator("body").innerText(), /\w = /);
});

test("it works from a static host, with one request", async (t) => {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(200, { "content-type": "text/html" }).end(readFileSync(new URL(STUDIO)));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close());
  await untilDone(await visit(await profile(t), `http://127.0.0.1:${server.address().port}/studio/`));
  assert.deepEqual(asked, ["/studio/"]);
});

test("the file carries the licences of the libraries in it", async (t) => {
  const notices = await (await studio(t)).locator("#licences").textContent();
  for (const library of ["Warmath", "calamine", "preact", "@codemirror/view"]) {
    assert.match(notices, new RegExp(`^====.* ${library} \\(MIT.*\\n\\n[^=]*Copyright`, "m"));
  }
});

test("every game of the gallery has odds and two sides", async (t) => {
  const page = await studio(t);
  await button(page, "Games").click();
  await page.waitForSelector(".exhibit");
  const titles = await page.locator(".exhibit strong").allTextContents();
  assert.deepEqual([titles.slice(0, 4), titles.length], [["Armies", "World", "Club", "New game"], 21]);
  await page.keyboard.press("Escape");
  for (const title of titles) {
    await pick(page, title);
    await page.locator(".force.second .squad").first().waitFor();
    await shows(region(page, "Likely losses"), /\d of \d/);
  }
});

test("on a phone, units are tapped in and out with the odds in view", async (t) => {
  const page = await studio(t, PHONE);
  await pick(page, "Risk");
  await untilDone(page);
  await shows(region(page, "Odds"), /72\.4%[\s\S]*Exact/);
  for (let tap = 0; tap < 3; tap++) await button(region(page, "Army b"), "Add Troop").tap();
  await button(region(page, "Army a"), "One Troop fewer").tap();
  await hasText(page, /a = "9 Troop"\nb = "11 Troop"/);
  await untilDone(page);
  await page.locator(".spreads").scrollIntoViewIfNeeded();
  assert.equal((await region(page, "Odds").boundingBox()).y, 0);
  for (const tab of ["Design", "Lab", "Play"]) {
    await button(page, tab).tap();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, tab);
  }
});

test("a squad is armed, moved and removed by keys alone", async (t) => {
  const page = await studio(t);
  const army = region(page, "Army a");
  await button(army, "Healer").press("Enter");
  await button(army, "Equip").press("Enter");
  for (let step = 0; step < 5; step++) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await hasText(page, /Sword, Healer \+ MagicWand, Vampire/);
  await button(army, "Move forward").press("Enter");
  await hasText(page, /Warlord, Healer \+ MagicWand, 2 Lancer/);
  await button(army, "Remove all Healer + MagicWand").press("Enter");
  await hasText(page, /Warlord, 2 Lancer \+ Sword, Vampire/);
  assert.equal(await army.evaluate((card) => card.contains(document.activeElement)), true);
});

test("a squad gets figures of its own, and taps on one spot all count", async (t) => {
  const page = await studio(t, PHONE);
  await pick(page, "Warhammer 40,000");
  const army = region(page, "Army a");
  const { x, y } = await button(army, "Add Gunner").boundingBox();
  for (const count of ["", "2 ", "3 "]) {
    await page.touchscreen.tap(x + 30, y + 20);
    await hasText(page, new RegExp(`a = "10 Marine, ${count}Gunner"`));
    await untilDone(page);
  }
  await button(army, "Marine").tap();
  await army.getByLabel("shots").fill("d6");
  await page.keyboard.press("Enter");
  await button(page, "Swap sides").tap();
  await hasText(page, /b = "10 Marine\(shots=d6\), 3 Gunner"/);
  await page.getByLabel("How many Ork").fill("2.5");
  await page.keyboard.press("Enter");
  await shows(page.locator(".toast"), /whole number/);
});

test("the world and the club are played like the armies", async (t) => {
  const page = await studio(t);
  await pick(page, "World");
  await page.getByLabel("How many orc").fill("200");
  await page.keyboard.press("Enter");
  await shows(region(page, "Likely losses"), /of 200/);
  await pick(page, "Club");
  await button(page, "Add dragonborn").click();
  await shows(region(page, "Likely losses"), /of 13/);
});

test("one click watches a battle that ends as it says", async (t) => {
  const page = await studio(t);
  await untilDone(page);
  for (const side of ["a", "b"]) {
    await button(page, `Watch: Army ${side} wins`).click();
    await page.waitForSelector("dialog .player.ready");
    await page.keyboard.press("End");
    await shows(page.locator("dialog .banner"), new RegExp(`Army ${side} wins`, "i"));
    assert.equal((await downloaded(page, button(page, "Replay file"))).name, "armies.replay");
    await page.keyboard.press("Escape");
  }
  assert.equal(await button(page, "Watch: Draw").isDisabled(), true);
});

for (const [name, options] of Object.entries({
  "wide and light": {},
  "narrow and dark": { ...PHONE, colorScheme: "dark" },
})) {
  test(`every view is accessible, ${name}`, async (t) => {
    const page = await studio(t, options);
    await pick(page, "Dice duel");
    await untilDone(page);
    await button(region(page, "Army a"), "Rogue").click();
    await page.getByText("Rules of this battle").click();
    await assertAccessible(page);
    await ask(page, "Make it fair");
    await page.waitForSelector(".answer");
    await assertAccessible(page);
    for (const step of ["Design", "Map", "Fight it on a map", "Share", "Close", "Games"]) {
      await button(page, step).click();
      await untilDone(page);
      await assertAccessible(page);
    }
  });
}
