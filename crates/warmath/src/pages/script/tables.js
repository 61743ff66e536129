// Lets a table be sorted by any column.

import { element } from "./basics.js";

const LEAST_SORTED_ROWS = 5;
export const ALPHABET = new Intl.Collator("en", { numeric: true });

/** The first number in a cell. One that is only near it, as `<0.1%` is, falls just to its side.
 * @param {string} text */
const numberIn = (text) => {
  const [, near, digits] = text.replaceAll(",", "").match(/([<>]?)(-?\d+(?:\.\d+)?)/) ?? [];
  return digits ? Number(digits) + (near === "<" ? -1e-9 : near === ">" ? 1e-9 : 0) : -Number.MAX_VALUE;
};

/** A heading sorts up, then down, and then brings back the first order.
 * @param {HTMLTableElement} table */
export function makeSortable(table) {
  const [[body], headings] = [table.tBodies, [...table.rows[0].cells]];
  const rows = [...body.rows];
  if (rows.length < LEAST_SORTED_ROWS) return;
  for (const [column, heading] of headings.entries()) {
    if (!heading.textContent) continue;
    const text = (/** @type {HTMLTableRowElement} */ row) => row.cells[column].textContent ?? "";
    /** @type {(one: HTMLTableRowElement, other: HTMLTableRowElement) => number} */
    const compare = heading.matches(".number")
      ? (one, other) => numberIn(text(one)) - numberIn(text(other))
      : (one, other) => ALPHABET.compare(text(one), text(other));
    const button = heading.appendChild(element("button", "sort", ...heading.childNodes));
    button.addEventListener("click", () => {
      const way = heading.ariaSort === "ascending" ? -1 : heading.ariaSort === "descending" ? 0 : 1;
      for (const other of headings) other.removeAttribute("aria-sort");
      if (way) heading.ariaSort = way > 0 ? "ascending" : "descending";
      body.append(...rows.toSorted((one, other) => way * compare(one, other)));
    });
  }
}
