// A piece's numbers as they are now, and the badges that show them.

import { signed, written } from "./basics.js";

/** @import { Brush, Colour } from "./brush.js" */

/** Statuses that are known by their names, each with a path in a box of 16 by 16. Any other shows its first letter.
 * @type {[RegExp, Colour, string][]} */
const STATUS_LOOKS = [
  [/^(poisoned|burning|bleeding)/, "good", "M8 2.5c2.5 3.5 3.7 5.2 3.7 7a3.7 3.7 0 01-7.4 0c0-1.8 1.2-3.5 3.7-7z"],
  [/^(stunned|frozen|slowed)/, "accent", "M9.5 2L4 9h3.3l-.8 5L12 7H8.7z"],
  [/shield|barrier/, "ink", "M8 3l4.3 1.5v3.3c0 2.6-2 4.5-4.3 5.5-2.3-1-4.3-2.9-4.3-5.5V4.5z"],
  [/^reborn/, "accent", "M8 2.7l4.5 5H9.6V13H6.4V7.7H3.5z"],
  [/^taunt/, "harm", "M6.8 3h2.4v6.3H6.8zM6.8 10.7h2.4V13H6.8z"],
];
const MOST_STATUSES = 4;

/** @param {string} name */
const statusLook = (name) => STATUS_LOOKS.find(([pattern]) => pattern.test(name.toLowerCase()));

/** Its stats with every bonus.
 * @type {(piece: Piece) => Stat[]} */
export const statsNow = ({ stats, dossier }) => {
  const now = new Map(stats.map((stat) => [stat.name, stat]));
  for (const { stat: name, change } of dossier.bonuses.filter((bonus) => !bonus.is_told)) {
    const stat = now.get(name) ?? { name, value: 0 };
    now.set(name, { ...stat, value: stat.value + change });
  }
  return [...now.values()];
};

/** @param {Stat} stat */
export const statText = ({ dice, value }) => {
  if (!dice) return written(value);
  const [, rolled, added = 0] = dice.match(/^(\d*d\d+)([+-]\d+)$/i) ?? [dice, dice];
  const bonus = Number(added) + value;
  return rolled + (bonus ? signed(bonus) : "");
};

/** @type {(piece: Piece, name: string) => number | undefined} */
export const usesLeft = (piece, name) => piece.dossier.uses.find(([ability]) => ability === name)?.[1];

/** What it has been given, what it can still use, and what guards it.
 * @param {Piece} piece */
export const statusesOf = (piece) => {
  const isStatus = (/** @type {string} */ name) =>
    usesLeft(piece, name) ?? (statusLook(name) || piece.grants.some(({ granted }) => granted === name));
  return piece.stats.filter(({ name, value }) => value > 0 && isStatus(name)).map(({ name }) => name);
};

/** All that any piece has in the course of a battle.
 * @param {BattleRecord} record */
export function statusesIn({ frames }) {
  /** @type {Set<string>} */
  const names = new Set();
  for (const { events, dossiers } of frames) {
    for (const event of events) {
      if (event.event === "granted") names.add(event.granted);
      if (event.event === "changed" && statusLook(event.stat)) names.add(event.stat);
      if (event.event === "joined") for (const { name } of event.stats) if (statusLook(name)) names.add(name);
    }
    for (const [name] of dossiers?.flatMap(([, { uses }]) => uses) ?? []) names.add(name);
  }
  return [...names];
}

/** @type {(brush: Brush, name: string, x: number, y: number, radius: number) => void} */
export const drawStatus = (brush, name, x, y, radius) => {
  const [, colour, outline] = statusLook(name) ?? [undefined, "muted"];
  const { context } = brush;
  brush.oval("card", x, y, radius + 1, radius + 1);
  brush.oval(colour, x, y, radius, radius);
  if (!outline) {
    const letter = [...name][0].toUpperCase();
    return brush.text(letter, x, y + radius * 0.45, { colour: "card", size: radius * 1.3 });
  }
  context.save();
  context.transform(radius / 8, 0, 0, radius / 8, x - radius, y - radius);
  context.fillStyle = brush.colours.card;
  context.fill(new Path2D(outline));
  context.restore();
};

/** In a column behind its back.
 * @type {(brush: Brush, piece: Piece, spot: Spot) => void} */
export const drawStatuses = (brush, piece, { x, y, size }) => {
  const radius = Math.max(4.5, Math.min(10, size * 0.125));
  const behind = x + (piece.side === "a" ? -1 : 1) * (size / 2 - radius);
  for (const [row, name] of (piece.isAlive ? statusesOf(piece) : []).slice(0, MOST_STATUSES).entries()) {
    drawStatus(brush, name, behind, y - size * 0.86 + radius * (1 + 2.1 * row), radius);
  }
};

/** Attack and health, side by side below `y`.
 * @type {(brush: Brush, piece: Piece, spot: Spot, health: number) => void} */
export const drawNumbers = (brush, piece, { x, y, size }, health) => {
  const attack = statsNow(piece).find(({ name }) => name === "attack");
  const first = piece.firstStats.find(({ name }) => name === "attack");
  const letters = size > 70 ? 12 : size > 40 ? 10 : 9;
  /** @type {[string, Colour][]} */
  const pills = [[written(Math.round(health)), "harm"]];
  if (attack) pills.unshift([statText(attack), attack.value > (first?.value ?? 0) ? "good" : "ink"]);
  const natural = pills.map(([text]) => text.length * letters * 0.62 + size / 8);
  const whole = natural.reduce((sum, width) => sum + width + 2, -2);
  const scale = Math.min(1, (size * 1.04) / whole);
  let left = x - (whole * scale) / 2;
  for (const [at, [text, colour]] of pills.entries()) {
    const width = natural[at] * scale;
    brush.tile(colour, left, y, width, letters + 5, 6);
    brush.text(text, left + width / 2, y + letters + 1, {
      colour: "card",
      size: letters,
      room: width - 2,
      isWhole: true,
    });
    left += width + 2 * scale;
  }
};
