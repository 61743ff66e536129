// The studio in Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { installed } from "../support.js";
import { STUDIO } from "./page.js";

test("Firefox shows the same odds, follows a tap, and plays a battle", { timeout: 120_000 }, async (t) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: installed("firefox-esr") });
  t.after(() => browser.close());
  const [page, faults] = [await browser.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  // The page's policy forbids the way in which `waitForSelector` works.
  const textOf = async (selector) => {
    for (; ; await new Promise((resolve) => setTimeout(resolve, 50))) {
      const text = await page.evaluate((selector) => document.querySelector(selector)?.textContent, selector);
      if (text !== undefined) return text;
    }
  };
  const press = (selector) => page.evaluate((selector) => document.querySelector(selector).click(), selector);
  await page.goto(STUDIO);
  assert.equal(await textOf('[data-progress="done"] .chance'), "42.4%");
  await press('[aria-label="One more Vampire"]');
  await textOf('[aria-label="Undo"]:enabled');
  assert.ok(Number.parseFloat(await textOf('[data-is-current="true"][data-progress="done"] .chance')) > 50);
  await press('[aria-label="Watch: Army a wins"]');
  await textOf("dialog .player.ready");
  assert.deepEqual(faults, []);
});
