// A place in a record, and the board at that place.

import { clamp } from "./basics.js";
import { applyEvent, copyBoard, emptyBoard } from "./board.js";
import { followTrack } from "./record.js";

/** Copies of the board are kept for seeking: at most so many, and at most so many pieces in all. */
const KEPT_BOARDS = 100;
const KEPT_PIECES = 400_000;

export class Playhead {
  /** @param {BattleRecord} record */
  constructor(record) {
    this.record = record;
    this.isOnMap = record.pace !== undefined;
    this.hasGrid = this.isOnMap || record.game === "world";
    this.last = record.frames.length - 1;
    this.index = 0;
    this.board = emptyBoard();
    this.apply();
    const boards = clamp(KEPT_PIECES / (this.board.pieces.length + 1), 1, KEPT_BOARDS);
    this.spacing = Math.ceil(record.frames.length / boards);
    this.kept = [copyBoard(this.board)];
  }

  get frame() {
    return this.record.frames[this.index];
  }

  /** @param {number} wanted */
  seek(wanted) {
    const index = clamp(wanted, 0, this.last);
    const nearest = clamp(Math.floor((index - 1) / this.spacing), 0, this.kept.length - 1);
    if (index < this.index || nearest * this.spacing > this.index) {
      this.board = copyBoard(this.kept[nearest]);
      this.index = nearest * this.spacing;
    }
    while (this.index < index) {
      this.index++;
      if (this.index === index && this.hasGrid) this.markOrigins();
      this.apply();
      if (this.index === this.kept.length * this.spacing) this.kept.push(copyBoard(this.board));
    }
  }

  markOrigins() {
    for (const piece of this.board.pieces) {
      piece.fromX = piece.x;
      piece.fromY = piece.y;
    }
  }

  apply() {
    for (const event of this.frame.events) applyEvent(this.board, event);
    const { pieces, trails } = this.board;
    for (const [id, dossier] of this.frame.dossiers ?? []) if (pieces[id]) pieces[id].dossier = dossier;
    trails.clear();
    if (this.hasGrid) followTrack(this.record.tracks, this.frame.track, pieces, this.isOnMap ? trails : undefined);
  }

  /** How far along the charts a frame lies, from 0 to 1.
   * @param {Frame} frame */
  shareOf(frame) {
    return frame.time / (this.record.frames[this.last].time || 1);
  }

  /** The frame that lies nearest to a place along the charts.
   * @param {number} share */
  frameAt(share) {
    const { frames } = this.record;
    const miss = (/** @type {number} */ index) => Math.abs(this.shareOf(frames[index]) - share);
    return frames.reduce((nearest, _, index) => (miss(index) < miss(nearest) ? index : nearest), 0);
  }

  /** The nearest frame with a death in one direction, or else the end in that direction.
   * @param {1 | -1} direction */
  nextDeath(direction) {
    const isQuiet = (/** @type {Frame} */ frame) => !frame.events.some(({ event }) => event === "died");
    let index = this.index + direction;
    while (index > 0 && index < this.last && isQuiet(this.record.frames[index])) index += direction;
    return index;
  }
}
