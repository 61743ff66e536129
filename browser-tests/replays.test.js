// What a replay explains, and how it is handled.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { BATTLES, words } from "./kinds.js";
import { assertApart, drawing, folder, launch, make, open, position, scrub } from "./support.js";

const browser = await launch();
after(() => browser.close());

const PHONE = { width: 360, height: 640 };
const watch = async (command, options) =>
  (await open(browser, make(command).file, { reducedMotion: "reduce", ...options })).page;
const fight = (a, b, ...more) => watch(["fight", a, b, "--seed", "1", ...more]);
const inspected = (page) => page.locator(".inspector").textContent();
const goToLine = (page, text) => page.locator(".log p", { hasText: text }).first().click();

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("a piece has the bonus of an aura while its holder lives, and names its weapon", async () => {
  const page = await fight("Warrior(aura=2, health=5), Knight + Sword", "Knight");
  await press(page, "n", "n");
  assert.equal(
    await inspected(page),
    "Knight a2health55 / 55attack11+2 from Warrior a1's auraholdsSwordhealth +5, attack +2",
  );
  await press(page, "d");
  assert.equal(await inspected(page), "Knight a2health55 / 55attack9holdsSwordhealth +5, attack +2");
});

test("weapons are named before a commander arranges the line", async () => {
  const page = await fight("Knight + Sword, Warlord, Lancer", "Knight");
  await press(page, "n");
  assert.match(await inspected(page), /^Knight a1.*holdsSword/);
});

test("a piece says what it has spent, and what has changed it", async () => {
  const page = await fight("Warrior(barrier=1, reborn=8, enrage=1, health=7)", "Knight");
  await press(page, "n");
  assert.match(await inspected(page), /barrier11 use left.*reborn81 use left/);
  await goToLine(page, "rises");
  assert.match(await inspected(page), /barrierspent.*rebornspent/);
  const angry = await fight("Warrior(enrage=1)", "Knight");
  await press(angry, "n", "ArrowRight", "ArrowRight", "ArrowRight");
  assert.match(await inspected(angry), /attack6\+1 from enrage/);
});

test("an aura of a board names its holder from the first frame", async () => {
  const abilities = { howl: { on: "aura", do: [{ add: { attack: 3 }, target: "self.adjacent" }] } };
  const scenario = { mode: "rotation", a: "Knight, Warrior(howl=1)", b: "Knight", abilities };
  writeFileSync(join(folder, "howl.json"), JSON.stringify(scenario));
  const page = await watch(words("run howl.json"));
  await press(page, "n");
  assert.match(await inspected(page), /attack10\+3 from Warrior a2's howl/);
});

test("an arrow flies from an archer to its victim", async () => {
  const page = await fight("Defender, Defender, Warrior(range=3)", "Knight");
  await goToLine(page, "Warrior a3 hits");
  assert.match(await page.locator(".stage canvas").getAttribute("aria-label"), /arrow from Warrior a3 to Knight b1/);
  const { figures, lines } = await drawing(page);
  const isUnder = (box) => lines.some(({ x }) => x > box.x && x < box.x + box.width);
  assert.ok(isUnder(figures[2]) && isUnder(figures[3]));
});

test("each piece has badges for attack, health and statuses", async () => {
  const abilities = { hex: { on: "hit", by: "self", do: [{ grant: { quaking: 1 }, turns: 2, target: "victim" }] } };
  abilities.quaking = { on: "turn", do: [{ damage: 1, target: "self" }] };
  const scenario = { a: "Warrior(hex=1, poison=1, stun=100)", b: "Knight(attack=d6+1, barrier=1)", abilities };
  writeFileSync(join(folder, "hex.json"), JSON.stringify(scenario));
  const page = await watch(words("run hex.json"));
  assert.deepEqual((await drawing(page)).words.filter(Boolean), ["5", "50", "Warrior", "d6+1", "50", "Knight"]);
  await goToLine(page, "gets quaking");
  assert.ok((await drawing(page)).words.includes("Q"));
  const key = await page.locator(".cast span:has(canvas)").allTextContents();
  assert.deepEqual(key.sort(), ["barrier", "poisoned", "quaking", "stunned"]);
});

test("the log folds upkeep away, holds every line, and goes where it is clicked", async () => {
  const page = await fight("Knight(health=2000), Warrior(aura=1)", "Knight(health=2000)");
  const log = page.locator(".log");
  await press(page, "End");
  assert.doesNotMatch(await log.textContent(), /aura/);
  await log.evaluate((element) => element.scrollTo(0, 0));
  await goToLine(page, "Knight a1 hits Knight b1 for 8, leaving 1992");
  assert.equal(await position(page), 2);
  await press(page, "u");
  assert.match(await log.locator(".now").first().textContent(), /aura/);
  await log.focus();
  await press(page, "ArrowDown", "ArrowDown", "ArrowUp");
  assert.equal(await position(page), 3);
});

test("the result waits for the end, or to be asked for", async () => {
  for (const reveal of [(page) => press(page, "End"), (page) => page.getByText("Show how it ends").click()]) {
    const page = await fight("Knight", "2 Warrior");
    const isSeen = () => page.locator(".result").isVisible();
    assert.equal(await page.locator("h1").innerText(), "Knight against 2 Warrior");
    assert.ok(!(await isSeen()) && (await page.locator(".veil").first().isVisible()));
    await reveal(page);
    assert.ok((await isSeen()) && !(await page.locator(".veil").first().isVisible()));
  }
});

test("a creature stays chosen while the world is zoomed and dragged, and can be followed", async () => {
  const page = await watch(BATTLES.world, { hasTouch: true });
  const { x, y, width, height } = await page.locator(".stage canvas").boundingBox();
  const first = async () => (await drawing(page)).figures[0];
  await press(page, "n");
  const [chosen, whole] = [await inspected(page), await first()];
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.wheel(0, -300);
  await page.waitForFunction(() => document.querySelector(".stage canvas").style.touchAction === "none");
  const zoomed = await first();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 - 70, y + height / 2 - 50, { steps: 4 });
  await page.mouse.up();
  assert.notDeepEqual(zoomed, whole);
  assert.notDeepEqual(await first(), zoomed);
  assert.equal(await inspected(page), chosen);

  const touch = await page.context().newCDPSession(page);
  for (const [type, ...aparts] of [["touchStart", 20], ["touchMove", 60], ["touchMove", 150], ["touchEnd"]]) {
    const fingers = aparts.flatMap((apart) => [-apart, apart]);
    const touchPoints = fingers.map((east, id) => ({ x: x + width / 2 + east, y: y + height / 2, id }));
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await press(page, "f");
  await scrub(page, 0.03);
  const { figures } = await drawing(page);
  assert.ok(
    figures.some((box) => box.width > 2 * whole.width),
    "the pinch has zoomed",
  );
  const isInMiddle = (box) => Math.hypot(box.x + box.width / 2 - width / 2, box.y + box.height / 2 - height / 2) < 20;
  assert.ok(figures.some(isInMiddle));
});

test("keys do as their hints say, whatever has the focus", async () => {
  const page = await fight("2 Knight", "3 Warrior");
  await page.getByLabel("Step forward").click();
  await press(page, "Space");
  assert.equal(await page.getByLabel("Play or pause").getAttribute("aria-pressed"), "true");
  await press(page, "Space", "Home", "D");
  const death = await position(page);
  assert.match(await page.locator(".log .now").textContent(), /falls/);
  await press(page, "D", "Shift+D", "N");
  assert.equal(await position(page), death);
  assert.match(await inspected(page), /^Knight a1/);
});

test("the controls are in reach with many units, and on a phone", async () => {
  for (const viewport of [{ width: 1200, height: 700 }, PHONE]) {
    for (const command of [["fight", "60 Knight", "60 Warrior"], BATTLES.club, BATTLES.world]) {
      const page = await watch(command, { viewport });
      const { y, height } = await page.locator(".controls").boundingBox();
      assert.ok(y > 0 && y + height <= viewport.height, `${command} has them at ${y}`);
      await page.close();
    }
  }
});

test("a large club opens at its own pace, and nobody stands on anybody", async () => {
  const scenario = { game: "club", attackers: Array(100).fill(["elf", "warrior", "wizard", "archer"]).flat() };
  writeFileSync(join(folder, "crowd.json"), JSON.stringify(scenario));
  for (const viewport of [{ width: 1200, height: 860 }, PHONE]) {
    const page = await watch(words("run crowd.json"), { viewport });
    assert.equal(await page.locator(".speed").inputValue(), "1");
    for (const share of [0, 0.01, 0.2, 0.6]) {
      await scrub(page, share);
      assertApart((await drawing(page)).figures);
    }
  }
});

test("a click on a chart goes to that place", async () => {
  for (const command of [BATTLES.armies, BATTLES.volleys, BATTLES.world]) {
    const page = await watch(command);
    const plot = page.locator(".plot").first();
    const { width } = await plot.boundingBox();
    for (const share of [0.3, 0.8]) {
      await plot.click({ position: { x: share * width, y: 50 } });
      const [cursor, { x }] = [await plot.locator(".cursor").boundingBox(), await plot.boundingBox()];
      assert.ok(Math.abs((cursor.x - x) / width - share) < 0.04, `${command} misses ${share}`);
    }
  }
});

test("in a clash both blows land in one frame", async () => {
  const page = await fight("Knight", "Warrior", "--mode", "clash");
  await press(page, "ArrowRight");
  assert.match(await page.locator(".stage canvas").getAttribute("aria-label"), /from Knight a1.*from Warrior b1/);
  assert.ok((await drawing(page)).words.includes("Clash!"));
});

test("a volley shows its dice", async () => {
  const page = await fight("3 Knight(attack=d100)", "3 Knight(health=500)", "--mode", "volley");
  await press(page, "u", "ArrowRight", "ArrowRight", "ArrowRight");
  const lines = await page.locator(".log p", { hasText: "rolls d100" }).allTextContents();
  const rolls = lines.slice(0, 3).map((line) => line.split(": ").at(-1));
  assert.deepEqual((await drawing(page)).words.slice(-5, -1), ["volley", ...rolls]);
});

test("a melee shows the order of its round", async () => {
  const page = await fight("3 Knight", "3 Warrior", "--mode", "open");
  const blows = await page.locator(".log p", { hasText: " hits " }).allTextContents();
  const strikers = blows.slice(0, 6).map((line) => line.split(" ")[1]);
  assert.deepEqual((await drawing(page)).words.slice(0, 7), ["Order", ...strikers]);
});

test("a board shows its slots, full or not", async () => {
  const page = await watch(BATTLES.board);
  await press(page, "End");
  const slots = (await drawing(page)).tiles.filter(({ height }) => height > 60);
  assert.equal(new Set(slots.map(({ x, y }) => `${x},${y}`)).size, 14);
});
