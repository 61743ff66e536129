// Makes pages with the program, and opens them in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const PROGRAM = process.env.WARMATH ?? fileURLToPath(new URL("../target/debug/warmath", import.meta.url));

export const folder = mkdtempSync(join(tmpdir(), "warmath-pages-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function installed(program) {
  const found = process.env.PATH.split(delimiter)
    .map((place) => join(place, program))
    .find(existsSync);
  if (!found) throw new Error(`${program} is not on the PATH`);
  return found;
}

export const launch = () => chromium.launch({ executablePath: installed("chromium") });

/** Runs in a page. */
export const isReady = () => !document.querySelector(":is(.player, .heat-map):not(.ready, :has(> .notice))");

let pagesMade = 0;

/** Runs a command with --html and --json. Returns the page's path, and the result. */
export function make(words) {
  const file = join(folder, `${++pagesMade}.html`);
  const json = execFileSync(PROGRAM, [...words, "--json", "--html", file], { cwd: folder, maxBuffer: 1 << 28 });
  return { file, result: JSON.parse(json) };
}

/** Opens a page, and waits for its players. `faults` gathers its errors and its requests. */
export async function open(browser, file, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 860 }, ...options });
  const [address, faults] = [pathToFileURL(file).href, []];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.url() !== address && faults.push(`request for ${request.url()}`));
  await page.goto(address);
  await page.waitForFunction(isReady);
  return { page, faults };
}

/** Drags the timeline to a share of its length. */
export async function scrub(page, share) {
  const timeline = page.locator(".timeline").first();
  await timeline.fill(String(Math.round(share * Number(await timeline.getAttribute("max")))));
}

export const position = async (page) => Number(await page.locator(".timeline").first().inputValue());

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes: [node] }) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`),
    [],
  );
}

/** Draws the stage again. Returns its words, the box of each figure, and how many dots and tiles it has. */
export const drawing = (page) =>
  page.evaluate(() => {
    const context = document.querySelector(".stage canvas").getContext("2d");
    const drawn = { words: [], figures: [], tiles: [], lines: [] };
    const spies = {
      fillText: (text) => drawn.words.push(text),
      roundRect: (x, y, width, height) => drawn.tiles.push({ x, y, width, height }),
      lineTo: (x, y) => drawn.lines.push({ x, y }),
      drawImage: (_, x, y, width, height) => {
        const middle = context.getTransform().transformPoint({ x: x + width / 2, y: y + height / 2 });
        drawn.figures.push({ x: middle.x - width / 2, y: middle.y - height / 2, width, height });
      },
    };
    Object.assign(context, spies);
    document.dispatchEvent(new Event("themechange"));
    for (const name of Object.keys(spies)) delete context[name];
    return drawn;
  });

export function assertApart(boxes) {
  const meet = (one, other, start, length) =>
    one[start] + one[length] > other[start] + 0.5 && other[start] + other[length] > one[start] + 0.5;
  for (const [at, one] of boxes.entries()) {
    const other = boxes.slice(0, at).find((other) => meet(one, other, "x", "width") && meet(one, other, "y", "height"));
    assert.equal(other, undefined, `it overlaps ${JSON.stringify(one)}`);
  }
}
