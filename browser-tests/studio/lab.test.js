// The lab's questions in the studio.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { folder, PROGRAM } from "../support.js";
import { ask, button, linkTo, pick, region, untilCurrent, untilDone } from "./page.js";
import { downloaded, hasText, profile, shows, studio, visit } from "./support.js";

const SMALL = `# Three units.
a = "Imp, Ogre + Sword"
b = "2 Elf"
pool = ["Imp", "Ogre", "Elf"]
expect = [{ score = [0.01, 0.99] }]

[units]
Imp = { health = 6, attack = "d4", dodge = 20, cost = 3 }
Ogre = { health = 14, attack = "d6", cost = 3 }
Elf = { health = 14, attack = "d8", cost = 4 }
`;

const untilAnswered = (page) => page.waitForSelector('.answer > [data-is-current="true"] .headline');

async function assertCommandAgrees(page) {
  const { content } = await downloaded(page, button(page, "JSON"));
  for (const file of await page.getByRole("button", { name: /\.toml$/ }).all()) {
    const { name, content } = await downloaded(page, file);
    writeFileSync(join(folder, name), content);
  }
  const command = await page.getByLabel("Command").inputValue();
  const printed = execSync(`${command.replace(/^warmath/, JSON.stringify(PROGRAM))} --json`, { cwd: folder });
  assert.deepEqual(JSON.parse(content), JSON.parse(printed), command);
}

test("every question is answered, just as its command answers it", async (t) => {
  const page = await visit(await profile(t), linkTo(SMALL));
  await untilDone(page);
  await button(page, "Pin").click();
  await button(page, "One more Imp").click();
  await hasText(page, /2 Imp/);
  await button(page, "Lab").click();
  await page.getByLabel("How sure").selectOption({ index: 0 });
  const titles = await page.locator(".topics button").allTextContents();
  assert.equal(titles.length, 14);
  for (const title of titles) {
    await ask(page, title);
    await untilAnswered(page);
    await assertCommandAgrees(page);
  }
});

for (const game of ["World", "Club"]) {
  test(`every question that is offered can be asked of the ${game}`, async (t) => {
    const page = await studio(t);
    await pick(page, game);
    if (game === "World") {
      for (const kind of ["orc", "elf"]) await page.getByLabel(`How many ${kind}`).fill("4");
      await page.getByText("Rules of this battle").click();
      await page.getByLabel("Size").fill("12");
      await page.keyboard.press("Enter");
      await hasText(page, /size = 12/);
    }
    await untilCurrent(page);
    await button(page, "Pin").click();
    await button(page, "Lab").click();
    await page.getByLabel("How sure").selectOption({ index: 0 });
    for (const title of await page.locator(".topics button").allTextContents()) {
      await ask(page, title);
      if (title === "Does it still hold?") await shows(page.locator(".lab [role=alert]"), /expect/);
      else await untilAnswered(page);
    }
  });
}

test("what balance and price advise is applied, and the answer then says that it is old", async (t) => {
  const page = await studio(t);
  await pick(page, "Dice duel");
  await ask(page, "Make it fair");
  await button(page, "Apply these values").click();
  await hasText(page, /^# Armies[\s\S]*Rogue\]\nhealth = 12/);
  await shows(page.locator(".out-of-date"), /Applied/);
  await page.goto(linkTo(SMALL));
  await hasText(page, /Three units/);
  await ask(page, "Fair prices", { Budget: "12", "Most units": "4" });
  await button(page, "Apply these costs").click();
  await hasText(page, /^# Three units[\s\S]*Imp = { health = 6, attack = "d4", dodge = 20, cost = [^3] }/);
});

test("an answer is marked once the scenario changes, and its advice is withheld", async (t) => {
  const page = await studio(t);
  await pick(page, "Dice duel");
  await ask(page, "Make it fair");
  await untilAnswered(page);
  const report = await downloaded(page, button(page, "Report"));
  assert.match(`${report.name} ${report.content}`, /^dice-duel-balance\.html <!DOCTYPE html>/);
  assert.equal((await downloaded(page, button(page, "Table"))).name, "dice-duel-balance.csv");
  await button(page, "Play").click();
  await button(region(page, "Army b"), "Add Knight").click();
  await button(page, "Lab").click();
  await shows(page.locator(".out-of-date"), /scenario has changed/);
  assert.equal(await button(page, "Apply these values").isDisabled(), true);
});

test("a long search uses every core, shows its progress, and is cancelled", async (t) => {
  const page = await studio(t);
  await pick(page, "Auto battler");
  await ask(page, "The metagame", { Budget: "60", "Most units": "20" });
  await page.waitForSelector("progress[value]");
  assert.ok(page.workers().length > availableParallelism());
  await button(page, "Cancel").click();
  await ask(page, "Dice");
  await untilAnswered(page);
});

test("a browser that cannot suspend the engine gives the same answers on one core", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => delete WebAssembly.Suspending);
  const page = await visit(context, linkTo(SMALL));
  await ask(page, "Which stat matters?");
  await untilAnswered(page);
  await assertCommandAgrees(page);
});
