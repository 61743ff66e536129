// Two lines that face each other, with their front units in the middle.

import { clamp, SIDES, written } from "./basics.js";
import { Lineup } from "./lineup.js";

/** @import { Brush } from "./brush.js" */

const MOST_REAR_ROWS = 4;

/** @implements {Scene} */
export class ArmiesScene {
  /**
   * @param {Brush} brush
   * @param {BattleRecord} record
   */
  constructor(brush, record) {
    this.brush = brush;
    this.lineup = new Lineup(brush);
    this.longest = longestLine(record);
    this.width = this.height = this.horizon = 0;
    /** How far each place is from the middle, front first. @type {Spot[]} */
    this.places = [];
    /** @type {Partial<Record<Side, string>>} */
    this.unseen = {};
  }

  /** @param {number} width */
  resize(width) {
    const [large, small] = width < 560 ? [80, 46] : this.longest > 3 ? [112, 64] : [140, 84];
    const [first, pitch] = [large * 0.58, small * 1.08];
    let y = large + 92;
    this.horizon = y - large * 0.3;
    this.places = [{ x: first, y, size: large }];
    // The line winds like a queue, so that nobody seems to be at the front who is not.
    for (let row = 0; row <= MOST_REAR_ROWS && this.places.length < this.longest; row++) {
      if (row > 0) y += small + (row === 1 ? 56 : 40);
      const spots = [];
      for (let x = row > 0 ? pitch * 0.68 : first + large / 2 + pitch / 2; x + small / 2 <= width / 2; x += pitch) {
        spots.push({ x, y, size: small });
      }
      this.places.push(...(row % 2 ? spots.reverse() : spots).slice(0, this.longest - this.places.length));
    }
    this.width = width;
    this.height = y + 58;
    return this.height;
  }

  /** @type {Scene["enter"]} */
  enter(board, frame, isNext) {
    this.lineup.begin(board, frame, isNext);
    for (const side of SIDES) {
      const line = board.lines[side];
      // In a straight fight the duel moves down the lines, and those who have fought go round to the back.
      const isPaired = SIDES.every((own) => board.lines[own].includes(board.pair[own] ?? -1));
      const isReordered = frame.events.some(({ event }) => event === "arranged" || event === "advanced");
      const first = isPaired && !isReordered ? line.indexOf(board.pair[side] ?? -1) : 0;
      for (const [rank, { x, y, size }] of this.places.slice(0, line.length).entries()) {
        this.lineup.place(line[(first + rank) % line.length], { x: this.width / 2 + (side === "a" ? -x : x), y, size });
      }
      const unseen = line.length - this.places.length;
      this.unseen[side] = unseen > 0 ? `and ${written(unseen)} more` : "";
    }
  }

  /** @type {Scene["draw"]} */
  draw(progress, selected) {
    const { brush, width, height, horizon } = this;
    brush.box("sky", 0, 0, width, height);
    for (const [across, wide, tall] of [
      [0.1, 0.3, 62],
      [0.48, 0.26, 34],
      [0.88, 0.32, 74],
    ]) {
      brush.oval("hill", width * across, horizon, clamp(width * wide, 110, 400), tall);
    }
    brush.box("ground", 0, horizon, width, height - horizon);
    const [{ y, size }] = this.places;
    brush.oval("sand", width / 2, y + 8, size * 1.22, size * 0.34);
    this.lineup.draw(progress, selected);
    brush.text(this.unseen.a ?? "", 12, height - 10, { align: "left", size: 12 });
    brush.text(this.unseen.b ?? "", width - 12, height - 10, { align: "right", size: 12 });
  }

  /** @type {Scene["pick"]} */
  pick(x, y) {
    return this.lineup.pick(x, y);
  }
}

/** The stage keeps one size throughout, so it needs room for the longest line there will be.
 * @param {BattleRecord} record */
function longestLine(record) {
  /** @type {Side[]} */
  const sides = [];
  const lengths = { a: 0, b: 0 };
  let longest = 0;
  for (const { events } of record.frames) {
    for (const event of events) {
      if (event.event === "joined") sides.push(event.side ?? "a");
      if (event.event === "joined") longest = Math.max(longest, ++lengths[sides[event.unit]]);
      if (event.event === "left") lengths[sides[event.unit]]--;
    }
  }
  return longest;
}
