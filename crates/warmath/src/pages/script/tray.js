// A strip below the stage, with the name of the phase and the dice that each side has thrown in it.

import { SIDES, toneOf, worded, written } from "./basics.js";

/** @import { Brush } from "./brush.js" */

/** In pixels. */
const DIE = 24;
const TRAY_HEIGHT = 62;

/** Which of nine places have a pip, for each face of a d6. */
const PIPS = ["4", "08", "048", "0268", "02468", "023568"];

/** @param {BattleRecord} record */
export const trayHeight = ({ frames }) =>
  frames.some(({ events }) => events.some(({ event }) => event === "rolled")) ? TRAY_HEIGHT : 0;

/** @type {(brush: Brush, dice: string, roll: number, side: Side, x: number, y: number) => void} */
const drawDie = (brush, dice, roll, side, x, y) => {
  brush.tile(toneOf(side), x, y, DIE, DIE, 5);
  if (!/^1?d6$/i.test(dice)) {
    return brush.text(String(roll), x + DIE / 2, y + 17, { colour: "card", size: 13, room: DIE - 3, isWhole: true });
  }
  for (const pip of [...(PIPS[roll - 1] ?? "")].map(Number)) {
    brush.oval("card", x + 6 + (pip % 3) * 6, y + 6 + Math.floor(pip / 3) * 6, 2.1, 2.1);
  }
};

/** The latest dice that fit. Those of earlier frames are faint.
 * @type {(brush: Brush, board: Board, frame: Frame, width: number, top: number) => void} */
export const drawTray = (brush, { throws, pieces, phase: name }, frame, width, top) => {
  const [room, fresh] = [Math.floor((width / 2 - 24) / (DIE + 4)), new Set(frame.events)];
  brush.faded(0.6, () => brush.box("sand", 0, top, width, TRAY_HEIGHT));
  brush.text(worded(name), width / 2, top + 16, { colour: "ink", size: 12, room: width / 3 });
  for (const side of SIDES) {
    const own = throws.filter(({ unit }) => pieces[unit].side === side);
    const count = own.reduce((sum, { rolls }) => sum + rolls.length, 0);
    const dice = own.slice(-room).flatMap((thrown) => thrown.rolls.map((roll) => ({ thrown, roll })));
    for (const [at, { thrown, roll }] of dice.slice(-room).entries()) {
      const x = (side === "a" ? 12 : width / 2 + 12) + at * (DIE + 4);
      brush.faded(fresh.has(thrown) ? 1 : 0.62, () => drawDie(brush, thrown.dice, roll, side, x, top + 28));
    }
    const latest = own.at(-1);
    if (!latest) continue;
    const words = `${written(count)} thrown, last ${latest.dice}${latest.purpose ? ` (${worded(latest.purpose)})` : ""}`;
    const [x, align] =
      side === "a" ? [12, /** @type {const} */ ("left")] : [width - 12, /** @type {const} */ ("right")];
    if (width > 480) brush.text(words, x, top + 16, { align, room: width / 3 - 12 });
  }
};
