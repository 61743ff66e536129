// The words around the stage: the score and the key.

import { drawStatus, statusesIn } from "./badges.js";
import { element, find, printable, SIDES, toneOf, worded, written } from "./basics.js";
import { figureOf, figureOfItem } from "./casting.js";
import { blowsOf } from "./effects.js";
import { labelOf } from "./inspector.js";
import { describeTerrain, swatch } from "./terrain.js";

/** @import { Brush } from "./brush.js" */
/** @import { Playhead } from "./playhead.js" */

const KEY_ENTRIES = 12;

/** @type {(root: HTMLElement, playhead: Playhead) => void} */
export const showScores = (root, playhead) => {
  const { board, frame, index, last } = playhead;
  for (const side of SIDES) {
    let [alive, health] = [0, 0];
    for (const piece of board.pieces) {
      if (piece.side !== side || !piece.isAlive) continue;
      alive++;
      health += piece.health;
    }
    const score = find(root, `.score.${toneOf(side)}`, HTMLElement);
    find(score, ".standing", HTMLElement).textContent = `${written(alive)} up · ${written(Math.round(health))} hp`;
    find(score, ".meter div", HTMLElement).style.width = `${(100 * health) / (Number(score.dataset.peak) || 1)}%`;
  }
  const time = frame.round ? `${root.dataset.unit} ${written(frame.round)}` : "Start";
  find(root, ".clock", HTMLElement).textContent = time;
  find(root, ".banner", HTMLElement).hidden = index < last;
  Object.assign(find(root, ".timeline", HTMLInputElement), { value: index, ariaValueText: time });
  const battle = root.closest(".battle");
  if (!(battle instanceof HTMLElement)) return;
  const [now, seen] = [100 * playhead.shareOf(frame), Number.parseFloat(battle.style.getPropertyValue("--seen"))];
  battle.style.setProperty("--now", `${now}%`);
  battle.style.setProperty("--seen", `${Math.max(now, seen || 0)}%`);
  if (index === last) document.querySelector(".outcome")?.setAttribute("open", "");
};

/** Names what the stage has no room to label.
 * @type {(root: HTMLElement, playhead: Playhead, brush: Brush) => void} */
export const showKey = (root, { board: { pieces, items, terrains }, hasGrid, record }, brush) => {
  /** @type {<T>(things: Iterable<T>, entry: (thing: T) => (Node | string)[]) => HTMLElement[]} */
  const entries = (things, entry) =>
    [...things].slice(0, KEY_ENTRIES).map((thing) => element("span", "", ...entry(thing)));
  const kinds = new Map(pieces.filter(() => hasGrid).map((piece) => [piece.side + piece.name, piece]));
  const badge = (/** @type {string} */ name) => brush.sample(24, (small) => drawStatus(small, name, 12, 12, 9));
  const marks = record.game === "world" ? "Shaded: a horde." : "Arrow: a strike. Dashed: an ability.";
  const more = hasGrid ? "Cross: a death." : "Where there is room: attack, and in red health.";
  find(root, ".cast", HTMLElement).replaceChildren(
    ...entries(kinds.values(), (piece) => [
      brush.portrait(figureOf(piece), toneOf(piece.side), 24),
      printable(piece.name),
    ]),
    ...entries(new Set(items.map(({ name }) => name)), (name) => [
      brush.portrait(figureOfItem(name), "neutral", 24),
      printable(name),
    ]),
    ...entries(terrains, (terrain) => [swatch(brush, terrain, 18), describeTerrain(terrain)]),
    ...entries(statusesIn(record), (name) => [badge(name), worded(name)]),
    ...(record.game === "club" ? [] : [element("span", "", `${marks} ${more}`)]),
  );
};

/** For those who cannot see the stage.
 * @type {(root: HTMLElement, playhead: Playhead, isPlaying: boolean) => void} */
export const showInWords = (root, { frame, board, record }, isPlaying) => {
  const who = (/** @type {number} */ id) => labelOf(board.pieces[id], record.game);
  const arrows = blowsOf(frame, board).slice(0, KEY_ENTRIES);
  const words = arrows.map(({ source, victim }) => ` An arrow from ${who(source)} to ${who(victim)}.`);
  find(root, ".stage canvas", HTMLElement).ariaLabel = `The field of battle.${words.join("")}`;
  const remarks = frame.remarks.filter(([, , isUpkeep]) => !isUpkeep).slice(-KEY_ENTRIES);
  find(root, ".spoken", HTMLElement).textContent = isPlaying ? "" : remarks.map(([text]) => text).join(". ");
};
