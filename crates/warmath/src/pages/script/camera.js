// The part of a grid that is in view. It can be zoomed and dragged, and can follow a piece.

import { between, clamp } from "./basics.js";

/** @import { Brush } from "./brush.js" */

/** In pixels. */
const MARGIN = 14;
const LARGEST_CELL = 64;
/** A pointer that moves less than this has clicked. */
const LEAST_DRAG = 5;
const WHEEL_TO_DOUBLE = 300;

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
    this.isFollowing = false;
    /** How far pointers have moved since the first went down. */
    this.dragged = 0;
    /** Those that are down. @type {Map<number, number[]>} */
    this.pointers = new Map();
    this.listen(redraw);
  }

  /** @param {() => void} redraw */
  listen(redraw) {
    const { canvas, pointers } = this;
    canvas.addEventListener("pointerdown", ({ pointerId, offsetX, offsetY }) => {
      if (pointers.size === 0) this.dragged = 0;
      pointers.set(pointerId, [offsetX, offsetY]);
      canvas.setPointerCapture(pointerId);
    });
    canvas.addEventListener("lostpointercapture", ({ pointerId }) => pointers.delete(pointerId));
    canvas.addEventListener("pointermove", ({ pointerId, offsetX, offsetY }) => {
      if (!pointers.has(pointerId)) return;
      this.drag(pointerId, [offsetX, offsetY]);
      redraw();
    });
    canvas.addEventListener("dblclick", ({ offsetX, offsetY }) => {
      this.zoom(2, [offsetX, offsetY]);
      redraw();
    });
    const turn = (/** @type {WheelEvent} */ event) => {
      // With the whole grid in view, the wheel goes on down the page.
      if (this.magnified === 1 && event.deltaY > 0) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      this.zoom(2 ** clamp(-pixels / WHEEL_TO_DOUBLE, -1, 1), [event.offsetX, event.offsetY]);
      redraw();
    };
    canvas.addEventListener("wheel", turn, { passive: false });
  }

  /** One pointer moves the grid, and two pinch it.
   * @type {(pointer: number, to: number[]) => void} */
  drag(pointer, to) {
    const from = this.pointers.get(pointer) ?? to;
    const other = [...this.pointers].find(([id]) => id !== pointer)?.[1];
    /** @type {(one: number[], other: number[]) => number} */
    const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
    this.pointers.set(pointer, to);
    this.dragged += apart(from, to);
    if (other) return this.zoom(apart(to, other) / (apart(from, other) || 1), other);
    if (this.hasDragged) this.pan(from[0] - to[0], from[1] - to[1]);
  }

  /** Then the click that ends it chooses no piece. */
  get hasDragged() {
    return this.dragged >= LEAST_DRAG;
  }

  /** By so many pixels. It ends any following.
   * @type {(east: number, south: number) => void} */
  pan(east, south) {
    this.isFollowing = false;
    this.aim(this.middle[0] + east / this.cell, this.middle[1] + south / this.cell);
  }

  /** @type {(piece: Piece | undefined, progress: number) => void} */
  track(piece, progress) {
    if (!piece || !this.isFollowing) return;
    this.aim(between(piece.fromX, piece.x, progress) + 0.5, between(piece.fromY, piece.y, progress) + 0.5);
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
   * @type {(width: number, tallest: number) => number} */
  fit(width, tallest) {
    this.fitted = Math.min((width - 2 * MARGIN) / this.size[0], (tallest - 2 * MARGIN) / this.size[1], LARGEST_CELL);
    this.view = [width, Math.max(160, Math.round(this.size[1] * this.fitted + 2 * MARGIN))];
    this.zoom(1);
    return this.view[1];
  }

  /** The point of the canvas that it is `about` stays where it is.
   * @type {(factor: number, about?: number[]) => void} */
  zoom(factor, about = this.view.map((length) => length / 2)) {
    const before = this.cell;
    this.magnified = clamp(this.magnified * factor, 1, LARGEST_CELL / this.fitted);
    this.canvas.style.touchAction = this.magnified > 1 ? "none" : "pan-y";
    const [x, y] = about.map(
      (at, axis) => this.middle[axis] + (at - this.view[axis] / 2) * (1 / before - 1 / this.cell),
    );
    this.aim(x, y);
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
