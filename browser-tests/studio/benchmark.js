// Measures the studio in Chromium: node benchmark.js ../../target/release/warmath

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { launch } from "../support.js";
import { ask, button, chooseCell, drop, pick, roster, STUDIO, typeInCell, untilCurrent, untilDone } from "./page.js";

const TRIES = 15;
/** Each game's title, its name on the command line, and a precision that takes a few seconds. */
const SAMPLED = [
  ["Armies", "skirmish", 0.002],
  ["Auto battler", "auto-battler", 0.001],
  ["Axis & Allies", "std/axis-allies", 0.003],
  ["World", "middle-earth", 0.01],
  ["Club", "fight-club", 0.001],
  ["Bridge", "bridge", 0.02],
];

const spread = (times) => {
  const sorted = times.toSorted((one, other) => one - other).map(Math.round);
  return `median ${sorted[sorted.length >> 1]} ms, slowest ${sorted.at(-1)} ms`;
};

/** Runs in the page. It notes when the odds are drawn as current, when a key was last pressed, and every long task. */
function listen(cores) {
  if (cores) Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
  Object.assign(window, { currentAt: [], tasks: [] });
  const isCurrent = () => document.querySelector('.scoreboard[data-is-current="true"]') !== null;
  let wasCurrent = false;
  new MutationObserver(() => {
    if (isCurrent() && !wasCurrent) requestAnimationFrame(() => window.currentAt.push(performance.now()));
    wasCurrent = isCurrent();
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-is-current"] });
  addEventListener("keydown", ({ timeStamp }) => Object.assign(window, { pressedAt: timeStamp }), true);
  const note = (list) => window.tasks.push(...list.getEntries().map(({ duration }) => duration));
  new PerformanceObserver(note).observe({ type: "longtask" });
}

async function inNewBrowser(use, cores) {
  const browser = await launch();
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  page.setDefaultTimeout(300_000);
  await page.addInitScript(listen, cores);
  await page.goto(STUDIO);
  await page.waitForFunction(() => window.currentAt.length > 0);
  return use(page).finally(() => browser.close());
}

async function longestTask(page, act) {
  await page.evaluate(() => window.tasks.splice(0));
  await act();
  await page.waitForTimeout(300);
  const longest = Math.round(await page.evaluate(() => Math.max(0, ...window.tasks)));
  return longest > 0 ? `${longest} ms` : "under 50 ms";
}

console.log(`Size, gzipped: ${(gzipSync(readFileSync(new URL(STUDIO))).length / 1e6).toFixed(2)} MB`);

const openings = [];
for (let at = 0; at < 5; at++) openings.push(await inNewBrowser((page) => page.evaluate(() => window.currentAt[0])));
console.log(`First odds after opening: ${spread(openings)}`);

await inNewBrowser(async (page) => {
  await pick(page, "Auto battler");
  await button(page, "Design").click();
  for (const [when, wait] of Object.entries({
    "at rest": () => untilDone(page),
    "while refining": () => page.waitForTimeout(300),
  })) {
    const times = [];
    for (let at = 0; at < TRIES; at++) {
      await chooseCell(page, "Bulwark", "health");
      await page.locator(".grid input").fill(String(41 + at));
      await wait();
      await page.evaluate(() => window.currentAt.splice(0));
      await page.keyboard.press("Enter");
      await page.waitForTimeout(250);
      await page.waitForFunction(() => window.currentAt.length > 0);
      times.push(await page.evaluate(() => window.currentAt[0] - window.pressedAt));
    }
    console.log(`First estimate after an edit, ${when}: ${spread(times)}`);
  }
  const search = async () => {
    await ask(page, "The best army");
    await page.waitForSelector(".answer .headline");
  };
  console.log(`Longest task during a search: ${await longestTask(page, search)}`);
  await button(page, "Design").click();
  const useRoster = async () => {
    await button(page, "Start a new game with these units").click();
    await untilCurrent(page);
    await typeInCell(page, "Unit1", "health", "99");
    for (let top = 0; top < 32_000; top += 4000)
      await page.locator(".grid").evaluate((grid, y) => grid.scrollTo(0, y), top);
    await page.locator(".cm-content").pressSequentially("# note\n", { delay: 80 });
    for (const step of ["Play", "Lab", "What if a number changes?", "Design"]) await button(page, step).click();
  };
  await drop(page, { "all.csv": roster(1000) });
  console.log(`Longest task with 1,000 rows: ${await longestTask(page, useRoster)}`);
});

function nativeSeconds(name, precision) {
  const began = performance.now();
  execFileSync(process.argv[2], `odds ${name} --precision ${precision} --seed 1 --threads 1 --json`.split(" "));
  return (performance.now() - began) / 1000;
}

/** The same battles on one thread, here and natively in turn. Each has its best of five. */
async function compare(page, [title, name, precision]) {
  await pick(page, title);
  await untilDone(page);
  // By then no worker is about to be ended.
  await page.waitForTimeout(3000);
  const text = await page.evaluate(
    () => JSON.parse(localStorage[`warmath.work.${sessionStorage["warmath.current"]}`]).text,
  );
  const look = {
    text,
    file: "",
    effort: { by: "precision", width: precision, is_best_effort: false },
    seconds: null,
    pinned: null,
  };
  // A worker is called as the page calls it, and what it would tell the page is listened to here.
  const timed = (look) =>
    new Promise((resolve) => {
      const began = performance.now();
      self.postMessage = (message) => "value" in message && resolve((performance.now() - began) / 1000);
      dispatchEvent(new MessageEvent("message", { data: { call: "work", args: [{ look }, 0] } }));
    });
  let [here, there] = [Infinity, Infinity];
  for (let at = 0; at < 5; at++) {
    here = Math.min(here, await page.workers()[0].evaluate(timed, look));
    there = Math.min(there, nativeSeconds(name, precision));
  }
  return `${name}: ${here.toFixed(2)} s, which is ${(here / there).toFixed(2)} times the native ${there.toFixed(2)} s`;
}

for (const game of SAMPLED) console.log(await inNewBrowser((page) => compare(page, game), 1));
