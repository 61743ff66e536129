// A board that is painted by pointer or by keys. Each stroke is one step of the undo.

import type { TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Board, Ink, Stroke } from "#engine";
import { clamp } from "#pages/script/basics.js";
import { Brush } from "#pages/script/brush.js";
import { change } from "../../state/document.ts";
import { drawBoard, drawFrame, drawInk, line, type Point } from "./drawing.ts";

export type Tool = { is: "paint" | "fence"; ink: Ink } | { is: "erase" | "scroll" };

/** In pixels. */
const LARGEST_CELL = 48;
const LARGEST_SIDE = 3000;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function strokeOf(tool: Tool, cells: Point[]): Stroke {
  if (tool.is === "fence") return { to: "fence", creature: tool.ink.key, corners: [cells[0], cells[cells.length - 1]] };
  return tool.is === "paint" ? { to: "paint", kind: tool.ink.kind, key: tool.ink.key, cells } : { to: "erase", cells };
}

export function Painter({ board, tool, zoom }: { board: Board; tool: Tool; zoom: number }) {
  const [holder, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const [room, setRoom] = useState<Point>([0, 0]);
  const [cursor, setCursor] = useState<Point>();
  const [wet, setWet] = useState<Point[]>([]);
  // Pointer events come faster than the screen is drawn.
  const stroke = useRef<Point[] | undefined>(undefined);
  const fitted = Math.min(room[0] / board.width, room[1] / board.height, LARGEST_CELL);
  const exact = Math.min(fitted * zoom, LARGEST_SIDE / Math.max(board.width, board.height));
  const cell = exact >= 8 ? Math.floor(exact) : exact;

  useLayoutEffect(() => {
    const measure = () => setRoom([holder.current?.offsetWidth ?? 0, Math.max(320, innerHeight - 320)]);
    const gone = new AbortController();
    addEventListener("resize", measure, gone);
    document.addEventListener("themechange", measure, gone);
    measure();
    return () => gone.abort();
  }, [holder]);

  useLayoutEffect(() => {
    if (!canvas.current || cell === 0) return;
    const brush = new Brush(canvas.current);
    drawBoard(brush, board, cell);
    if (tool.is === "fence" && wet.length > 0) drawFrame(brush, [wet[0], wet[wet.length - 1]], cell, "accent");
    else for (const [x, y] of wet) brush.box("ground", x * cell, y * cell, cell, cell);
    if (tool.is === "paint") drawInk(brush, { ...tool.ink, cells: wet }, cell, [Infinity, Infinity]);
  }, [canvas, board, cell, room, wet, tool]);

  const within = ([x, y]: Point): Point => [clamp(x, 0, board.width - 1), clamp(y, 0, board.height - 1)];
  const pointed = ({ offsetX, offsetY }: PointerEvent) =>
    within([Math.floor(offsetX / cell), Math.floor(offsetY / cell)]);
  const reach = (to: Point) => {
    const [cells, last] = [stroke.current, stroke.current?.at(-1)];
    if (String(to) !== String(cursor)) setCursor(to);
    if (!cells || String(to) === String(last)) return;
    stroke.current = [...cells, ...line(last ?? to, to)];
    setWet(stroke.current);
  };
  const begin = (at: Point) => {
    stroke.current = [];
    reach(at);
  };
  const finish = async (isKept: boolean) => {
    const cells = stroke.current;
    stroke.current = undefined;
    if (cells && isKept) await change({ do: "draw", stroke: strokeOf(tool, cells) });
    setWet(stroke.current ?? []);
  };
  const onPointerDown = (event: TargetedPointerEvent<HTMLCanvasElement>) => {
    if (tool.is === "scroll" || event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    begin(pointed(event));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const [[x, y], arrow, far] = [cursor ?? [0, 0], ARROWS[event.key], event.shiftKey ? 10 : 1];
    if (arrow) reach(within([x + arrow[0] * far, y + arrow[1] * far]));
    else if (event.key !== " ") return;
    else if (!stroke.current && tool.is !== "scroll") begin([x, y]);
    event.preventDefault();
  };
  const here = board.inks.filter(({ cells }) => cells.some(([x, y]) => x === cursor?.[0] && y === cursor[1]));

  return (
    <>
      <div class="painter" ref={holder} style={{ maxHeight: `${room[1] + 20}px` }}>
        <div>
          <canvas
            ref={canvas}
            tabIndex={0}
            aria-label="The map. The arrows move, and Space paints for as long as it is held."
            style={{ width: `${board.width * cell}px`, touchAction: tool.is === "scroll" ? "auto" : "none" }}
            onPointerDown={onPointerDown}
            onPointerMove={(event) => reach(pointed(event))}
            onPointerUp={() => finish(true)}
            onPointerCancel={() => finish(false)}
            onKeyDown={onKeyDown}
            onKeyUp={(event) => event.key === " " && finish(true)}
            onBlur={() => finish(false)}
          />
          {cursor && (
            <span
              class="pointed"
              style={{ left: `${cursor[0] * cell}px`, top: `${cursor[1] * cell}px`, width: `${cell}px` }}
            />
          )}
        </div>
      </div>
      <p class="note" role="status">
        {cursor
          ? `Cell ${cursor.join(", ")}: ${here.map(({ name }) => name).join(", ") || "open ground"}`
          : "Drag to paint. By keys: the arrows move, and Space paints."}
      </p>
    </>
  );
}
