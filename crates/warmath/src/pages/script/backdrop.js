// What the scenes of the armies game share: the landscape, and how many units they need room for.

import { clamp, SIDES, written } from "./basics.js";
import { plateHeight } from "./lineup.js";

/** @import { Brush } from "./brush.js" */
/** @import { Lineup } from "./lineup.js" */

const BLOCK_SIZES = [96, 80, 64, 54, 46, 36, 28, 22];

/** @type {(brush: Brush, width: number, height: number, horizon: number) => void} */
export const drawLandscape = (brush, width, height, horizon) => {
  brush.box("sky", 0, 0, width, height);
  for (const [across, wide, tall] of [
    [0.1, 0.3, 62],
    [0.48, 0.26, 34],
    [0.88, 0.32, 74],
  ]) {
    brush.oval("hill", width * across, horizon, clamp(width * wide, 110, 400), Math.min(tall, horizon * 0.7));
  }
  brush.box("ground", 0, horizon, width, height - horizon);
};

/** In the bottom corners: how many of each line have no place on the stage.
 * @type {(lineup: Lineup, width: number, height: number) => void} */
export const drawUnseen = ({ brush, board, spots }, width, height) => {
  for (const side of SIDES) {
    const unseen = board.lines[side].filter((id) => !spots.has(id)).length;
    const [x, align] =
      side === "a" ? [12, /** @type {const} */ ("left")] : [width - 12, /** @type {const} */ ("right")];
    if (unseen > 0) brush.text(`and ${written(unseen)} more`, x, height - 8, { align, size: 12 });
  }
};

/** The stage keeps one size throughout, so it needs room for the longest line there will be.
 * @param {BattleRecord} record */
export function longestLine(record) {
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

/** Two blocks that face each other across the middle. A unit keeps its place, so that the eye can follow it. */
export class Blocks {
  /** @param {BattleRecord} record */
  constructor(record) {
    /** By id: its place in its block. A newcomer takes the first that is free. @type {number[]} */
    this.seats = [];
    /** @type {Record<Side, { taken: number, free: number[] }>} */
    const blocks = { a: { taken: 0, free: [] }, b: { taken: 0, free: [] } };
    /** @type {(typeof blocks.a)[]} */
    const blockOf = [];
    for (const event of record.frames.flatMap(({ events }) => events)) {
      if (event.event === "left") blockOf[event.unit].free.push(this.seats[event.unit]);
      if (event.event !== "joined") continue;
      const block = blocks[event.side ?? "a"];
      blockOf.push(block);
      this.seats.push(block.free.pop() ?? block.taken++);
    }
    this.count = Math.max(1, blocks.a.taken, blocks.b.taken);
    /** Each `x` is how far it is from the middle. @type {Spot[]} */
    this.places = [];
    this.middle = 0;
  }

  /** Takes the largest figures that fit between `top` and `bottom`, and returns where they end.
   * @type {(width: number, gap: number, top: number, bottom: number) => number} */
  fit(width, gap, top, bottom) {
    const shapes = BLOCK_SIZES.map((size) => {
      const [pitch, rise] = [size * 1.1, size + plateHeight(size) + 8];
      const ranks = Math.max(1, Math.floor((width - gap - 12) / 2 / pitch));
      return { size, pitch, rise, ranks, files: Math.max(1, Math.floor((bottom - top) / rise)) };
    });
    const shape = shapes.find(({ ranks, files }) => ranks * files >= this.count) ?? shapes[shapes.length - 1];
    const { size, pitch, rise, ranks } = shape;
    const files = clamp(Math.ceil(Math.max(this.count / ranks, Math.sqrt(this.count))), 1, shape.files);
    this.middle = width / 2;
    this.places = Array.from({ length: Math.min(this.count, ranks * files) }, (_, seat) => ({
      x: gap / 2 + (Math.floor(seat / files) + 0.5) * pitch,
      y: top + size + (seat % files) * rise,
      size,
    }));
    return top + files * rise;
  }

  /** @param {Lineup} lineup */
  fill(lineup) {
    for (const side of SIDES) {
      for (const id of lineup.board.lines[side]) {
        const place = this.places[this.seats[id]];
        if (place) lineup.place(id, { ...place, x: this.middle + (side === "a" ? -place.x : place.x) });
      }
    }
  }
}
