// Draws the walls and terrains of a map. A terrain's look goes by its name; any other shows its letter.

import { printable } from "./basics.js";

/** @import { Brush, Colour } from "./brush.js" */
/** @import { Camera } from "./camera.js" */

/** A fill, how strong it is, and lines in a box of 10 by 10.
 * @typedef {{ colour: Colour, opacity: number, sign?: Path2D }} Look */

/** @type {(colour: Colour, opacity: number, sign: string) => Look} */
const look = (colour, opacity, sign) => ({ colour, opacity, sign: new Path2D(sign) });

const WALL_LOOK = look("stone", 1, "M0 3.3h10M0 6.7h10M5 0v3.3M2 3.3v3.4M8 3.3v3.4M5 6.7v3.3");

/** @type {[RegExp, Look][]} */
const LOOKS = [
  [/forest|wood|tree|bush|hedge|jungle/, look("foliage", 0.6, "M5 9V7M2.5 7L5 1.5 7.5 7z")],
  [/water|river|ford|stream|lake|sea|moat|pond/, look("water", 0.8, "M1 4q1-1.4 2 0t2 0M5 7q1-1.4 2 0t2 0")],
  [/swamp|marsh|mud|bog|fen/, look("earth", 0.45, "M2 7.5h6M5 7.5V4M5 7.5L3.5 5M5 7.5L6.5 5")],
  [/hill|mount|rock|\bridge|slope/, look("earth", 0.6, "M1 7.5Q3.5 1 6 7.5M5.3 6Q7 3 9 7.5")],
  [/bridge|road|path|gate|plank/, look("earth", 0.8, "M0 0v10M3.3 0v10M6.7 0v10")],
  [/wall|rampart|parapet|battlement|palisade|loophole|fort|tower/, look("stone", 0.5, "M1 8V3h2v2h1V3h2v2h1V3h2v5z")],
  [/fire|lava|flame/, look("harm", 0.35, "M5 8.5Q1.5 7 5 1.5Q8.5 7 5 8.5")],
];

/** @type {Colour[]} */
const SPARE_COLOURS = ["accent", "good", "neutral"];

/** In pixels. A smaller cell has no room for a sign. */
const LEAST_SIGNED = 12;

/** @type {(terrain: Terrain) => Look} */
const lookOf = ({ letter, name }) => {
  if (letter === "#") return WALL_LOOK;
  const named = LOOKS.find(([pattern]) => pattern.test(name.toLowerCase()));
  return named?.[1] ?? { colour: SPARE_COLOURS[letter.charCodeAt(0) % SPARE_COLOURS.length], opacity: 0.3 };
};

/** @type {(brush: Brush, terrain: Terrain, corners: number[][], cell: number) => void} */
const drawCells = (brush, terrain, corners, cell) => {
  const { colour, opacity, sign } = lookOf(terrain);
  const { context, colours } = brush;
  context.beginPath();
  for (const [x, y] of corners) context.rect(x, y, cell, cell);
  context.fillStyle = colours[colour];
  brush.faded(opacity, () => context.fill());
  if (cell < LEAST_SIGNED) return;
  const signs = new Path2D();
  for (const [x, y] of corners) {
    if (sign) signs.addPath(sign, { a: cell / 10, d: cell / 10, e: x, f: y });
    else brush.text(terrain.letter, x + cell / 2, y + cell * 0.68, { size: cell / 2 });
  }
  Object.assign(context, { strokeStyle: colours.ink, lineWidth: 1, lineJoin: "round" });
  brush.faded(0.3, () => context.stroke(signs));
};

/** @type {(brush: Brush, terrains: Terrain[], camera: Pick<Camera, "cell" | "left" | "top" | "view">) => void} */
export const drawTerrains = (brush, terrains, { cell, left, top, view }) => {
  for (const terrain of terrains) {
    const corners = terrain.cells.map(([x, y]) => [left + x * cell, top + y * cell]);
    const seen = corners.filter(([x, y]) => x > -cell && y > -cell && x < view[0] && y < view[1]);
    drawCells(brush, terrain, seen, cell);
  }
};

/** A new canvas with one cell on it.
 * @type {(brush: Brush, terrain: Terrain, size: number) => HTMLCanvasElement} */
export const swatch = (brush, terrain, size) =>
  brush.sample(size, (small) => {
    small.box("ground", 0, 0, size, size);
    drawCells(small, terrain, [[0, 0]], size);
  });

/** @type {(terrain: Terrain) => string} */
export const describeTerrain = ({ letter, name, cost }) => {
  if (letter === "#" || cost === 1) return printable(name);
  return `${printable(name)} (${cost ? `costs ${cost}` : "no way through"})`;
};

/** @type {(board: Board, piece: Piece) => Terrain | undefined} */
export const terrainAt = ({ terrains }, piece) =>
  terrains.find(({ cells }) => cells.some(([x, y]) => x === piece.x && y === piece.y));
