// Draws a board with the replays' own terrains and figures.

import type { Board, Ink } from "#engine";
import type { Brush } from "#pages/script/brush.js";
import { figureOfItem } from "#pages/script/casting.js";
import { drawTerrains } from "#pages/script/terrain.js";
import { figureFor } from "../parts/Portrait.tsx";

export type Point = [number, number];

/** In pixels. */
const LEAST_RULED = 6;
const LEAST_FIGURE = 22;

const toneOf = ({ side }: Ink) => (["first", "second", "neutral"] as const)[side ?? 2];

export function drawInk(brush: Brush, ink: Ink, cell: number, view: Point): void {
  if (ink.kind === "terrain") {
    drawTerrains(brush, [{ letter: ink.key, name: ink.name, cells: ink.cells }], { cell, left: 0, top: 0, view });
    return;
  }
  for (const [x, y] of ink.cells) {
    const [middle, size] = [(x + 0.5) * cell, Math.max(cell, LEAST_FIGURE)];
    brush.faded(ink.kind === "start" ? 0.3 : 0.6, () => brush.box(toneOf(ink), x * cell, y * cell, cell, cell));
    if (ink.kind === "start")
      brush.text(ink.key, middle, (y + 0.7) * cell, { colour: toneOf(ink), size: cell * 0.6, isLoud: true });
    else
      brush.figure(ink.kind === "item" ? figureOfItem(ink.name) : figureFor(ink.name, ink.side), toneOf(ink), {
        x: middle,
        y: (y + 0.95) * cell,
        size,
      });
  }
}

export function drawFrame({ context, colours }: Brush, [from, to]: [Point, Point], cell: number, tone: string) {
  const [left, top] = [0, 1].map((axis) => Math.min(from[axis], to[axis]) * cell);
  const [width, height] = [0, 1].map((axis) => (Math.abs(from[axis] - to[axis]) + 1) * cell);
  Object.assign(context, { strokeStyle: colours[tone], lineWidth: 2 });
  context.strokeRect(left + 1, top + 1, width - 2, height - 2);
  return { left, top, width, height };
}

export function drawBoard(brush: Brush, board: Board, cell: number): void {
  const view: Point = [board.width * cell, board.height * cell];
  brush.reset(...view);
  brush.box("ground", 0, 0, ...view);
  for (const ink of board.inks) {
    if (!ink.area) continue;
    const { left, top, width, height } = drawFrame(brush, ink.area, cell, toneOf(ink));
    brush.faded(0.15, () => brush.box(toneOf(ink), left, top, width, height));
    brush.text(ink.name, left + 6, top + 16, { colour: toneOf(ink), size: 12, isLoud: true, align: "left" });
  }
  const apart = 10 ** Math.max(0, Math.ceil(Math.log10(LEAST_RULED / cell)));
  brush.faded(0.1, () => {
    for (let x = apart; x < board.width; x += apart) brush.box("ink", Math.round(x * cell), 0, 1, view[1]);
    for (let y = apart; y < board.height; y += apart) brush.box("ink", 0, Math.round(y * cell), view[0], 1);
  });
  for (const ink of board.inks) drawInk(brush, ink, cell, view);
}

/** Every cell on the way, so that a quick hand leaves no gaps. */
export function line([x, y]: Point, [toX, toY]: Point): Point[] {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1);
  const at = (step: number): Point => [
    Math.round(x + ((toX - x) * step) / steps),
    Math.round(y + ((toY - y) * step) / steps),
  ];
  return Array.from({ length: steps }, (_, step) => at(step + 1));
}
