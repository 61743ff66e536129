// The studio's controls, for its tests and its benchmark.

import { gzipSync } from "node:zlib";

export const STUDIO = new URL("../../studio/dist/index.html", import.meta.url).href;

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const untilCurrent = (page) => page.waitForSelector('.scoreboard[data-is-current="true"]');
export const untilDone = (page) => page.waitForSelector('.scoreboard[data-is-current="true"][data-progress="done"]');

export const linkTo = (text, name = "Linked") =>
  `${STUDIO}#1.${gzipSync(JSON.stringify({ name, text })).toString("base64url")}`;

export async function pick(page, title) {
  await button(page, "Games").click();
  await page.locator(".exhibit", { has: page.getByText(title, { exact: true }) }).click();
  await untilCurrent(page);
}

/** `files` maps names to contents. */
export const drop = (page, files) =>
  page.evaluate(
    (files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );

export async function chooseCell(page, row, column) {
  await page.waitForSelector(".grid tbody tr");
  const at = (await page.locator(".grid thead th").allTextContents()).indexOf(column);
  const named = page.locator("th", { hasText: new RegExp(`^${row}$`) }).or(page.getByLabel(`${row} name`));
  await page.locator(".grid tbody tr", { has: named }).locator("> *").nth(at).click();
}

export async function typeInCell(page, row, column, text) {
  await chooseCell(page, row, column);
  await page.locator(".grid input").fill(text);
  await page.keyboard.press("Enter");
}

export async function ask(page, title, fields = {}) {
  await button(page, "Lab").click();
  await button(page, title).click();
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  await button(page, "Ask").click();
}

export const roster = (rows) =>
  [
    "Name,HP,ATK,Defense,Cost",
    ...Array.from(
      { length: rows },
      (_, at) => `Unit${at},${20 + (at % 40)},d${4 + (at % 9)},${at % 3},${1 + (at % 9)}`,
    ),
  ].join("\n");
