// Brings the markup of replay/player.rs to life.

import { connect } from "./controls.js";
import { Player } from "./player.js";
import { readRecord } from "./record.js";

/** It lets go of the page when `signal` aborts.
 * @type {(root: HTMLElement, signal: AbortSignal) => Promise<Player>} */
export const mountPlayer = async (root, signal) => {
  const player = new Player(root, await readRecord(root));
  const refit = () => player.refit();
  connect(player, signal);
  root.classList.add("ready");
  refit();
  // Refitting changes the height, which must not happen while the browser is still reporting sizes.
  const observer = new ResizeObserver(() => player.canvas.clientWidth !== player.width && requestAnimationFrame(refit));
  observer.observe(player.canvas);
  document.addEventListener("themechange", refit, { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    player.setPlaying(false);
  });
  return player;
};
