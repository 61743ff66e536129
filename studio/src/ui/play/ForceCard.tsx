import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Force, Order, Parts, Row, Sheet, Squad } from "#engine";
import { printable, written } from "#pages/script/basics.js";
import { change } from "../../state/document.ts";
import { warn } from "../../state/notices.ts";
import { isCurrent, seen } from "../../state/odds.ts";
import { Field } from "../parts/Field.tsx";
import { IconButton } from "../parts/Icon.tsx";
import { Menu } from "../parts/Menu.tsx";
import { Portrait } from "../parts/Portrait.tsx";
import { figuresOf, Roster } from "./Roster.tsx";
import { SquadFigures } from "./SquadFigures.tsx";

const TONES = ["first", "second", "neutral"];

interface SquadProps {
  squad: Squad;
  force: number;
  at: number;
  parts: Parts;
  isOpen: boolean;
  /** Opens the squad at this place, or closes the one that is open. */
  onOpen: (at?: number) => void;
}

/** What the abilities that it grants say of themselves, and its other figures. */
function effectOf(sheet: Sheet, weapon: Row): string {
  const isGrant = (at: number) => sheet.columns[at].path[0] === "grants";
  const granted = weapon.cells.flatMap((cell, at) =>
    cell && isGrant(at) ? sheet.columns[at].about.replace(/\bn\b/g, cell.text) : [],
  );
  const others = figuresOf(sheet, { ...weapon, cells: weapon.cells.map((cell, at) => (isGrant(at) ? null : cell)) });
  return [...granted, others.join(", ")].join(" ");
}

function SquadRow({ squad, force, at, parts, isOpen, onOpen }: SquadProps) {
  const [{ label, count }, [fighters, gear], { is_line, squads }] = [squad, parts.sheets, parts.forces[force]];
  const command = (order: Order) => change({ do: "command", force, at, label, order });
  const number = (typed: string) => {
    const digits = typed.replace(/[\s,_]/g, "");
    return /^\d{1,9}$/.test(digits)
      ? command({ to: "number", count: Number(digits) })
      : warn("A count is a whole number.");
  };
  const move = (is_forward: boolean) =>
    command({ to: "move", is_forward }).then(() => onOpen(at + (is_forward ? -1 : 1)));
  return (
    <li>
      <div class="squad">
        <button type="button" class="squad-name" aria-expanded={isOpen} onClick={() => onOpen(isOpen ? undefined : at)}>
          <Portrait name={squad.name ?? label} force={force} sheet={fighters} />
          <span>
            {printable(label)}
            {squad.placed > 0 && <span class="note"> and {written(squad.placed)} on the map</span>}
          </span>
        </button>
        {count !== null && (
          <span class="stepper">
            <IconButton name="minus" label={`One ${label} fewer`} onClick={() => command({ to: "grow", by: -1 })} />
            <Field text={String(count)} onText={number} inputMode="numeric" aria-label={`How many ${label}`} />
            <IconButton name="plus" label={`One more ${label}`} onClick={() => command({ to: "grow", by: 1 })} />
          </span>
        )}
      </div>
      {isOpen && (
        <div class="squad-more">
          <SquadFigures squad={squad} parts={parts} command={is_line ? command : undefined} />
          {is_line && (
            <div class="row">
              <IconButton name="up" label="Move forward" disabled={at === 0} onClick={() => move(true)} />
              <IconButton
                name="down"
                label="Move back"
                disabled={at === squads.length - 1}
                onClick={() => move(false)}
              />
              {parts.game === "armies" && gear.rows.length > 0 && (
                <Menu
                  title="Equip"
                  items={gear.rows.map((weapon) => ({ name: weapon.name, about: effectOf(gear, weapon) }))}
                  onChoose={(weapon) => command({ to: "arm", weapon })}
                />
              )}
              {squad.is_armed && (
                <button type="button" onClick={() => command({ to: "disarm" })}>
                  Unequip
                </button>
              )}
              <IconButton
                name="remove"
                label={`Remove all ${label}`}
                onClick={() => command({ to: "number", count: 0 }).then(() => onOpen())}
              />
            </div>
          )}
        </div>
      )}
    </li>
  );
}

/** Where the outlook is far below, its gist stands with each side. */
function Losses({ title }: { title: string }) {
  const losses = seen.value?.glance.losses.find((side) => side.title === title);
  return (
    <p class="note gist" data-is-current={isCurrent.value}>
      {losses && `On average it loses ${losses.summary}.`}
    </p>
  );
}

export function ForceCard({ force, at, parts }: { force: Force; at: number; parts: Parts }) {
  const [open, setOpen] = useState<number>();
  const card = useRef<HTMLElement>(null);
  // A squad that goes or moves takes the focused button with it.
  const hadFocus = card.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (!hadFocus || card.current?.contains(document.activeElement)) return;
    const near = card.current?.querySelector<HTMLElement>('[aria-expanded="true"]') ?? card.current;
    near?.focus({ preventScroll: true });
  });
  const totals = [
    force.size !== null && `${written(force.size)} strong`,
    force.cost !== null && `costs ${written(force.cost)}`,
  ];
  return (
    <section class={`card force ${TONES[at]}`} aria-label={force.title} tabIndex={-1} ref={card}>
      <div class="card-head">
        <h2>
          {force.title} {force.role && <span class="note">{force.role}</span>}
        </h2>
        <span class="note">{totals.filter(Boolean).join(" · ")}</span>
      </div>
      <Losses title={force.title} />
      <ol class="squads">
        {force.squads.map((squad, place) => (
          <SquadRow
            key={place}
            squad={squad}
            force={at}
            at={place}
            parts={parts}
            isOpen={open === place}
            onOpen={setOpen}
          />
        ))}
      </ol>
      {force.more > 0 && <p class="note">And {written(force.more)} more, which are in the text under Design.</p>}
      {force.is_line && <Roster force={at} title={force.title} sheet={parts.sheets[0]} />}
    </section>
  );
}
