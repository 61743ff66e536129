import type { Setting } from "#engine";
import { change } from "../../state/document.ts";
import { Field } from "./Field.tsx";
import { Prose } from "./Prose.tsx";

function One({ setting: { path, label, about, choices, cell } }: { setting: Setting }) {
  const [id, now] = [`setting-${path.join("-")}`, cell?.text ?? ""];
  const set = (text: string) => change({ do: "set", path, text });
  return (
    <div class="setting">
      <label for={id}>{label}</label>
      {choices.length > 0 ? (
        <select id={id} value={now} onChange={(event) => set(event.currentTarget.value)}>
          {!choices.includes(now) && <option value={now}>{now || "as usual"}</option>}
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <Field id={id} text={now} onText={set} placeholder="as usual" aria-invalid={Boolean(cell?.fault)} />
      )}
      <span class={cell?.fault ? "note fault" : "note"}>
        <Prose text={cell?.fault ?? about} />
      </span>
    </div>
  );
}

export const Settings = ({ settings }: { settings: Setting[] }) => (
  <div class="settings">
    {settings.map((setting) => (
      <One key={setting.path.join()} setting={setting} />
    ))}
  </div>
);
