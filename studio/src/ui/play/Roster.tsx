import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Row, Sheet } from "#engine";
import { printable, worded, written } from "#pages/script/basics.js";
import { change } from "../../state/document.ts";
import { Portrait } from "../parts/Portrait.tsx";

const MOST_TILES = 24;
/** In milliseconds. */
const TAP_ANSWERED = 700;

/** Such as `health 50`. */
export const figuresOf = ({ columns }: Sheet, { cells }: Row): string[] =>
  cells.flatMap((cell, at) =>
    cell && columns[at].path[0] !== "about" ? worded(`${columns[at].path.join(" ")} ${cell.text}`) : [],
  );

export const matching = (rows: Row[], sought: string): Row[] =>
  rows.filter((row) => row.name.toLowerCase().includes(sought.trim().toLowerCase()));

/** Those who can be tapped into a side. */
export function Roster({ force, title, sheet }: { force: number; title: string; sheet: Sheet }) {
  const [sought, setSought] = useState("");
  const all = sheet.rows.filter((row) => !row.is_spare);
  const found = matching(all, sought);
  // A new squad pushes the tiles down, so the page follows them, and a second tap lands where the first did.
  const holder = useRef<HTMLDivElement>(null);
  const top = () => holder.current?.getBoundingClientRect().top ?? 0;
  const tap = useRef({ time: -Infinity, top: 0 });
  useLayoutEffect(() => {
    if (performance.now() - tap.current.time < TAP_ANSWERED) scrollBy(0, top() - tap.current.top);
  }, [sheet]);
  const recruit = (name: string) => {
    tap.current = { time: performance.now(), top: top() };
    change({ do: "recruit", force, name });
  };
  return (
    <div class="roster" ref={holder}>
      <div class="card-head">
        <h3>Tap to add</h3>
        {all.length > MOST_TILES && (
          <input
            type="search"
            placeholder={`Find among ${written(all.length)}`}
            aria-label={`Find one for ${title}`}
            value={sought}
            onInput={(event) => setSought(event.currentTarget.value)}
          />
        )}
      </div>
      <div class="tiles">
        {found.slice(0, MOST_TILES).map((row) => (
          <button
            key={row.name}
            type="button"
            aria-label={`Add ${row.name}`}
            title={figuresOf(sheet, row).join(", ")}
            onClick={() => recruit(row.name)}
          >
            <Portrait name={row.name} force={force} sheet={sheet} />
            <span>{printable(row.name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " "))}</span>
          </button>
        ))}
      </div>
      {found.length > MOST_TILES && <p class="note">And {written(found.length - MOST_TILES)} more.</p>}
    </div>
  );
}
