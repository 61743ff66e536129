// The grid: figures while there is room for them, and dots for a multitude.

import { between, clamp, phase, SIDES, toneOf, written } from "./basics.js";
import { Camera } from "./camera.js";
import { figureOf, figureOfItem } from "./casting.js";

/** @import { Brush } from "./brush.js" */

/** The most creatures that are drawn as figures, and the share of the view that small figures may cover. */
const MOST_FIGURES = 600;
const MOST_COVER = 0.4;
const LEAST_FIGURE = 24;
/** The most battles and finds that are marked in one frame. */
const MOST_MARKS = 200;

/** @implements {Scene} */
export class WorldScene {
  /**
   * @param {Brush} brush
   * @param {Board} board
   * @param {() => void} redraw
   */
  constructor(brush, board, redraw) {
    this.brush = brush;
    this.board = board;
    this.camera = new Camera(board.size, brush.context.canvas, redraw);
    /** @type {BattleEvent[]} */
    this.marks = [];
  }

  /** @type {Scene["resize"]} */
  resize(width, height) {
    return this.camera.fit(width, height);
  }

  /** @type {Scene["enter"]} */
  enter(board, frame) {
    this.board = board;
    this.marks = frame.events.filter(({ event }) => ["clash", "died", "took"].includes(event)).slice(0, MOST_MARKS);
  }

  /** @type {Scene["draw"]} */
  draw(progress, selected) {
    const { brush, board } = this;
    this.camera.track(board.pieces[selected ?? -1], progress);
    const { cell, left, top, view } = this.camera;
    const x = (/** @type {Piece} */ piece) => left + (between(piece.fromX, piece.x, progress) + 0.5) * cell;
    const y = (/** @type {Piece} */ piece) => top + (between(piece.fromY, piece.y, progress) + 0.5) * cell;
    const isWithin = (/** @type {number} */ along, /** @type {number} */ length) => along > -40 && along < length + 40;
    const seen = board.pieces.filter(
      (piece) => piece.isAlive && isWithin(x(piece), view[0]) && isWithin(y(piece), view[1]),
    );
    const size = Math.max(cell * 1.15, LEAST_FIGURE);
    const hasRoom =
      seen.length <= MOST_FIGURES && (cell > 16 || seen.length * size * size < MOST_COVER * view[0] * view[1]);
    this.camera.drawGround(brush);
    if (hasRoom) this.drawHordes(seen, x, y, size);
    this.drawRelics(hasRoom ? size : 0);
    if (!hasRoom) this.drawDots(seen, x, y);
    const figures = hasRoom ? seen : seen.filter((piece) => !piece.side).slice(0, MOST_FIGURES);
    for (const piece of figures.sort((one, other) => one.y - other.y)) {
      const tone = toneOf(piece.side);
      const own = piece.side || !hasRoom ? size : size * 1.35;
      const spot = { x: x(piece), y: y(piece) + own * 0.42, size: own };
      brush.figure(figureOf(piece), tone, spot);
      if (piece.health < piece.fullHealth)
        brush.bar(tone, spot.x, spot.y + 2, own * 0.6, 2, piece.health / piece.fullHealth);
    }
    this.drawMarks(progress, hasRoom ? size : 0);
    const chosen = board.pieces[selected ?? -1];
    if (chosen) brush.oval("accent", x(chosen), y(chosen), size * 0.75, size * 0.75, 2.5);
  }

  /** @type {(seen: Piece[], x: (piece: Piece) => number, y: (piece: Piece) => number, size: number) => void} */
  drawHordes(seen, x, y, size) {
    const { context, colours } = this.brush;
    const radius = clamp(this.camera.cell * 3, size * 0.7, size * 1.1);
    for (const side of SIDES) {
      context.beginPath();
      for (const piece of seen.filter((piece) => piece.side === side && piece.horde > 1)) {
        context.moveTo(x(piece) + radius, y(piece));
        context.arc(x(piece), y(piece), radius, 0, 2 * Math.PI);
      }
      context.fillStyle = colours[toneOf(side)];
      this.brush.faded(0.25, () => context.fill());
    }
  }

  /** Graves and items. A `size` of 0 means that there is no room for figures.
   * @param {number} size */
  drawRelics(size) {
    const { brush, board } = this;
    const { cell, left, top } = this.camera;
    const graves = size ? board.pieces.filter((piece) => !piece.isAlive) : [];
    brush.faded(0.5, () => {
      for (const piece of graves.length <= MOST_FIGURES ? graves : []) {
        brush.cross(toneOf(piece.side), left + (piece.x + 0.5) * cell, top + (piece.y + 0.5) * cell, size / 7);
      }
    });
    const items = board.items.filter((item) => !item.isTaken);
    for (const { name, at } of items) {
      const [x, y, own] = [left + (at[0] + 0.5) * cell, top + (at[1] + 0.5) * cell, size * 0.8 || 14];
      if (items.length > MOST_FIGURES)
        brush.box("good", x - cell / 4, y - cell / 4, Math.max(1, cell / 2), Math.max(1, cell / 2));
      else brush.figure(figureOfItem(name), "neutral", { x, y: y + own * 0.45, size: own });
    }
  }

  /** @type {(seen: Piece[], x: (piece: Piece) => number, y: (piece: Piece) => number) => void} */
  drawDots(seen, x, y) {
    const { context, colours } = this.brush;
    const dot = Math.max(Math.round(this.camera.cell * 0.85), seen.length > 3000 ? 2 : 3);
    for (const side of SIDES) {
      context.fillStyle = colours[toneOf(side)];
      for (const piece of seen) {
        if (piece.side === side)
          context.fillRect(Math.round(x(piece) - dot / 2), Math.round(y(piece) - dot / 2), dot, dot);
      }
    }
  }

  /** @type {(progress: number, size: number) => void} */
  drawMarks(progress, size) {
    const { brush, board } = this;
    const { cell, left, top } = this.camera;
    for (const mark of this.marks) {
      const piece = "unit" in mark ? board.pieces[mark.unit] : undefined;
      const [east, south] = mark.event === "clash" ? mark.at : [piece?.x ?? 0, piece?.y ?? 0];
      const [x, y] = [left + (east + 0.5) * cell, top + (south + 0.5) * cell];
      /** @type {(words: string, colour: "harm" | "good") => void} */
      const say = (words, colour) => {
        if (size) brush.text(words, x, Math.max(12, y - size * 1.1), { colour, size: 12, isLoud: true });
      };
      if (mark.event === "clash") {
        brush.burst("harm", x, y, (size || 7) * (0.6 + 0.5 * phase(progress, 0, 0.6)));
        say(mark.heads.map(written).join(" v "), "harm");
      } else if (mark.event === "took") {
        say(`+ ${board.items[mark.item].name}`, "good");
      } else if (piece && size) {
        brush.faded(1 - progress, () =>
          brush.figure(figureOf(piece), toneOf(piece.side), { x, y: y + size * 0.42, size }),
        );
        if (mark.event === "died" && mark.cause === "eaten") say("eaten", "harm");
      }
    }
  }

  /** @type {Scene["pick"]} */
  pick(x, y) {
    return this.camera.pick(this.board.pieces, x, y);
  }
}
