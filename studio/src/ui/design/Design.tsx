// The designer's view: the grid, and beside it the text.

import { useState } from "preact/hooks";
import { isUnreadable, parts } from "../../state/document.ts";
import { Settings } from "../parts/Settings.tsx";
import { SheetPane } from "./SheetPane.tsx";
import { TextPane } from "./TextPane.tsx";

const SETTINGS = "Settings";

export function Design() {
  const { sheets = [], settings = [] } = parts.value ?? {};
  const [chosen, choose] = useState<string>();
  const sheet = chosen === SETTINGS ? undefined : (sheets.find(({ title }) => title === chosen) ?? sheets[0]);
  return (
    <div class="design">
      <section class="card grid-pane" aria-label="Grid" inert={isUnreadable.value}>
        <div class="segments">
          {[...sheets.map(({ title }) => title), SETTINGS].map((title) => (
            <button
              key={title}
              type="button"
              aria-pressed={title === (sheet?.title ?? SETTINGS)}
              onClick={() => choose(title)}
            >
              {title}
            </button>
          ))}
        </div>
        {sheet ? <SheetPane key={sheet.title} sheet={sheet} /> : <Settings settings={settings} />}
      </section>
      <TextPane />
    </div>
  );
}
