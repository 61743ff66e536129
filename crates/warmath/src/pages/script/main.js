// Starts every player on the page.

import { element } from "./basics.js";
import { connect } from "./controls.js";
import { Player } from "./player.js";
import { readRecord } from "./record.js";

/** @param {HTMLElement} root */
async function start(root) {
  const player = new Player(root, await readRecord(root));
  const refit = () => player.refit();
  connect(player);
  refit();
  // Refitting changes the height, which must not happen while the browser is still reporting sizes.
  const observer = new ResizeObserver(() => player.canvas.clientWidth !== player.width && requestAnimationFrame(refit));
  observer.observe(player.canvas);
  document.addEventListener("themechange", refit);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refit);
  root.classList.add("ready");
}

for (const root of document.querySelectorAll(".player")) {
  if (!(root instanceof HTMLElement)) continue;
  start(root).catch((error) => {
    root.prepend(element("p", "notice", `The replay cannot be shown: ${error.message}`));
    reportError(error);
  });
}
