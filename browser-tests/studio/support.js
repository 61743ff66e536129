// Opens the studio from disk, and does what a user does in it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { launch } from "../support.js";
import { STUDIO, untilCurrent } from "./page.js";

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

const browser = await launch();
after(() => browser.close());

/** A browser profile that lasts for one test, which fails on any error in a page, and on any request. */
export async function profile(test, options = {}) {
  const [context, faults] = [await browser.newContext({ viewport: { width: 1400, height: 900 }, ...options }), []];
  context.setDefaultTimeout(60_000);
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("request", (request) => {
    if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export async function visit(context, address = STUDIO) {
  const page = await context.newPage();
  await page.goto(address);
  await page.waitForSelector(".scoreboard");
  return page;
}

export async function studio(test, options) {
  const page = await visit(await profile(test, options));
  await untilCurrent(page);
  return page;
}

/** Tries until it holds, as the studio answers in its own time. */
export async function eventually(check) {
  for (const end = Date.now() + 30_000; ; await new Promise((resolve) => setTimeout(resolve, 30))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export const shows = (locator, pattern) => eventually(async () => assert.match(await locator.innerText(), pattern));

/** The text of this tab's work, as it is saved. */
export const savedText = (page) =>
  page.evaluate(() => JSON.parse(localStorage[`warmath.work.${sessionStorage["warmath.current"]}`]).text);

export const hasText = (page, pattern) => eventually(async () => assert.match(await savedText(page), pattern));

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
}
