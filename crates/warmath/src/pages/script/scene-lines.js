// Two lines that face each other, with their front units in the middle. In a clash those strike at once.

import { drawLandscape, longestLine } from "./backdrop.js";
import { phase, SIDES } from "./basics.js";
import { plateHeight } from "./lineup.js";

/** @import { Arrangement } from "./stage.js" */

const SMALLEST_REAR = 34;

/** @implements {Arrangement} */
export class Lines {
  /** @param {BattleRecord} record */
  constructor(record) {
    this.longest = longestLine(record);
    this.isClash = record.scene === "clash";
    this.middle = 0;
    /** How far each place is from the middle, front first. @type {Spot[]} */
    this.places = [];
  }

  /** @type {Arrangement["fit"]} */
  fit(width, height) {
    const [large, named] = width < 560 ? [76, 46] : this.longest > 3 ? [104, 62] : [140, 84];
    this.middle = width / 2;
    for (const small of [named, 46, SMALLEST_REAR]) {
      this.places = this.wind(large, small, height);
      if (this.places.length >= this.longest) break;
    }
    const { y, size } = this.places[this.places.length - 1];
    return Math.max(this.places[0].y + plateHeight(large), y + plateHeight(size)) + 24;
  }

  /** The line winds like a queue, so that nobody seems to be at the front who is not.
   * @type {(large: number, small: number, height: number) => Spot[]} */
  wind(large, small, height) {
    const [first, pitch] = [large * 0.7, small * 1.1];
    const places = [{ x: first, y: large + 64, size: large }];
    const rise = (/** @type {number} */ row) => small + plateHeight(row === 0 ? large : small) + 10;
    for (let row = 0, y = places[0].y; row < 2 || y + plateHeight(small) + 24 <= height; y += rise(row++)) {
      const spots = [];
      for (let x = row > 0 ? pitch * 0.75 : first + large / 2 + pitch / 2; x + small / 2 <= this.middle; x += pitch) {
        spots.push({ x, y, size: small });
      }
      places.push(...(row % 2 ? spots.reverse() : spots));
    }
    return places.slice(0, Math.max(1, this.longest));
  }

  /** @type {Arrangement["place"]} */
  place(lineup, frame) {
    const { lines, pair } = lineup.board;
    // In a straight fight the duel moves down the lines, and those who have fought go round to the back.
    const isPaired = SIDES.every((side) => lines[side].includes(pair[side] ?? -1));
    const isReordered = frame.events.some(({ event }) => event === "arranged" || event === "advanced");
    for (const side of SIDES) {
      const line = lines[side];
      const first = isPaired && !isReordered ? line.indexOf(pair[side] ?? -1) : 0;
      for (const [rank, { x, y, size }] of this.places.slice(0, line.length).entries()) {
        lineup.place(line[(first + rank) % line.length], { x: this.middle + (side === "a" ? -x : x), y, size });
      }
    }
  }

  /** @type {Arrangement["drawGround"]} */
  drawGround({ brush, blows, board }, width, height, progress) {
    const [{ y, size }] = this.places;
    drawLandscape(brush, width, height, y - size * 0.3);
    brush.oval("sand", width / 2, y + 8, size * 1.3, size * 0.34);
    const strikes = (/** @type {Side} */ side) =>
      blows.some(({ source, isStrike }) => isStrike && board.pieces[source].side === side);
    if (!this.isClash || !SIDES.every(strikes)) return;
    brush.burst("accent", width / 2, y - size * 0.52, size * 0.42 * phase(progress, 0.1, 0.35));
    brush.text("Clash!", width / 2, 24, { colour: "accent", size: 16, isLoud: true });
  }
}
