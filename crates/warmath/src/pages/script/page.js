// Starts what any page may have.

import { find } from "./basics.js";
import { mountHeatMap } from "./heat.js";
import { makeSortable } from "./tables.js";
import { connectTheme } from "./theme.js";

/** The parts of a page of their own stay for as long as it does. */
export const FOREVER = new AbortController().signal;

connectTheme(find(document, "#theme", HTMLElement));
for (const table of document.querySelectorAll("table")) if (table.matches(".figures")) makeSortable(table);
for (const root of document.querySelectorAll("div")) if (root.matches(".heat-map")) mountHeatMap(root, FOREVER);
addEventListener("beforeprint", () => document.querySelector(".outcome")?.setAttribute("open", ""));
