// Draws figures, words and bars on a canvas, in the colours of the page's theme.

import { PAINTS } from "./artwork.js";
import { clamp, printable } from "./basics.js";

const THEME_COLOURS = /** @type {const} */ ([
  "card",
  "ink",
  "muted",
  "rule",
  "first",
  "second",
  "neutral",
  "accent",
  "good",
  "harm",
  "sky",
  "hill",
  "ground",
  "sand",
  "stone",
  "water",
  "foliage",
  "earth",
]);

/** @typedef {typeof THEME_COLOURS[number]} Colour */

export class Brush {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("this browser cannot draw");
    this.context = context;
    /** @type {Record<string, string>} */
    this.colours = {};
    /** @type {Map<Figure, Map<string, HTMLCanvasElement>>} */
    this.sprites = new Map();
  }

  /**
   * Sets the canvas's size, and takes up the theme again.
   * @param {number} width
   * @param {number} height
   */
  reset(width, height) {
    const { canvas } = this.context;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.sprites.clear();
    for (const name of THEME_COLOURS) {
      canvas.style.color = `var(--${name})`;
      this.colours[name] = getComputedStyle(canvas).color;
    }
  }

  /**
   * A new canvas with a figure on it. The second side faces left.
   * @param {Figure} figure
   * @param {Colour} tone
   * @param {number} size
   */
  portrait(figure, tone, size) {
    const pixels = Math.ceil(size * devicePixelRatio);
    const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
    const context = canvas.getContext("2d");
    if (!context) return canvas;
    const scale = pixels / 64;
    context.setTransform(tone === "second" ? -scale : scale, 0, 0, scale, tone === "second" ? pixels : 0, 0);
    Object.assign(context, { lineJoin: "round", lineCap: "round", lineWidth: 1.4, strokeStyle: PAINTS.outline });
    /** @type {Record<string, string>} */
    const paints = { ...PAINTS, tone: this.colours[tone] };
    for (const [outline, paint] of figure) {
      const path = new Path2D(outline);
      context.fillStyle = paints[paint];
      context.fill(path);
      context.stroke(path);
    }
    return canvas;
  }

  /**
   * @param {Figure} figure
   * @param {Colour} tone
   * @param {Spot} spot
   */
  figure(figure, tone, { x, y, size }) {
    const drawn = Math.ceil(size / 8) * 8;
    const sizes = this.sprites.get(figure) ?? new Map();
    const sprite = sizes.get(tone + drawn) ?? this.portrait(figure, tone, drawn);
    this.sprites.set(figure, sizes.set(tone + drawn, sprite));
    this.context.drawImage(sprite, x - size / 2, y - (size * 61) / 64, size, size);
  }

  /**
   * @param {string} words
   * @param {number} x
   * @param {number} y
   * @param {{ colour?: Colour, size?: number, isLoud?: boolean, room?: number, align?: CanvasTextAlign,
   *   isWhole?: boolean }} style Words that lack `room` are cut short, or if `isWhole` squeezed.
   */
  text(
    words,
    x,
    y,
    { colour = "muted", size = 11, isLoud = false, room = 240, align = "center", isWhole = false } = {},
  ) {
    const { context } = this;
    context.font = `${isLoud ? 700 : 500} ${size}px system-ui, sans-serif`;
    context.textAlign = align;
    const letters = [...printable(words)];
    const fits = Math.floor((letters.length * room * 1.15) / context.measureText(letters.join("")).width);
    const shown =
      fits < letters.length && !isWhole ? `${letters.slice(0, Math.max(1, fits - 1)).join("")}…` : letters.join("");
    if (isLoud) {
      Object.assign(context, { lineWidth: 4, lineJoin: "round", strokeStyle: this.colours.card });
      context.strokeText(shown, x, y, room);
    }
    context.fillStyle = this.colours[colour];
    context.fillText(shown, x, y, room);
  }

  /** @type {(colour: Colour, x: number, y: number, width: number, height: number) => void} */
  box(colour, x, y, width, height) {
    this.context.fillStyle = this.colours[colour];
    this.context.fillRect(x, y, width, height);
  }

  /** A box with round corners. Filled, unless it has a `line` width.
   * @type {(colour: Colour, x: number, y: number, width: number, height: number, radius: number, line?: number) => void} */
  tile(colour, x, y, width, height, radius, line = 0) {
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, radius);
    this.paint(colour, line);
  }

  /** Fills the path, or with a `line` width draws along it.
   * @type {(colour: Colour, line: number) => void} */
  paint(colour, line) {
    const { context } = this;
    Object.assign(context, { fillStyle: this.colours[colour], strokeStyle: this.colours[colour], lineWidth: line });
    if (line) context.stroke();
    else context.fill();
  }

  /** A line with a head at its last point.
   * @type {(colour: Colour, points: number[][], width: number, isDashed?: boolean) => void} */
  arrow(colour, points, width, isDashed = false) {
    const [[fromX, fromY], [x, y]] = points.slice(-2);
    const angle = Math.atan2(y - fromY, x - fromX);
    const barb = (/** @type {number} */ turn) => [
      x - Math.cos(angle + turn) * (3 + width * 3),
      y - Math.sin(angle + turn) * (3 + width * 3),
    ];
    this.context.setLineDash(isDashed ? [width, width * 2.5] : []);
    this.line(colour, points, width);
    this.context.setLineDash([]);
    this.line(colour, [barb(0.5), [x, y], barb(-0.5)], width);
  }

  /** A small canvas for a key, on which `draw` paints with this brush's colours.
   * @type {(size: number, draw: (brush: Brush) => void) => HTMLCanvasElement} */
  sample(size, draw) {
    const pixels = Math.ceil(size * devicePixelRatio);
    const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
    const brush = Object.assign(new Brush(canvas), { colours: this.colours });
    brush.context.scale(pixels / size, pixels / size);
    brush.box("card", 0, 0, size, size);
    draw(brush);
    return canvas;
  }

  /** A bar that is centred on `x`.
   * @type {(tone: Colour, x: number, y: number, width: number, height: number, share: number) => void} */
  bar(tone, x, y, width, height, share) {
    this.box("muted", x - width / 2 - 1, y - 1, width + 2, height + 2);
    this.box("card", x - width / 2, y, width, height);
    this.box(tone, x - width / 2, y, width * clamp(share || 0, 0, 1), height);
  }

  /** Filled, unless it has a `line` width.
   * @type {(colour: Colour, x: number, y: number, across: number, down: number, line?: number) => void} */
  oval(colour, x, y, across, down, line = 0) {
    const { context } = this;
    context.beginPath();
    context.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
    this.paint(colour, line);
  }

  /** @type {(colour: Colour, points: number[][], width: number) => void} */
  line(colour, points, width) {
    const { context } = this;
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
    Object.assign(context, {
      strokeStyle: this.colours[colour],
      lineWidth: width,
      lineCap: "round",
      lineJoin: "round",
    });
    context.stroke();
  }

  /** Marks where somebody has fallen.
   * @type {(colour: Colour, x: number, y: number, arm: number) => void} */
  cross(colour, x, y, arm) {
    this.box(colour, x - 0.75, y - arm * 1.3, 1.5, arm * 3);
    this.box(colour, x - arm, y - arm * 0.5, arm * 2, 1.5);
  }

  /** Rays around a point.
   * @type {(colour: Colour, x: number, y: number, radius: number) => void} */
  burst(colour, x, y, radius) {
    const { context } = this;
    context.beginPath();
    for (let ray = 0; ray < 8; ray++) {
      const [east, south] = [Math.cos((ray * Math.PI) / 4 + 0.3), Math.sin((ray * Math.PI) / 4 + 0.3)];
      context.moveTo(x + east * radius * 0.55, y + south * radius * 0.55);
      context.lineTo(x + east * radius, y + south * radius);
    }
    Object.assign(context, { strokeStyle: this.colours[colour], lineWidth: 2.5, lineCap: "round" });
    context.stroke();
  }

  /** @type {(opacity: number, draw: () => void) => void} */
  faded(opacity, draw) {
    const before = this.context.globalAlpha;
    this.context.globalAlpha = before * opacity;
    draw();
    this.context.globalAlpha = before;
  }
}
