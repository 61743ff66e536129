// Connects buttons, keys and pointers to a player.

import { clamp, find, SIDES } from "./basics.js";

/** @import { Player } from "./player.js" */

const SPEEDS = [0.5, 1, 2, 4, 8, 16, 64, 256];
/** A long battle starts at the speed that shows it in this many seconds. */
const LONGEST_SHOW = 600;

/** @type {Record<string, string>} */
const KEYS = {
  " ": "play",
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "start",
  End: "end",
  d: "death",
  D: "lastDeath",
  "+": "faster",
  "=": "faster",
  "-": "slower",
  n: "nextPiece",
  N: "lastPiece",
  Escape: "noPiece",
  z: "nearer",
  Z: "farther",
};

/** @type {(player: Player, speeds: HTMLSelectElement) => Record<string, () => void>} */
const actionsOf = (player, speeds) => {
  const { playhead } = player;
  const stopAt = (/** @type {number} */ index) => {
    player.setPlaying(false);
    player.show(index);
  };
  const shift = (/** @type {number} */ by) => {
    speeds.selectedIndex = clamp(speeds.selectedIndex + by, 0, SPEEDS.length - 1);
    player.speed = SPEEDS[speeds.selectedIndex];
  };
  const browse = (/** @type {number} */ by) => {
    const { pieces, lines } = playhead.board;
    const ids = playhead.record.game === "world" ? [...pieces.keys()] : SIDES.flatMap((side) => lines[side]);
    const living = ids.filter((id) => pieces[id].isAlive);
    const at = living.indexOf(player.selected ?? -1);
    player.select(living.at(at < 0 ? Math.min(0, by) : (at + by) % living.length));
  };
  const zoom = (/** @type {number} */ factor) => {
    player.scene.zoom?.(factor);
    player.wake();
  };
  return {
    play: () => player.setPlaying(!player.isPlaying),
    back: () => stopAt(playhead.index - 1),
    forward: () => stopAt(playhead.index + 1),
    start: () => stopAt(0),
    end: () => stopAt(playhead.last),
    death: () => stopAt(playhead.nextDeath(1)),
    lastDeath: () => stopAt(playhead.nextDeath(-1)),
    faster: () => shift(1),
    slower: () => shift(-1),
    speed: () => shift(0),
    nextPiece: () => browse(1),
    lastPiece: () => browse(-1),
    noPiece: () => player.select(undefined),
    nearer: () => zoom(2),
    farther: () => zoom(0.5),
  };
};

/** @param {Player} player */
export function connect(player) {
  const { root, canvas, playhead } = player;
  const speeds = find(root, ".speed", HTMLSelectElement);
  const actions = actionsOf(player, speeds);
  const isQuickEnough = (/** @type {number} */ speed) =>
    speed >= 1 && playhead.last / player.pace / speed <= LONGEST_SHOW;
  player.speed = SPEEDS.find(isQuickEnough) ?? Math.max(...SPEEDS);
  speeds.append(...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed), false, speed === player.speed)));
  speeds.addEventListener("change", actions.speed);
  for (const button of root.querySelectorAll("button"))
    button.addEventListener("click", actions[button.dataset.action ?? ""]);
  const timeline = find(root, ".timeline", HTMLInputElement);
  timeline.addEventListener("input", () => {
    player.show(timeline.valueAsNumber);
    player.setPlaying(false);
  });
  canvas.addEventListener("click", ({ offsetX, offsetY }) => player.select(player.scene.pick(offsetX, offsetY)));

  // On a battle's own page the keys work anywhere. In a report, they go to the player that has the focus.
  const battle = root.closest(".battle");
  (battle ? document.body : root).addEventListener("keydown", (event) => {
    const action = actions[KEYS[event.key]];
    const isTaken =
      event.target instanceof Element && event.target.matches(event.key === " " ? "button, summary, select" : "select");
    if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  for (const plot of battle?.querySelectorAll(".plot") ?? []) {
    plot.addEventListener("click", (event) => {
      const { frames } = playhead.record;
      const { left, width } = plot.getBoundingClientRect();
      const share = event instanceof MouseEvent ? clamp((event.clientX - left) / width, 0, 1) : 0;
      const round = Math.round(share * frames[playhead.last].round);
      player.show(frames.findIndex((frame) => frame.round >= round));
    });
  }
}
