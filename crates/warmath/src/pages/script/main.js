// Starts every player on the page.

import { element } from "./basics.js";
import { mountPlayer } from "./mount.js";
import { FOREVER } from "./page.js";

for (const root of document.querySelectorAll(".player")) {
  if (!(root instanceof HTMLElement)) continue;
  mountPlayer(root, FOREVER).catch((error) => {
    root.prepend(element("p", "notice", `The replay cannot be shown: ${error.message}`));
    reportError(error);
  });
}
