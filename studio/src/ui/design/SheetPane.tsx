// One sheet: its grid, and the tools around it.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Row, Sheet } from "#engine";
import { worded } from "#pages/script/basics.js";
import { change } from "../../state/document.ts";
import { Icon } from "../parts/Icon.tsx";
import { Menu } from "../parts/Menu.tsx";
import { Prose } from "../parts/Prose.tsx";
import { matching } from "../play/Roster.tsx";
import { Grid, headingOf, type Place, type Shown } from "./Grid.tsx";

const LEAST_SEARCHED = 20;
const HINT = "Type into a cell, or paste rows from a spreadsheet. Grey figures are inherited.";

/** Those that only hidden rows have are left out, and those that were added stay while they are empty. */
function shownColumns(sheet: Sheet, rows: Row[], added: string[]): Shown[] {
  const isUsed = (at: number) => at < 2 || rows.some((row) => row.cells[at]);
  const all = [
    ...sheet.columns.map((column, at) => ({ column, at })),
    ...sheet.spare_columns.map((column) => ({ column, at: -1 })),
  ];
  const used = all.filter(({ column, at }) => at >= 0 && isUsed(at) && !added.includes(headingOf(column)));
  return [...used, ...added.flatMap((heading) => all.find(({ column }) => headingOf(column) === heading) ?? [])];
}

export function SheetPane({ sheet }: { sheet: Sheet }) {
  const { section, noun } = sheet;
  const [sought, setSought] = useState("");
  const [showsSpare, setShowsSpare] = useState(false);
  const [added, setAdded] = useState<string[]>([]);
  const [wanted, setPlace] = useState<Place>({ row: 0, column: 1, takesFocus: false });
  const listed = sheet.rows.filter((row) => showsSpare || !row.is_spare);
  const [rows, columns] = [matching(listed, sought), shownColumns(sheet, listed, added)];
  const place = {
    ...wanted,
    row: Math.max(0, Math.min(wanted.row, rows.length - 1)),
    column: Math.min(wanted.column, columns.length),
  };
  const [row, shown] = [rows.at(place.row), columns[place.column - 1] as Shown | undefined];
  const fault = (shown && row?.cells[shown.at]?.fault) || row?.fault;
  const hidden = [...sheet.columns, ...sheet.spare_columns].filter(
    (column) => !columns.some((one) => one.column === column),
  );

  // The names that there were before a row was added, so that the new one can be told.
  const namesBefore = useRef<Set<string> | undefined>(undefined);
  useEffect(() => {
    const at = rows.findIndex(({ name }) => namesBefore.current?.has(name) === false);
    if (at < 0) return;
    namesBefore.current = undefined;
    setPlace({ row: at, column: 0, takesFocus: true });
  }, [rows]);
  const addRow = () => {
    namesBefore.current = new Set(sheet.rows.map(({ name }) => name));
    setSought("");
    change({ do: "add_row", section });
  };
  const addColumn = (heading: string) => {
    setAdded([...added, heading]);
    setPlace({ row: place.row, column: columns.length + 1, takesFocus: true });
  };

  return (
    <>
      <div class="row">
        <button type="button" onClick={addRow}>
          <Icon name="plus" />
          Add {noun}
        </button>
        {hidden.length > 0 && (
          <Menu
            title="Add a column"
            items={hidden.map((column) => ({ name: headingOf(column), about: column.about }))}
            onChoose={addColumn}
          />
        )}
        <button
          type="button"
          disabled={!row?.is_written}
          onClick={() => row && change({ do: "remove_row", section, name: row.name })}
        >
          <Icon name={row?.is_own ? "remove" : "undo"} />
          {row?.is_own ? "Remove row" : "Reset row"}
        </button>
        {sheet.rows.length >= LEAST_SEARCHED && (
          <input
            type="search"
            placeholder="Find"
            aria-label={`Find a ${noun}`}
            value={sought}
            onInput={(event) => setSought(event.currentTarget.value)}
          />
        )}
        {sheet.rows.some(({ is_spare }) => is_spare) && (
          <label class="note">
            <input type="checkbox" checked={showsSpare} onChange={() => setShowsSpare(!showsSpare)} /> Built-in too
          </label>
        )}
      </div>
      <Grid sheet={sheet} rows={rows} columns={columns} place={place} onPlace={setPlace} />
      <p class={fault ? "note about fault" : "note about"} aria-live="polite">
        {!fault && wanted.takesFocus && shown && <strong>{worded(headingOf(shown.column))}: </strong>}
        <Prose text={fault || (wanted.takesFocus && shown?.column.about) || HINT} />
      </p>
    </>
  );
}
