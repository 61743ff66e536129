// The whole commentary. It is laid out a stretch at a time, as each comes into view.

import { clamp, element, toneOf } from "./basics.js";

const LINES_A_STRETCH = 100;
/** In pixels, for a stretch that has not been laid out. */
const LINE_HEIGHT = 27;

/** @typedef {{ frame: number, text: string, side: Side | null, isUpkeep: boolean }} Line */

export class Log {
  /**
   * @param {HTMLElement} root
   * @param {BattleRecord} record
   */
  constructor(root, { frames }) {
    this.root = root;
    /** @type {Line[]} */
    this.all = [{ frame: 0, text: "The sides take the field. Press play.", side: null, isUpkeep: false }];
    for (const [frame, { remarks }] of frames.entries()) {
      for (const [text, side, isUpkeep] of remarks) this.all.push({ frame, text, side, isUpkeep });
    }
    this.lines = this.all;
    this.now = this.height = -1;
    /** The stretches that are laid out. @type {Set<HTMLElement>} */
    this.laidOut = new Set();
    root.addEventListener("scroll", () => this.layOutView());
    this.fold(true);
  }

  get hasUpkeep() {
    return this.all.some((line) => line.isUpkeep);
  }

  /** @param {boolean} isFolded */
  fold(isFolded) {
    this.isFolded = isFolded;
    this.lines = this.all.filter((line) => !(isFolded && line.isUpkeep));
    this.laidOut.clear();
    this.root.replaceChildren();
    for (let first = 0; first < this.lines.length; first += LINES_A_STRETCH) {
      const stretch = this.root.appendChild(element("div", ""));
      stretch.dataset.first = String(first);
      stretch.style.height = `${Math.min(LINES_A_STRETCH, this.lines.length - first) * LINE_HEIGHT}px`;
    }
    this.now = -1;
  }

  /** @param {Element | undefined} stretch */
  layOut(stretch) {
    if (!(stretch instanceof HTMLElement) || this.laidOut.has(stretch)) return;
    const first = Number(stretch.dataset.first);
    for (const { frame, text, side, isUpkeep } of this.lines.slice(first, first + LINES_A_STRETCH)) {
      const line = stretch.appendChild(element("p", `${toneOf(side)}${isUpkeep ? " upkeep" : ""}`, text));
      line.dataset.frame = String(frame);
      this.mark(line);
    }
    stretch.style.height = "";
    this.laidOut.add(stretch);
  }

  /** @param {HTMLElement} line */
  mark(line) {
    line.classList.toggle("now", Number(line.dataset.frame) === this.now);
  }

  /** Lays out what is in view, and empties what is far from it. */
  layOutView() {
    const { scrollTop, clientHeight, children } = this.root;
    const isNear = (/** @type {HTMLElement} */ { offsetTop, offsetHeight }) =>
      offsetTop < scrollTop + 3 * clientHeight && offsetTop + offsetHeight > scrollTop - 2 * clientHeight;
    const near = [...children].filter((stretch) => stretch instanceof HTMLElement && isNear(stretch));
    for (const stretch of [...this.laidOut].filter((stretch) => !near.includes(stretch))) {
      stretch.style.height = `${stretch.offsetHeight}px`;
      stretch.replaceChildren();
      this.laidOut.delete(stretch);
    }
    for (const stretch of near) this.layOut(stretch);
  }

  /** The position of the last line up to a frame.
   * @param {number} frame */
  lastUpTo(frame) {
    let [low, high] = [0, this.lines.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.lines[middle].frame <= frame) low = middle;
      else high = middle;
    }
    return low;
  }

  /** The nearest other frame with a line.
   * @param {1 | -1} direction */
  nextFrame(direction) {
    const at = direction > 0 ? this.lastUpTo(this.now) + 1 : this.lastUpTo(this.now - 1);
    return this.lines[clamp(at, 0, this.lines.length - 1)].frame;
  }

  /** Leaves the reader's view alone unless the frame or the room has changed.
   * @param {number} frame */
  follow(frame) {
    if (frame !== this.now || this.height !== this.root.clientHeight) this.show(frame);
    this.height = this.root.clientHeight;
  }

  /** Marks the lines of a frame. What comes after them is left below the view, unless the view `stays`.
   * @type {(frame: number, stays?: boolean) => void} */
  show(frame, stays = false) {
    const { root } = this;
    const last = this.lastUpTo(frame);
    const stretch = root.children[Math.floor(last / LINES_A_STRETCH)];
    this.now = frame;
    this.layOut(stretch.previousElementSibling ?? undefined);
    this.layOut(stretch);
    for (const line of root.querySelectorAll("p")) this.mark(line);
    const line = stretch.children[last % LINES_A_STRETCH];
    if (line instanceof HTMLElement && !stays) root.scrollTop = line.offsetTop + line.offsetHeight - root.clientHeight;
  }
}
