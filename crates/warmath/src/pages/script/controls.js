// Connects buttons, keys and pointers to a player.

import { clamp, find, SIDES } from "./basics.js";

/** @import { Player } from "./player.js" */

const SPEEDS = [0.5, 1, 2, 4, 8, 16, 64, 256];
/** In pixels: how far a key moves a grid. */
const PAN = 80;
/** One that follows a piece comes so near that a cell has this many pixels. */
const FOLLOWING_CELL = 24;

/** What each key does, alone and with Shift. Caps Lock does not count.
 * @type {Record<string, string[]>} */
const KEYS = {
  " ": ["play"],
  arrowleft: ["back", "west"],
  arrowright: ["forward", "east"],
  arrowup: ["", "north"],
  arrowdown: ["", "south"],
  home: ["start"],
  end: ["end"],
  d: ["death", "lastDeath"],
  "+": ["faster"],
  "=": ["faster"],
  "-": ["slower"],
  n: ["nextPiece", "lastPiece"],
  escape: ["noPiece"],
  z: ["nearer", "farther"],
  f: ["follow"],
  u: ["upkeep"],
};
/** @type {Record<string, string[]>} */
const KEYS_IN_LOG = { arrowup: ["lastLine"], arrowdown: ["nextLine"] };

/** @type {(player: Player, speeds: HTMLSelectElement) => Record<string, () => void>} */
const actionsOf = (player, speeds) => {
  const { playhead, log, root } = player;
  const { camera } = player.scene;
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
    const ids = playhead.hasGrid ? [...pieces.keys()] : SIDES.flatMap((side) => lines[side]);
    if (playhead.isOnMap)
      ids.sort((one, other) => Number(pieces[one].side === "b") - Number(pieces[other].side === "b"));
    const living = ids.filter((id) => pieces[id].isAlive);
    const at = living.indexOf(player.selected ?? -1);
    player.select(living.at(at < 0 ? Math.min(0, by) : (at + by) % living.length));
  };
  const aiming = (/** @type {() => void} */ aim) => () => {
    aim();
    player.tell();
    player.wake();
  };
  const follow = () => {
    if (!camera) return;
    camera.isFollowing = !camera.isFollowing;
    if (camera.isFollowing && player.selected === undefined) browse(1);
    if (camera.isFollowing) camera.zoom(Math.max(1, FOLLOWING_CELL / camera.cell));
  };
  const unfold = () => {
    log.fold(!log.isFolded);
    find(root, '[data-action="upkeep"]', HTMLElement).ariaPressed = String(!log.isFolded);
    player.tell();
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
    nextLine: () => stopAt(log.nextFrame(1)),
    lastLine: () => stopAt(log.nextFrame(-1)),
    upkeep: unfold,
    follow: aiming(follow),
    nearer: aiming(() => camera?.zoom(2)),
    farther: aiming(() => camera?.zoom(0.5)),
    west: aiming(() => camera?.pan(-PAN, 0)),
    east: aiming(() => camera?.pan(PAN, 0)),
    north: aiming(() => camera?.pan(0, -PAN)),
    south: aiming(() => camera?.pan(0, PAN)),
  };
};

/** On a battle's own page the keys work anywhere. In a report, they go to the player that has the focus.
 * @type {(root: HTMLElement, actions: Record<string, () => void>, signal: AbortSignal) => void} */
const connectKeys = (root, actions, signal) => {
  const listener = root.closest(".battle") ? document.body : root;
  /** @param {KeyboardEvent} event */
  const obey = (event) => {
    const [key, isInLog] = [event.key.toLowerCase(), event.target instanceof Element && event.target.matches(".log")];
    const [alone, shifted = alone] = (isInLog ? KEYS_IN_LOG[key] : undefined) ?? KEYS[key] ?? [];
    const action = actions[event.shiftKey ? shifted : alone];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    // Some browsers press the focused button as Space is let go. Enter still does.
    event.preventDefault();
    if (event.type === "keydown") action();
  };
  listener.addEventListener("keydown", obey, { signal });
  listener.addEventListener("keyup", obey, { signal });
};

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function connect(player, signal) {
  const { root, canvas, playhead, log, scene } = player;
  const speeds = find(root, ".speed", HTMLSelectElement);
  const actions = actionsOf(player, speeds);
  const goTo = (/** @type {number} */ index) => {
    player.show(index);
    player.setPlaying(false);
  };
  speeds.append(...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed), false, speed === player.speed)));
  speeds.addEventListener("change", actions.speed);
  for (const button of root.querySelectorAll("button"))
    button.addEventListener("click", actions[button.dataset.action ?? ""]);
  find(root, '[data-action="upkeep"]', HTMLElement).hidden = !log.hasUpkeep;
  const timeline = find(root, ".timeline", HTMLInputElement);
  timeline.addEventListener("input", () => goTo(timeline.valueAsNumber));
  canvas.addEventListener("click", ({ offsetX, offsetY, detail }) => {
    // Neither a drag nor a double click is meant to choose, and the ground lets go of nobody on a grid.
    const isMeant = !scene.camera?.hasDragged && detail < 2;
    const picked = isMeant ? scene.pick(offsetX, offsetY) : undefined;
    player.select(picked ?? (scene.camera ? player.selected : undefined));
    // On a narrow page the numbers lie below the stage.
    if (picked !== undefined && !player.isPlaying)
      find(root, ".inspector", HTMLElement).scrollIntoView({ block: "nearest" });
  });
  log.root.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement) || !target.dataset.frame) return;
    log.show(Number(target.dataset.frame), true);
    goTo(log.now);
  });
  connectKeys(root, actions, signal);
  for (const plot of root.closest(".battle")?.querySelectorAll("div") ?? []) {
    if (!plot.matches(".plot")) continue;
    plot.addEventListener("click", ({ clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      goTo(playhead.frameAt((clientX - left) / width));
    });
  }
}
