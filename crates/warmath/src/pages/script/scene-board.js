// A row of slots for each side, one above the other, as in an auto-battler.

import { longestLine } from "./backdrop.js";
import { clamp, SIDES, toneOf } from "./basics.js";
import { plateHeight } from "./lineup.js";

/** @import { Arrangement } from "./stage.js" */

/** In pixels. */
const SLOT_SIZES = [30, 88];
const BOARD_GAP = 54;

/** @implements {Arrangement} */
export class Slots {
  /** @param {BattleRecord} record */
  constructor(record) {
    this.slots = record.slots ?? 0;
    // The fallen may stand beside a full board for a moment.
    this.count = Math.max(1, this.slots, longestLine(record));
    /** By side, front first. @type {Record<Side, Spot[]>} */
    this.places = { a: [], b: [] };
  }

  /** @type {Arrangement["fit"]} */
  fit(width, height) {
    const size = clamp(Math.floor((width - 16) / this.count / 1.16), SLOT_SIZES[0], SLOT_SIZES[1]);
    const [pitch, rise] = [size * 1.16, size + plateHeight(size) + 14];
    const columns = Math.min(this.count, Math.floor((width - 12) / pitch));
    const rows = clamp(Math.floor((height - 2 * BOARD_GAP) / 2 / rise), 1, Math.ceil(this.count / columns));
    for (const side of SIDES) {
      const top = 34 + (side === "a" ? rows * rise + BOARD_GAP : 0);
      this.places[side] = Array.from({ length: Math.min(this.count, rows * columns) }, (_, slot) => ({
        x: width / 2 + ((slot % columns) - (columns - 1) / 2) * pitch,
        y: top + size + Math.floor(slot / columns) * rise,
        size,
      }));
    }
    return 34 + 2 * rows * rise + BOARD_GAP + 12;
  }

  /** @type {Arrangement["place"]} */
  place(lineup) {
    for (const side of SIDES) {
      const line = lineup.board.lines[side];
      for (const [slot, spot] of this.places[side].slice(0, line.length).entries()) lineup.place(line[slot], spot);
    }
  }

  /** @type {Arrangement["drawGround"]} */
  drawGround({ brush }) {
    for (const side of SIDES) {
      for (const { x, y, size } of this.places[side].slice(0, this.slots || undefined)) {
        /** @type {[number, number, number, number, number]} */
        const slot = [x - size * 0.55, y - size - 2, size * 1.1, size + plateHeight(size) + 6, 8];
        brush.faded(0.55, () => brush.tile("sand", ...slot));
        brush.faded(0.4, () => brush.tile(toneOf(side), ...slot, 1));
      }
    }
  }
}
