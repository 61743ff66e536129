// The words around the stage: the score, the commentary, the key and a piece's stats.

import { element, find, printable, SIDES, toneOf, written } from "./basics.js";
import { figureOf, figureOfItem } from "./casting.js";
import { describeTerrain, swatch, terrainAt } from "./terrain.js";

/** @import { Brush } from "./brush.js" */
/** @import { Playhead } from "./playhead.js" */

const LOG_LINES = 40;
const KEY_ENTRIES = 12;

/** @type {(root: HTMLElement, playhead: Playhead) => void} */
export const showScores = (root, { board, frame, index, last, record }) => {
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
  for (const cursor of root.closest(".battle")?.querySelectorAll(".cursor") ?? []) {
    if (cursor instanceof HTMLElement) cursor.style.left = `${(100 * frame.round) / (record.frames[last].round || 1)}%`;
  }
};

/** @type {(root: HTMLElement, playhead: Playhead) => void} */
export const showLog = (root, { record, index }) => {
  const lines = [];
  for (let at = index; at >= 0 && lines.length < LOG_LINES; at--) {
    for (const [text, side] of record.frames[at].remarks.slice(-LOG_LINES).reverse()) {
      lines.push(element("li", `${toneOf(side)}${at === index ? " now" : ""}`, text));
    }
  }
  if (index === 0) lines.push(element("li", "neutral now", "The sides take the field. Press play."));
  const log = find(root, ".log", HTMLElement);
  log.replaceChildren(...lines.slice(0, LOG_LINES).reverse());
  log.scrollTop = log.scrollHeight;
};

/** Names what stands on a grid, which has no room for labels.
 * @type {(root: HTMLElement, playhead: Playhead, brush: Brush) => void} */
export const showKey = (root, { board: { pieces, items, terrains }, isOnMap }, brush) => {
  const kinds = [...new Map(pieces.map((piece) => [piece.side + piece.name, piece])).values()].slice(0, KEY_ENTRIES);
  const finds = [...new Set(items.map((item) => item.name))].slice(0, KEY_ENTRIES);
  find(root, ".cast", HTMLElement).replaceChildren(
    ...kinds.map((piece) =>
      element("span", "", brush.portrait(figureOf(piece), toneOf(piece.side), 24), printable(piece.name)),
    ),
    ...finds.map((name) => element("span", "", brush.portrait(figureOfItem(name), "neutral", 24), printable(name))),
    ...terrains
      .slice(0, KEY_ENTRIES)
      .map((terrain) => element("span", "", swatch(brush, terrain, 18), describeTerrain(terrain))),
    element("span", "", `${isOnMap ? "Line: a blow or a shot" : "Shaded: a horde"}. Cross: a death.`),
  );
};

/** @type {(root: HTMLElement, playhead: Playhead, piece: Piece | undefined, brush: Brush) => void} */
export const showPiece = (root, { record: { game }, board, hasGrid }, piece, brush) => {
  const inspector = find(root, ".inspector", HTMLElement);
  if (!piece) return inspector.replaceChildren(element("p", "note", "Click a piece to see its stats."));
  const rows = [["health", piece.isAlive ? `${written(piece.health)} / ${written(piece.fullHealth)}` : "fallen"]];
  if (!piece.side) rows.pop();
  for (const { name, value, dice } of piece.stats) {
    const bonus = value ? ` ${value > 0 ? "+" : "−"} ${written(Math.abs(value))}` : "";
    if (dice || value || name === "attack") rows.push([name, dice ? dice + bonus : written(value)]);
  }
  if (hasGrid) rows.push(["cell", `${piece.x}, ${piece.y}`]);
  const terrain = terrainAt(board, piece);
  if (terrain) rows.push(["in", terrain.name]);
  if (piece.isAlive && piece.horde > 1) rows.push(["in a horde of", written(piece.horde)]);
  const role = piece.side === "a" ? "attacker" : "defender";
  const suffix = { armies: `${piece.side}${piece.number}`, club: `(${role} ${piece.number})`, world: piece.id }[game];
  const list = element(
    "dl",
    "",
    ...rows.flatMap(([name, value]) => [element("dt", "", printable(name)), element("dd", "", printable(value))]),
  );
  inspector.replaceChildren(
    brush.portrait(figureOf(piece), toneOf(piece.side), 60),
    element("div", "", element("strong", "", `${printable(piece.name)} ${suffix}`), list),
  );
};
