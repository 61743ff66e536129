// The part of the world's grid that is in view. It can be zoomed and dragged.

import { clamp } from "./basics.js";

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
}
