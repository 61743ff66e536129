// Makes pages with the program, and opens them in Chromium.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const PROGRAM = process.env.WARMATH ?? fileURLToPath(new URL("../target/debug/warmath", import.meta.url));

export const folder = mkdtempSync(join(tmpdir(), "warmath-pages-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function launch() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((place) => join(place, "chromium"))
    .find(existsSync);
  if (!executablePath) throw new Error("chromium is not on the PATH");
  return chromium.launch({ executablePath });
}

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
  await page.waitForFunction(() => !document.querySelector(".player:not(.ready, :has(> .notice))"));
  return { page, faults };
}

/** Drags the timeline to a share of its length. */
export async function scrub(page, share) {
  const timeline = page.locator(".timeline").first();
  await timeline.fill(String(Math.round(share * Number(await timeline.getAttribute("max")))));
}
