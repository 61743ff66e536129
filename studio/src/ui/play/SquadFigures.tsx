// The figures of one squad. In an army they are its own, and elsewhere those of its whole kind.

import { useState } from "preact/hooks";
import type { Order, Parts, Squad } from "#engine";
import { worded } from "#pages/script/basics.js";
import { change } from "../../state/document.ts";
import { headingOf } from "../design/Grid.tsx";
import { Field } from "../parts/Field.tsx";
import { Menu } from "../parts/Menu.tsx";

/** These say what a unit is, and are left to the grid. */
const NO_FIGURES = ["about", "base", "tags", "holds", "formation", "limit", "cost", "side", "count", "area"];

interface Props {
  squad: Squad;
  parts: Parts;
  /** Only a squad in a line takes orders. */
  command?: (order: Order) => unknown;
}

export function SquadFigures({ squad, parts, command }: Props) {
  const [added, setAdded] = useState<string[]>([]);
  const [sheet] = parts.sheets;
  const row = sheet.rows.find(({ name }) => name === squad.name);
  if (!row) return null;
  if (command && parts.game === "club") {
    return (
      <Figure
        name="Class, health, attack and recovery"
        text={squad.label}
        onText={(label) => command({ to: "rewrite", label })}
      />
    );
  }
  const columns = [...sheet.columns, ...sheet.spare_columns].filter(({ path }) => !NO_FIGURES.includes(path[0]));
  const ofRow = sheet.columns.flatMap((column, at): [string, string][] => {
    const cell = row.cells[at];
    return cell && columns.includes(column) ? [[headingOf(column), cell.text]] : [];
  });
  const usual = new Map([...ofRow, ...parts.usual_figures.filter(([key]) => ofRow.every(([own]) => own !== key))]);
  const shown = new Map([...usual, ...added.map((key) => [key, ""] as const), ...squad.figures]);
  const write = (key: string, text: string) =>
    command
      ? command({ to: "differ", key, text: text.trim() === usual.get(key) ? "" : text })
      : change({ do: "set", path: [...sheet.section, row.name, key], text });
  const others = columns
    .map((column) => ({ name: headingOf(column), about: column.about }))
    .filter(({ name }) => !shown.has(name));
  return (
    <div class="squad-figures">
      {[...shown].map(([key, text]) => (
        <Figure
          key={key}
          name={worded(key)}
          text={text}
          about={columns.find((column) => headingOf(column) === key)?.about}
          onText={(typed) => write(key, typed)}
        />
      ))}
      {others.length > 0 && <Menu title="More" items={others} onChoose={(key) => setAdded([...added, key])} />}
    </div>
  );
}

const Figure = (props: { name: string; text: string; about?: string; onText: (typed: string) => unknown }) => (
  <div class="figure" title={props.about}>
    <span aria-hidden="true">{props.name}</span>
    <Field text={props.text} onText={props.onText} aria-label={props.name} />
  </div>
);
