// The part of a grid that is in view. It can be zoomed and dragged.

import { clamp } from "./basics.js";

/** @import { Brush } from "./brush.js" */

/** In pixels. */
const MARGIN = 14;
const LARGEST_CELL = 64;

export class Camera {
  /**
   * @param {Cell} size
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} redraw
   */
  constructor(size, canvas, redraw) {
    this.size = size;
    this.canvas = canvas;
    this.middle = [size[0] / 2, size[1] / 2];
    this.view = [1, 1];
    this.fitted = this.magnified = 1;
    canvas.addEventListener("pointermove", (event) => {
      if (event.buttons !== 1 || this.magnified === 1) return;
      this.aim(this.middle[0] - event.movementX / this.cell, this.middle[1] - event.movementY / this.cell);
      redraw();
    });
    canvas.addEventListener("dblclick", ({ offsetX, offsetY }) => {
      this.middle = [(offsetX - this.left) / this.cell, (offsetY - this.top) / this.cell];
      this.zoom(2);
      redraw();
    });
  }

  /** The side of a cell, in pixels. */
  get cell() {
    return this.fitted * this.magnified;
  }

  get left() {
    return this.view[0] / 2 - this.middle[0] * this.cell;
  }

  get top() {
    return this.view[1] / 2 - this.middle[1] * this.cell;
  }

  /** Returns the height that goes with a width.
   * @param {number} width */
  fit(width) {
    const tallest = clamp(innerHeight - 310, 420, 760);
    this.fitted = Math.min((width - 2 * MARGIN) / this.size[0], (tallest - 2 * MARGIN) / this.size[1], LARGEST_CELL);
    this.view = [width, Math.max(160, Math.round(this.size[1] * this.fitted + 2 * MARGIN))];
    this.zoom(1);
    return this.view[1];
  }

  /** @param {number} factor */
  zoom(factor) {
    this.magnified = clamp(this.magnified * factor, 1, LARGEST_CELL / this.fitted);
    this.canvas.style.touchAction = this.magnified > 1 ? "none" : "";
    this.aim(this.middle[0], this.middle[1]);
  }

  /** @type {(x: number, y: number) => void} */
  aim(x, y) {
    this.middle = [x, y].map((along, axis) => {
      const reach = Math.min(this.size[axis] / 2, (this.view[axis] / 2 - MARGIN) / this.cell);
      return clamp(along, reach, this.size[axis] - reach);
    });
  }

  /** The bare grid.
   * @param {Brush} brush */
  drawGround(brush) {
    const { cell, left, top, view, size } = this;
    const [width, height] = [size[0] * cell, size[1] * cell];
    brush.box("hill", 0, 0, view[0], view[1]);
    brush.box("ground", left, top, width, height);
    const pitch = cell * 10 ** Math.max(0, Math.ceil(Math.log10(14 / cell)));
    brush.faded(0.07, () => {
      for (
        let x = left + Math.ceil(Math.max(0, -left) / pitch) * pitch;
        x <= Math.min(view[0], left + width + 1);
        x += pitch
      ) {
        brush.box("ink", Math.round(x), top, 1, height);
      }
      for (
        let y = top + Math.ceil(Math.max(0, -top) / pitch) * pitch;
        y <= Math.min(view[1], top + height + 1);
        y += pitch
      ) {
        brush.box("ink", left, Math.round(y), width, 1);
      }
    });
  }

  /** The living piece nearest to a point of the canvas, if any is near.
   * @type {(pieces: Piece[], x: number, y: number) => number | undefined} */
  pick(pieces, x, y) {
    const { cell, left, top } = this;
    let [nearest, reach] = [-1, Math.max(cell, 18)];
    for (const piece of pieces) {
      const distance = Math.hypot(left + (piece.x + 0.5) * cell - x, top + (piece.y + 0.5) * cell - y);
      if (piece.isAlive && distance < reach) [nearest, reach] = [piece.id, distance];
    }
    return nearest < 0 ? undefined : nearest;
  }
}
