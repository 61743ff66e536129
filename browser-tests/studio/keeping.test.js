// Nothing is lost: reloads, tabs, crashes, storage and links.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ask, button, drop, linkTo, pick, region, STUDIO, untilCurrent, untilDone } from "./page.js";
import { downloaded, eventually, hasText, profile, savedText, shows, studio, visit } from "./support.js";

const released = (name) => readFileSync(new URL(`released/${name}`, import.meta.url), "utf8").trim();

async function addVampire(page, count) {
  await button(page, "One more Vampire").click();
  await eventually(async () => assert.equal(await page.getByLabel("How many Vampire").inputValue(), String(count)));
}

async function ownWorks(page) {
  await button(page, "Games").click();
  const names = await page.locator(".works strong").allTextContents();
  await page.keyboard.press("Escape");
  return names.sort();
}

test("work survives a reload, with its name and its pin, and another game leaves it whole", async (t) => {
  const page = await studio(t);
  await button(page, "Pin").click();
  await addVampire(page, 2);
  await page.getByLabel("Name of this work").fill("Mine");
  await page.keyboard.press("Enter");
  await page.reload();
  await page.locator(".shift").first().waitFor();
  await pick(page, "Risk");
  await pick(page, "Armies");
  assert.deepEqual(await ownWorks(page), ["Mine"]);
  await button(page, "Games").click();
  await page.getByRole("button", { name: /^Mine/ }).click();
  await hasText(page, /2 Vampire/);
});

test("two tabs follow each other, and each keeps its own game", async (t) => {
  const one = await studio(t);
  await addVampire(one, 2);
  const other = await visit(one.context());
  await addVampire(other, 3);
  await eventually(async () => assert.equal(await one.getByLabel("How many Vampire").inputValue(), "3"));
  await pick(other, "Risk");
  await one.reload();
  await addVampire(one, 4);
  await other.reload();
  await hasText(other, /10 Troop/);
});

test("changes that two tabs make at the same moment are both kept", async (t) => {
  const page = await studio(t);
  await addVampire(page, 2);
  // A tab is not told of its own writing, so this is a change of which word has not come yet.
  await page.evaluate(() => {
    const key = `warmath.work.${sessionStorage["warmath.current"]}`;
    const work = JSON.parse(localStorage[key]);
    localStorage[key] = JSON.stringify({ ...work, text: `${work.text}# theirs`, savedAt: work.savedAt + 1 });
  });
  await addVampire(page, 3);
  assert.deepEqual(await ownWorks(page), ["Armies", "Armies (this tab)"]);
});

test("workers that crash are replaced, in the middle of a question too", async (t) => {
  const page = await studio(t);
  const crash = () => {
    setTimeout(() => {
      throw new Error("a planted crash");
    });
  };
  await untilDone(page);
  await button(page, "Lab").click();
  await page.getByLabel("How sure").selectOption({ index: 3 });
  await button(page, "Ask").click();
  await page.waitForSelector("progress[value]");
  await Promise.allSettled(page.workers().map((worker) => worker.evaluate(crash)));
  await page.waitForSelector(".answer");
  await button(page, "Play").click();
  await addVampire(page, 2);
  await untilDone(page);
});

test("full storage is told, and the work is kept until there is room", async (t) => {
  const page = await studio(t);
  await page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {}
    }
  });
  await button(page, "Add Wizard").first().click();
  await shows(page.getByRole("alert"), /not being saved.*storage is full/);
  await button(page, "Download").click();
  assert.match(String((await downloaded(page, button(page, "Scenario"))).content), /Defender, Wizard/);
  await page.keyboard.press("Escape");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await addVampire(page, 2);
  await hasText(page, /2 Vampire, Defender, Wizard/);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("storage that is off is told, and all else works", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  const page = await visit(context);
  await shows(page.getByRole("alert"), /storage is off/);
  await addVampire(page, 2);
  await pick(page, "Risk");
  assert.deepEqual(await ownWorks(page), ["Armies"]);
});

test("a link holds the scenario, and never takes the place of a work", async (t) => {
  const sender = await studio(t);
  await addVampire(sender, 2);
  await button(sender, "Share").click();
  const link = await eventually(async () => /.*#.+/.exec(await sender.getByLabel("Link").inputValue())[0]);
  const receiver = await studio(t);
  await button(receiver, "One more Warlord").click();
  await hasText(receiver, /2 Warlord/);
  await receiver.goto(link);
  await eventually(async () => assert.equal(await savedText(receiver), await savedText(sender)));
  await addVampire(receiver, 3);
  await receiver.reload();
  await hasText(receiver, /3 Vampire/);
  assert.deepEqual(await ownWorks(receiver), ["Armies", "Armies 2"]);
  await button(receiver, "Games").click();
  await receiver.getByLabel("Open a link").fill(link.replace(STUDIO, "file:///elsewhere.html"));
  await hasText(receiver, /2 Vampire/);
});

test("a cut, huge or newer link gets a clear message, and the work stays", async (t) => {
  const page = await studio(t);
  await addVampire(page, 2);
  for (const [link, message] of [
    [linkTo('a = "Knight"').slice(0, -6), /cut short/],
    [linkTo(" ".repeat(200 << 20)), /more than 4 MiB/],
    [`${STUDIO}#nonsense`, /cut short/],
    [`${STUDIO}#1.${"A".repeat(1_100_000)}`, /million letters/],
    [`${STUDIO}#2.AAAA`, /newer Warmath/],
  ]) {
    await page.goto(link);
    await shows(page.locator(".toast"), message);
    await hasText(page, /2 Vampire/);
  }
  await drop(page, { "noise.toml": `# ${randomBytes(900_000).toString("base64")}` });
  await hasText(page, /^# \S{99}/);
  await button(page, "Share").click();
  await shows(page.locator("dialog"), /too large for a link/);
});

test("whatever a link holds stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)></script><b>";
  const text = `about = "${markup}"\na = '"${markup}"'\nb = "Knight"\n[units."${markup}"]\nhealth = 50\nattack = "2d6"\nabout = "${markup}"`;
  const page = await visit(await profile(t), linkTo(text, markup));
  const assertPlain = async () => assert.equal(await page.locator("#studio :is(img, b)").count(), 0);
  await shows(region(page, "Likely losses"), /<img src=x/);
  await ask(page, "Who wins?");
  await shows(page.locator(".answer"), /<img src=x/);
  await assertPlain();
  for (const step of ["Design", "Play", "Watch: Army a wins", "Close", "Games"]) {
    await button(page, step).click();
    if (step.startsWith("Watch")) await page.waitForSelector("dialog .player.ready");
    await assertPlain();
  }
});

test("an endless battle in a link is stopped, and can be mended", async (t) => {
  const text =
    'game = "world"\nsize = 10000\ndays = 10000000\nhunt_after = 10000000\ncreatures.orc.count = 30000\ncreatures.orc.speed = 0\ncreatures.elf.speed = 0\n';
  const page = await visit(await profile(t), linkTo(text));
  await button(page, "Stop").click();
  await shows(region(page, "Odds"), /Stopped/);
  await page.getByText("Rules of this battle").click();
  await page.getByLabel("Days", { exact: true }).fill("1");
  await page.keyboard.press("Enter");
  await untilCurrent(page);
});

test("the link and the saved work of format 1 open whole, and a newer work is left alone", async (t) => {
  const [context, work] = [await profile(t), JSON.parse(released("work-1.json"))];
  const newer = JSON.stringify({ format: 2, name: "Later", savedAt: 9e12 });
  const page = await visit(context, STUDIO + released("link-1.txt"));
  assert.equal(await savedText(page), work.text);
  await page.evaluate(
    ([work, newer]) =>
      Object.assign(localStorage, { [`warmath.work.${work.id}`]: JSON.stringify(work), "warmath.work.2": newer }),
    [work, newer],
  );
  await page.evaluate((id) => sessionStorage.setItem("warmath.current", id), work.id);
  await page.reload();
  await shows(region(page, "Odds"), /49\.1%\s+−5\.9/);
  assert.equal(await page.getByLabel("Name of this work").inputValue(), work.name);
  await button(page, "Games").click();
  await shows(page.locator(".works"), /Later\s+Needs a newer/);
  assert.equal(await page.evaluate(() => localStorage["warmath.work.2"]), newer);
});
