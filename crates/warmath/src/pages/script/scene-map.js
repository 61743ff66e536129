// Armies on a map. In each frame the pieces walk, and then their blows and shots land.

import { drawNumbers, drawStatuses } from "./badges.js";
import { between, phase, toneOf, written } from "./basics.js";
import { Camera } from "./camera.js";
import { figureOf } from "./casting.js";
import { blowsOf, effectsOf } from "./effects.js";
import { drawTerrains } from "./terrain.js";

/** @import { Brush } from "./brush.js" */
/** @import { Blow, Effect } from "./effects.js" */

/** In pixels: the least cell that has room for a figure, for words above it, and for its numbers. */
const LEAST_FOR_FIGURES = 15;
const LEAST_FOR_WORDS = 24;
const LEAST_FOR_NUMBERS = 48;
/** With more pieces taking part in one frame, their words would hide the battle. */
const MOST_SPOKEN = 40;

/** @implements {Scene} */
export class MapScene {
  /**
   * @param {Brush} brush
   * @param {Board} board
   * @param {() => void} redraw
   */
  constructor(brush, board, redraw) {
    this.brush = brush;
    this.board = board;
    this.camera = new Camera(board.size, brush.context.canvas, redraw);
    /** @type {Map<number, Effect>} */
    this.effects = new Map();
    /** @type {Blow[]} */
    this.blows = [];
  }

  /** @type {Scene["resize"]} */
  resize(width, height) {
    return this.camera.fit(width, height);
  }

  /** @type {Scene["enter"]} */
  enter(board, frame) {
    this.board = board;
    this.effects = effectsOf(frame, board);
    this.blows = blowsOf(frame, board);
  }

  /** The middle of a cell, on the canvas.
   * @type {(cell: number[]) => number[]} */
  point([x, y]) {
    const { cell, left, top } = this.camera;
    return [left + (x + 0.5) * cell, top + (y + 0.5) * cell];
  }

  /** The points that a piece has passed, ending with where it is.
   * @type {(piece: Piece, share: number) => number[][]} */
  way(piece, share) {
    const trail = this.board.trails.get(piece.id);
    if (!trail) return [this.point([piece.x, piece.y])];
    const cells = [[piece.fromX, piece.fromY], ...trail];
    const steps = Math.min(Math.floor(share * trail.length), trail.length - 1);
    const now = cells[steps].map((from, axis) => between(from, cells[steps + 1][axis], share * trail.length - steps));
    return [...cells.slice(0, steps + 1), now].map((cell) => this.point(cell));
  }

  /** @type {Scene["draw"]} */
  draw(progress, selected) {
    const { brush, board, camera } = this;
    const walking = this.blows.length === 0 ? 1 : board.trails.size > 0 ? 0.45 : 0.01;
    const [walked, struck] = [phase(progress, 0, walking), phase(progress, Math.min(walking, 0.45), 0.85)];
    camera.track(board.pieces[selected ?? -1], walked);
    camera.drawGround(brush);
    drawTerrains(brush, board.terrains, camera);
    const isShown = (/** @type {Piece} */ piece) => piece.isAlive || this.effects.get(piece.id)?.mark === "fell";
    const ways = new Map(board.pieces.filter(isShown).map((piece) => [piece, this.way(piece, walked)]));
    const where = (/** @type {Piece} */ piece) => ways.get(piece)?.at(-1) ?? this.point([piece.x, piece.y]);
    brush.faded(0.4, () => {
      for (const piece of board.pieces) {
        const [x, y] = where(piece);
        const way = ways.get(piece);
        if (!way) brush.cross(toneOf(piece.side), x, y, camera.cell / 7);
        else if (way.length > 1) brush.line(toneOf(piece.side), way, Math.max(1, camera.cell / 12));
      }
    });
    for (const piece of [...ways.keys()].sort((one, other) => one.y - other.y)) {
      brush.faded(piece.isAlive ? 1 : 1 - 0.7 * struck, () => this.drawPiece(piece, where(piece)));
    }
    for (const blow of struck > 0 ? this.blows : []) {
      this.drawBlow(blow, where(board.pieces[blow.source]), where(board.pieces[blow.victim]), struck);
    }
    if (struck > 0.6 && camera.cell >= LEAST_FOR_WORDS) this.drawWords(where);
    const chosen = board.pieces[selected ?? -1];
    if (!chosen) return;
    const [[x, y], radius] = [where(chosen), Math.max(8, camera.cell * 0.62)];
    brush.oval("accent", x, y, radius, radius, 2.5);
  }

  /** @type {(piece: Piece, point: number[]) => void} */
  drawPiece(piece, [x, y]) {
    const { brush } = this;
    const { cell } = this.camera;
    const tone = toneOf(piece.side);
    const share = piece.health / piece.fullHealth;
    if (cell < LEAST_FOR_FIGURES) {
      const radius = Math.max(1.2, cell * (0.26 + 0.2 * share));
      return brush.oval(tone, x, y, radius, radius);
    }
    brush.faded(0.35, () => brush.oval(tone, x, y + cell * 0.3, cell * 0.42, cell * 0.17));
    brush.figure(figureOf(piece), tone, { x, y: y + cell * 0.36, size: cell * 0.98 });
    if (piece.isAlive && share < 1) brush.bar(tone, x, y + cell * 0.4, cell * 0.7, Math.max(2, cell / 14), share);
    if (cell >= LEAST_FOR_WORDS) drawStatuses(brush, piece, { x, y: y + cell * 0.36, size: cell });
    if (cell >= LEAST_FOR_NUMBERS)
      drawNumbers(brush, piece, { x, y: y + cell * 0.38 - 15, size: cell * 0.9 }, piece.health);
  }

  /** A line that flies from the striker, and stays until the next frame.
   * @type {(blow: Blow, from: number[], to: number[], share: number) => void} */
  drawBlow({ source, isMiss, isStrike }, from, to, share) {
    const { cell } = this.camera;
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
    const at = (/** @type {number} */ along) => from.map((start, axis) => between(start, to[axis], along / length));
    const points = [cell * 0.3, between(cell * 0.3, length - cell * 0.25, share)].map(at);
    const isShot = length > cell * 1.5;
    const tone = toneOf(this.board.pieces[source].side);
    const width = Math.min(2.5, cell / (isShot ? 24 : 16));
    this.brush.faded(isMiss ? 0.35 : isShot ? 0.7 : 1, () => this.brush.arrow(tone, points, width, !isStrike));
  }

  /** What each has lost in all, or else the last thing that befell it.
   * @param {(piece: Piece) => number[]} where */
  drawWords(where) {
    const { cell } = this.camera;
    if (this.effects.size > MOST_SPOKEN) return;
    for (const [id, { words, loss }] of this.effects) {
      const word = loss ? { text: `−${written(loss)}`, colour: /** @type {const} */ ("harm") } : words.at(-1);
      if (!word) continue;
      const [x, y] = where(this.board.pieces[id]);
      const style = { colour: word.colour, size: Math.min(14, cell * 0.42), isLoud: true, room: cell * 2 };
      this.brush.text(word.text, x, Math.max(12, y - cell * 0.42), style);
    }
  }

  /** @type {Scene["pick"]} */
  pick(x, y) {
    return this.camera.pick(this.board.pieces, x, y);
  }
}
