// Everybody at close quarters, below a strip with the order in which they act in this round.

import { Blocks } from "./backdrop.js";
import { clamp, toneOf } from "./basics.js";
import { figureOf } from "./casting.js";
import { blowsOf } from "./effects.js";

/** @import { Arrangement } from "./stage.js" */

/** In pixels. */
const STRIP_HEIGHT = 58;
const STRIP_PITCH = 40;
const STRIP_LEFT = 56;

/** @implements {Arrangement} */
export class Melee {
  /** @param {BattleRecord} record */
  constructor(record) {
    this.blocks = new Blocks(record);
    /** By round: who strikes, in order. @type {Map<number, number[]>} */
    this.orders = new Map();
    /** By frame: how many of its round have begun. @type {Map<Frame, number>} */
    this.begun = new Map();
    const latest = { phase: "" };
    for (const frame of record.frames) {
      const order = this.orders.get(frame.round) ?? [];
      for (const event of frame.events) if (event.event === "phase") latest.phase = event.name;
      for (const { source, isStrike } of blowsOf(frame, latest))
        if (isStrike && order.at(-1) !== source) order.push(source);
      this.orders.set(frame.round, order);
      this.begun.set(frame, order.length);
    }
    this.frame = record.frames[0];
  }

  /** @type {Arrangement["fit"]} */
  fit(width, height) {
    return this.blocks.fit(width, clamp(width * 0.08, 20, 70), STRIP_HEIGHT + 24, height - 18) + 18;
  }

  /** @type {Arrangement["place"]} */
  place(lineup, frame) {
    this.frame = frame;
    this.blocks.fill(lineup);
  }

  /** @type {Arrangement["drawGround"]} */
  drawGround({ brush, board }, width, height) {
    brush.oval("sand", width / 2, (height + STRIP_HEIGHT) / 2 + 8, width * 0.44, (height - STRIP_HEIGHT) * 0.44);
    brush.box("sky", 0, 0, width, STRIP_HEIGHT);
    brush.text("Order", 10, 33, { colour: "ink", size: 12, align: "left" });
    const [order, now] = [
      this.orders.get(this.frame.round || 1) ?? [],
      this.frame.round ? (this.begun.get(this.frame) ?? 0) - 1 : -1,
    ];
    const room = Math.floor((width - STRIP_LEFT) / STRIP_PITCH);
    const first = clamp(now - 2, 0, order.length - room);
    for (const [at, id] of order.slice(first, first + room).entries()) {
      const [piece, x] = [board.pieces[id], STRIP_LEFT + (at + 0.5) * STRIP_PITCH];
      if (!piece) continue;
      if (first + at === now) brush.tile("accent", x - 19, 3, 38, STRIP_HEIGHT - 6, 7, 2);
      brush.faded(first + at < now ? 0.4 : 1, () => {
        brush.figure(figureOf(piece), toneOf(piece.side), { x, y: 38, size: 32 });
        brush.text(`${piece.side}${piece.number}`, x, 51, { colour: "ink", size: 10 });
      });
    }
  }
}
