// Shows a heat map of any size. Only the cells in view exist, so its headings never scroll away.

import { clamp, element, find, printable, written } from "./basics.js";
import { unpack } from "./packing.js";
import { ALPHABET } from "./tables.js";

/** In pixels. */
const ROW_HEIGHT = 34;
const LETTER = 7.5;
const WIDEST_CELL = 130;

/** @type {(cell: HeatCell) => number | undefined} */
const shareOf = (cell) => (Array.isArray(cell) ? cell[0] : (cell ?? undefined));

/** @type {(cell: HeatCell, decimals: number) => string} */
const figureIn = (cell, decimals) => {
  if (cell === null || Array.isArray(cell)) return cell?.[1] ?? "–";
  if (decimals === 0 && cell % 1000 > 0 && Math.abs(cell - 500) >= 495) return cell < 500 ? "<1%" : ">99%";
  return `${(cell / 10).toFixed(decimals)}%`;
};

/** @param {string[]} names */
const longestOf = (names) => names.reduce((most, name) => Math.max(most, name.length), 1);

class HeatWindow {
  /** @param {HeatData} data */
  constructor(data) {
    this.data = data;
    this.rows = [...data.rows.keys()];
    this.columns = [...data.columns.keys()];
    /** The column that the rows are sorted by. @type {number | undefined} */
    this.sortedBy = undefined;
    this.table = element("table", "heat");
    this.note = element("p", "note extent");
    this.space = element("div", "", this.table);
    this.frame = Object.assign(element("div", "window", this.space), { tabIndex: 0, role: "group" });
    this.frame.ariaLabel = "Heat map. The arrow keys move it.";
    this.frame.addEventListener("scroll", () => this.draw());
    const widest = longestOf(data.cells.flatMap((cell) => (Array.isArray(cell) ? [cell[1]] : [])));
    this.leastCell = Math.max(50, widest * LETTER + 12);
    this.size = { gutter: 0, header: 0, cell: 0, across: 0, down: 0, isUpright: false };
  }

  /** @type {(row: number, column: number) => HeatCell} */
  cell(row, column) {
    return this.data.cells[row * this.data.columns.length + column];
  }

  fit() {
    const { data, frame, rows, columns } = this;
    const width = frame.offsetWidth - 18;
    const gutter = clamp(longestOf(data.rows) * LETTER + 20, 50, width * 0.36);
    const across = Math.min(columns.length, Math.max(1, Math.floor((width - gutter) / this.leastCell)));
    const cell = Math.min(WIDEST_CELL, Math.floor((width - gutter) / across));
    const longest = longestOf(data.columns) * LETTER + 16;
    const isUpright = longest > cell;
    const header = isUpright ? Math.min(longest, 170) : ROW_HEIGHT;
    const down = Math.min(rows.length, Math.max(4, Math.floor((innerHeight * 0.86 - header) / ROW_HEIGHT)));
    this.size = { gutter, header, cell, across, down, isUpright };
    frame.style.height = `${header + down * ROW_HEIGHT + 18}px`;
    this.space.style.width = `calc(100% + ${(columns.length - across) * cell}px)`;
    this.space.style.height = `calc(100% + ${(rows.length - down) * ROW_HEIGHT}px)`;
    const lengths = { "--gutter": gutter, "--header": header, "--row": ROW_HEIGHT, width: gutter + across * cell };
    for (const [name, pixels] of Object.entries(lengths)) this.table.style.setProperty(name, `${pixels}px`);
    this.table.classList.toggle("upright-headings", isUpright);
    this.draw();
  }

  draw() {
    const { frame, table, rows, columns, size } = this;
    const left = clamp(Math.round(frame.scrollLeft / size.cell), 0, columns.length - size.across);
    const top = clamp(Math.round(frame.scrollTop / ROW_HEIGHT), 0, rows.length - size.down);
    const seen = columns.slice(left, left + size.across);
    /** @type {(first: number, shown: number, all: number[], name: string) => string} */
    const part = (first, shown, all, name) =>
      shown < all.length ? `${name} ${first + 1} to ${first + shown} of ${written(all.length)}. ` : "";
    const parts = part(top, size.down, rows, "Rows") + part(left, size.across, columns, "Columns");
    this.note.textContent =
      rows.length * columns.length === 0 ? "None has that name." : parts && `${parts}Scroll for the rest.`;
    const focused = [...table.querySelectorAll("button")].findIndex((button) => button.matches(":focus"));
    const head = element("tr", "", element("td", ""), ...seen.map((column) => this.drawHeading(column)));
    const body = rows.slice(top, top + size.down).map((row) => {
      const name = printable(this.data.rows[row]);
      const heading = Object.assign(element("th", "", element("span", "", name)), { scope: "row", title: name });
      return element("tr", "", heading, ...seen.map((column) => this.drawCell(row, column)));
    });
    table.replaceChildren(element("thead", "", head), element("tbody", "", ...body));
    table.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  }

  /** @param {number} column */
  drawHeading(column) {
    const name = printable(this.data.columns[column]);
    const label = this.data.ranking ? element("button", "sort", name) : element("span", "", name);
    const heading = Object.assign(element("th", "", label), { scope: "col", title: name });
    if (column === this.sortedBy) heading.ariaSort = "descending";
    if (this.data.ranking) label.addEventListener("click", () => this.sortBy(column));
    return heading;
  }

  /** @type {(row: number, column: number) => HTMLElement} */
  drawCell(row, column) {
    const { rows, columns, ranking } = this.data;
    const [cell, share] = [this.cell(row, column), shareOf(this.cell(row, column)) ?? 500];
    const drawn = element("td", share > 500 ? "first" : share < 500 ? "second" : "", figureIn(cell, 0));
    drawn.title = printable(`${rows[row]}, ${columns[column]}: ${figureIn(cell, 1)}`);
    drawn.style.setProperty("--lead", String(Math.abs(share - 500) / 1000));
    const flipsFrom = (/** @type {HeatCell} */ other) =>
      !ranking && cell !== null && other !== null && Math.sign((shareOf(other) ?? 0) - 500) !== Math.sign(share - 500);
    drawn.classList.toggle("flips-across", column > 0 && flipsFrom(this.cell(row, column - 1)));
    drawn.classList.toggle("flips-down", row > 0 && flipsFrom(this.cell(row - 1, column)));
    return drawn;
  }

  /** @param {number} column */
  sortBy(column) {
    const score = (/** @type {number} */ row) => shareOf(this.cell(row, column)) ?? 500;
    this.sortedBy = column;
    this.rows.sort((one, other) => score(other) - score(one));
    this.frame.scrollTop = 0;
    this.draw();
  }

  /** The order of both rows and columns, and fields that narrow each down.
   * @param {number[]} ranking */
  controls(ranking) {
    const { rows: names } = this.data;
    const orders = {
      "As listed": [...names.keys()],
      "Best first": ranking,
      "By name": [...names.keys()].sort((one, other) => ALPHABET.compare(names[one], names[other])),
    };
    const order = document.createElement("select");
    order.append(...Object.keys(orders).map((name) => new Option(name)));
    const fields = [0, 1].map(() => Object.assign(document.createElement("input"), { type: "search" }));
    const labelled = ["Order", "Find rows", "Find columns"].map((name, at) =>
      element("label", "", name, [order, ...fields][at]),
    );
    const controls = element("div", "choices", ...labelled);
    controls.addEventListener("input", () => {
      const all = Object.values(orders)[order.selectedIndex];
      [this.rows, this.columns] = fields.map(({ value }) =>
        all.filter((at) => names[at].toLowerCase().includes(value.trim().toLowerCase())),
      );
      this.sortedBy = undefined;
      this.fit();
    });
    return controls;
  }
}

/** Brings the markup of chart/heat.rs to life, until `signal` aborts.
 * @type {(root: HTMLElement, signal: AbortSignal) => Promise<void>} */
export const mountHeatMap = async (root, signal) => {
  /** @type {HeatData} */
  const data = await unpack(find(root, "script", HTMLScriptElement)).json();
  const map = new HeatWindow(data);
  root.append(...(data.ranking ? [map.controls(data.ranking)] : []), map.note, map.frame);
  root.classList.add("ready");
  map.fit();
  addEventListener("resize", () => map.frame.offsetWidth > 0 && map.fit(), { signal });
};
