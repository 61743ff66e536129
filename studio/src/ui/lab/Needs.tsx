// The fields of a question.

import type { Knob, Parts } from "#engine";
import { printable } from "#pages/script/basics.js";
import { Icon, IconButton } from "../parts/Icon.tsx";
import { type Axis, EFFORTS, type Form, type Topic } from "./questions.ts";

const MOST_NAMES = 100;

interface Props {
  topic: Topic;
  parts: Parts;
  form: Form;
  fill: (filled: Partial<Form>) => void;
}

export const axisOf = ({ key, values }: Knob): Axis => ({ key, values });

const evensArmies = ({ armies }: Parts, form: Form) => armies.length > 1 && !form.measure;

function Axes({ topic: { mostAxes = 1 }, parts: { knobs }, form, fill }: Props) {
  const axes = form.axes.slice(0, mostAxes);
  const groups = [...new Set(knobs.map(({ group }) => group))];
  const next = knobs.find(({ key }) => axes.every((axis) => axis.key !== key));
  const choose = (at: number, key: string) =>
    fill({ axes: axes.with(at, axisOf(knobs.find((knob) => knob.key === key) ?? knobs[0])) });
  return (
    <div class="axes">
      {axes.map((axis, at) => (
        <div key={at} class="row">
          <label>
            Change
            <select value={axis.key} onChange={(event) => choose(at, event.currentTarget.value)}>
              {groups.map((title) => (
                <optgroup key={title} label={title}>
                  {knobs
                    .filter(({ group }) => group === title)
                    .map(({ key, label }) => (
                      <option key={key} value={key}>
                        {label}
                      </option>
                    ))}
                </optgroup>
              ))}
            </select>
          </label>
          <label>
            Over these values
            <input
              type="text"
              required
              value={axis.values}
              onInput={(event) => fill({ axes: axes.with(at, { ...axis, values: event.currentTarget.value }) })}
            />
          </label>
          {axes.length > 1 && (
            <IconButton
              name="close"
              label="Leave this number alone"
              onClick={() => fill({ axes: axes.toSpliced(at, 1) })}
            />
          )}
          {at === axes.length - 1 && axes.length < mostAxes && next && (
            <button type="button" onClick={() => fill({ axes: [...axes, axisOf(next)] })}>
              <Icon name="plus" />
              Another
            </button>
          )}
        </div>
      ))}
      <span class="note">A range is 10..20, or in steps of five 10..50:5. A list is d6, d8, d10.</span>
    </div>
  );
}

function Names(props: {
  title: string;
  otherwise: string;
  all: string[];
  chosen: string[];
  onChosen: (names: string[]) => void;
}) {
  const { all, chosen } = props;
  const toggle = (name: string) => props.onChosen(all.filter((one) => chosen.includes(one) !== (one === name)));
  return (
    <details class="names">
      <summary>
        {props.title}: {printable(chosen.join(", ")) || props.otherwise}
      </summary>
      <div class="row">
        {all.slice(0, MOST_NAMES).map((name) => (
          <button key={name} type="button" aria-pressed={chosen.includes(name)} onClick={() => toggle(name)}>
            {printable(name)}
          </button>
        ))}
      </div>
    </details>
  );
}

export function Needs(props: Props) {
  const { topic, parts, form, fill } = props;
  const has = (need: Topic["needs"][number]) => topic.needs.includes(need);
  const units = parts.sheets[0].rows.filter((row) => !row.is_spare).map((row) => row.name);
  const typed = (key: "target" | "budget" | "maxUnits" | "dice" | "measure") => ({
    value: form[key],
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) => fill({ [key]: currentTarget.value }),
  });
  const tick = (key: "weapons" | "timeline", words: string) =>
    has(key) && (
      <label class="tick">
        <input type="checkbox" checked={form[key]} onChange={() => fill({ [key]: !form[key] })} /> {words}
      </label>
    );
  return (
    <>
      {has("axes") && <Axes {...props} />}
      <div class="row">
        {has("target") && !evensArmies(parts, form) && (
          <label>
            {form.measure ? "Mean wanted" : `Score wanted for ${parts.forces[0].title.toLowerCase()}, %`}
            <input type="number" required step="any" {...typed("target")} />
          </label>
        )}
        {has("budget") && (
          <>
            <label>
              Budget
              <input type="number" required min={1} {...typed("budget")} />
            </label>
            <label>
              Most units
              <input type="number" min={1} placeholder="any" {...typed("maxUnits")} />
            </label>
          </>
        )}
        {has("dice") ? (
          <label>
            Dice, with ; between them
            <input type="text" required {...typed("dice")} />
          </label>
        ) : (
          <label>
            How sure
            <select
              value={form.effort}
              onChange={(event) => fill({ effort: event.currentTarget.value as Form["effort"] })}
            >
              {Object.keys(EFFORTS).map((effort) => (
                <option key={effort}>{effort}</option>
              ))}
            </select>
          </label>
        )}
        {has("measure") && (
          <label title="One of the scenario's measures, or an expression such as b.cost_lost">
            Go by
            <input type="text" list="measures" placeholder="who wins" {...typed("measure")} />
            <datalist id="measures">
              {parts.measures.map((measure) => (
                <option key={measure} value={measure} />
              ))}
            </datalist>
          </label>
        )}
        {tick("weapons", "Units may buy a weapon")}
        {tick("timeline", "Round by round too")}
      </div>
      {has("target") && evensArmies(parts, form) && (
        <span class="note">It evens out every pairing of the named armies: {printable(parts.armies.join(", "))}.</span>
      )}
      {has("pool") && (
        <Names title="Among" otherwise="all" all={units} chosen={form.pool} onChosen={(pool) => fill({ pool })} />
      )}
      {has("pin") && (
        <Names
          title="Keep the costs of"
          otherwise="none"
          all={units}
          chosen={form.pin}
          onChosen={(pin) => fill({ pin })}
        />
      )}
      {has("against") && parts.armies.length > 0 && (
        <Names
          title="Against"
          otherwise="army b"
          all={parts.armies}
          chosen={form.against}
          onChosen={(against) => fill({ against })}
        />
      )}
    </>
  );
}
