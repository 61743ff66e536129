// Loads every kind of page in Firefox, and prints it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { BATTLES, REPORTS } from "./kinds.js";
import { installed, isReady, make } from "./support.js";

const browser = await puppeteer.launch({ browser: "firefox", executablePath: installed("firefox-esr") });
after(() => browser.close());

const letters = (text) => text.normalize("NFKD").replace(/[^a-z\d]/gi, "");

for (const [name, command] of Object.entries({ ...BATTLES, ...REPORTS })) {
  test(`Firefox shows and prints a page: ${name}`, async () => {
    const [page, faults] = [await browser.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto(pathToFileURL(make(command).file).href);
    // A page's policy forbids the way in which `waitForFunction` works.
    while (!(await page.evaluate(isReady)));
    if (name in BATTLES) {
      await page.focus('[data-action="forward"]');
      for (const key of ["Enter", " ", " ", "d"]) await page.keyboard.press(key);
      assert.match(await page.$eval(".log", (log) => log.textContent), /\w/);
      assert.equal(await page.$eval('[data-action="play"]', (button) => button.ariaPressed), "false");
    }
    const printed = execFileSync("pdftotext", ["-", "-"], { input: await page.pdf(), encoding: "utf8" });
    const headings = await page.$$eval("h1, h2", (all) => all.map((heading) => heading.textContent));
    const lacking = headings.filter((heading) => !letters(printed).includes(letters(heading)));
    assert.deepEqual([...faults, ...lacking], []);
    await page.close();
  });
}
