// A grid that draws only the rows in view. The chosen cell is a field, and the others are text.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Column, Row, Sheet } from "#engine";
import { clamp, printable, worded } from "#pages/script/basics.js";
import { change } from "../../state/document.ts";
import { CellField } from "./CellField.tsx";

/** In pixels. */
const ROW_HEIGHT = 32;
const SPARE_ROWS = 6;

/** Column 0 is that of the names. */
export interface Place {
  row: number;
  column: number;
  takesFocus: boolean;
}

/** A column, and its position among a row's cells. */
export interface Shown {
  column: Column;
  at: number;
}

interface Props {
  sheet: Sheet;
  rows: Row[];
  columns: Shown[];
  place: Place;
  onPlace: (place: Place) => void;
}

/** A quick typist is in the next cell before the grid has been told of a new name. */
const newNames = new WeakMap<Row, string>();

export const headingOf = (column: Column) => column.path.join(" ");

function widths(rows: Row[], columns: Shown[]): string {
  const width = (least: number, textOf: (row: Row) => string | undefined) =>
    `${
      clamp(
        rows.reduce((most, row) => Math.max(most, textOf(row)?.length ?? 0), least),
        4,
        22,
      ) *
        1.2 +
      2.2
    }ch`;
  const others = columns.map(({ column, at }) => width(headingOf(column).length * 0.75, (row) => row.cells[at]?.text));
  return [width(8, (row) => row.name), ...others].join(" ");
}

export function Grid({ sheet: { section, title, noun }, rows, columns, place, onPlace }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const first = Math.max(0, top - SPARE_ROWS);
  const end = Math.min(rows.length, top + Math.ceil(innerHeight / ROW_HEIGHT) + SPARE_ROWS);
  const drawn = new Set([...Array.from({ length: end - first }, (_, at) => first + at), place.row]);

  useLayoutEffect(() => {
    const names = holder.current?.querySelector("th");
    holder.current?.style.setProperty("scroll-padding-left", `${names?.offsetWidth}px`);
  });

  /** False at the edge. */
  const step = (down: number, right: number) => {
    const [row, column] = [clamp(place.row + down, 0, rows.length - 1), clamp(place.column + right, 0, columns.length)];
    const hasMoved = row !== place.row || column !== place.column;
    if (hasMoved) onPlace({ row, column, takesFocus: true });
    return hasMoved;
  };
  const write = (row: Row, column: Column | undefined, text: string) => {
    const name = () => newNames.get(row) ?? row.name;
    if (column) return change(() => ({ do: "set", path: [...section, name(), ...column.path], text }));
    const renaming = change(() => ({ do: "rename_row", section, name: name(), to: text }));
    return renaming.then((isDone) => isDone && newNames.set(row, text.trim()));
  };
  const paste = (text: string) => {
    const paths = [[], ...columns.map(({ column }) => column.path)].slice(place.column);
    change({ do: "paste", section, rows: rows.slice(place.row).map(({ name }) => name), columns: paths, text });
  };

  const cell = (row: Row, at: number, column: number) => {
    const shown = columns[column - 1] as Shown | undefined;
    const { text, is_own, fault } = shown
      ? (row.cells[shown.at] ?? { text: "", is_own: true, fault: null })
      : { ...row, text: row.name, is_own: true };
    const isChosen = at === place.row && column === place.column;
    const Tag = shown ? "td" : "th";
    return (
      <Tag
        key={shown ? headingOf(shown.column) : ""}
        scope={shown ? undefined : "row"}
        class={[is_own ? "" : "inherited", fault ? "faulty" : ""].join(" ")}
        onClick={() => isChosen || onPlace({ row: at, column, takesFocus: true })}
      >
        {isChosen ? (
          <CellField
            text={text}
            label={`${row.name} ${shown ? headingOf(shown.column) : "name"}`}
            choices={shown?.column.choices ?? []}
            takesFocus={place.takesFocus}
            onText={(typed) => write(row, shown?.column, typed)}
            onStep={step}
            onBlock={paste}
          />
        ) : (
          printable(text)
        )}
      </Tag>
    );
  };

  return (
    <div
      class="grid"
      tabIndex={rows.length > 0 ? undefined : 0}
      ref={holder}
      style={{ "--widths": widths(rows, columns), "--row": `${ROW_HEIGHT}px` }}
      onScroll={(event) => setTop(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
      onPaste={(event) => rows.length === 0 && paste(event.clipboardData?.getData("text") ?? "")}
    >
      <table aria-label={title} aria-rowcount={rows.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            <th scope="col">{noun}</th>
            {columns.map(({ column }) => (
              <th key={headingOf(column)} scope="col" title={column.about}>
                {worded(headingOf(column))}
              </th>
            ))}
          </tr>
        </thead>
        <tbody style={{ height: `${rows.length * ROW_HEIGHT}px` }}>
          {[...drawn]
            .filter((at) => at < rows.length)
            .sort((one, other) => one - other)
            .map((at) => (
              <tr key={at} aria-rowindex={at + 2} style={{ top: `${at * ROW_HEIGHT}px` }}>
                {[undefined, ...columns].map((_, column) => cell(rows[at], at, column))}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
