// The map of a field, or where a world's creatures start.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Board, Ink, Parts, Stroke } from "#engine";
import { printable } from "#pages/script/basics.js";
import { Brush } from "#pages/script/brush.js";
import { change } from "../../state/document.ts";
import { warn } from "../../state/notices.ts";
import { Field } from "../parts/Field.tsx";
import { Icon } from "../parts/Icon.tsx";
import { drawInk } from "./drawing.ts";
import { Painter, type Tool } from "./Painter.tsx";

/** In pixels. */
const SWATCH = 26;

const draw = (stroke: Stroke) => change({ do: "draw", stroke });
const idOf = (ink: Ink) => `${ink.kind} ${ink.key}`;

function Swatch({ ink }: { ink: Ink }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const paint = () => {
      if (!canvas.current) return;
      const brush = new Brush(canvas.current);
      brush.reset(SWATCH, SWATCH);
      brush.box("ground", 0, 0, SWATCH, SWATCH);
      drawInk(brush, { ...ink, cells: [[0, 0]] }, SWATCH, [SWATCH, SWATCH]);
    };
    paint();
    document.addEventListener("themechange", paint);
    return () => document.removeEventListener("themechange", paint);
  }, [ink]);
  return <canvas class="swatch" ref={canvas} />;
}

function Size({ board: { width, height, inks } }: { board: Board }) {
  const resize = (axis: "width" | "height") => async (typed: string) => {
    if (!/^\s*\d{1,6}\s*$/.test(typed)) return warn("A size is a whole number.");
    const size = { width, height, [axis]: Number(typed) };
    const lost = inks.flatMap(({ cells }) => cells).filter(([x, y]) => x >= size.width || y >= size.height).length;
    if ((await draw({ to: "resize", ...size })) && lost > 0)
      warn(`Painted cells were cut off: ${lost}. Undo brings them back.`);
  };
  return (
    <span class="row size">
      Size
      <Field text={String(width)} onText={resize("width")} inputMode="numeric" aria-label="Width" />×
      <Field text={String(height)} onText={resize("height")} inputMode="numeric" aria-label="Height" />
    </span>
  );
}

function Canvas({ board, isWorld }: { board: Board; isWorld: boolean }) {
  const [chosen, choose] = useState(isWorld ? "" : "terrain #");
  const [fences, setFences] = useState(false);
  const [zoom, setZoom] = useState(1);
  const ink = board.inks.find((one) => idOf(one) === chosen) ?? board.inks.at(0);
  const tool = useMemo((): Tool => {
    if (chosen === "scroll" || chosen === "erase" || !ink) return { is: chosen === "scroll" ? "scroll" : "erase" };
    return { is: fences && ink.kind === "creature" ? "fence" : "paint", ink };
  }, [chosen, fences, ink]);
  const inHand = "ink" in tool ? tool.ink : undefined;
  return (
    <div class="map-tab">
      <section class="card palette" aria-label="What to paint">
        {board.inks.map((one) => (
          <button key={idOf(one)} type="button" aria-pressed={one === inHand} onClick={() => choose(idOf(one))}>
            <Swatch ink={one} />
            {printable(one.name)}
          </button>
        ))}
        <button type="button" aria-pressed={tool.is === "erase"} onClick={() => choose("erase")}>
          <Icon name="remove" />
          Erase
        </button>
        {zoom > 1 && (
          <button type="button" aria-pressed={tool.is === "scroll"} onClick={() => choose("scroll")}>
            <Icon name="down" />
            Scroll
          </button>
        )}
      </section>
      <section class="card" aria-label="Map">
        <div class="row">
          <Size board={board} />
          <select aria-label="Zoom" value={zoom} onChange={(event) => setZoom(Number(event.currentTarget.value))}>
            <option value={1}>Fit</option>
            <option value={2}>Zoom 2×</option>
            <option value={4}>Zoom 4×</option>
          </select>
          {inHand?.kind === "creature" && (
            <span class="segments">
              <button type="button" aria-pressed={!fences} onClick={() => setFences(false)}>
                Place on cells
              </button>
              <button type="button" aria-pressed={fences} onClick={() => setFences(true)}>
                Starting area
              </button>
            </span>
          )}
          {inHand?.area && (
            <button type="button" onClick={() => draw({ to: "fence", creature: inHand.key, corners: null })}>
              Start anywhere
            </button>
          )}
        </div>
        <Painter board={board} tool={tool} zoom={zoom} />
        <p class="note">
          {isWorld
            ? "Each kind's count starts on random cells, within its area if you drag one. Those that you place come on top."
            : "Each army starts on its own cells. What a terrain costs and grants is under Design."}
        </p>
      </section>
    </div>
  );
}

export function MapTab({ parts }: { parts: Parts }) {
  if (parts.board) return <Canvas board={parts.board} isWorld={parts.game === "world"} />;
  const room = Math.max(...parts.forces.map((force) => force.size ?? 10));
  return (
    <section class="card invitation">
      <Icon name="Map" />
      <h2>This battle has no map yet</h2>
      <p>
        On a map, units march, shoot over a distance and take cover. Paint walls, woods and water, and see the odds
        move.
      </p>
      <button type="button" class="primary" onClick={() => draw({ to: "begin", room })}>
        Fight it on a map
      </button>
    </section>
  );
}
