import type { Sheet } from "#engine";
import { PAINTS } from "#pages/script/artwork.js";
import { figureOf } from "#pages/script/casting.js";

const paints: Record<string, string> = { ...PAINTS, tone: "var(--tone)" };

/** The figure that a replay has for it. `force` is its side's position. */
export function figureFor(name: string, force: number | null, sheet?: Sheet): Figure {
  const cells = sheet?.rows.find((row) => row.name === name)?.cells ?? [];
  const firstStats = cells.flatMap((cell, at) =>
    cell && sheet ? { name: sheet.columns[at].path[0], value: Number(cell.text) } : [],
  );
  return figureOf({ name, side: (["a", "b"] as const)[force ?? 2], firstStats });
}

export const Portrait = ({ name, force, sheet }: { name: string; force: number; sheet?: Sheet }) => (
  <svg class="portrait" viewBox="0 0 64 64" aria-hidden="true" stroke={PAINTS.outline}>
    {figureFor(name, force, sheet).map(([path, paint]) => (
      <path key={path} d={path} fill={paints[paint]} />
    ))}
  </svg>
);
