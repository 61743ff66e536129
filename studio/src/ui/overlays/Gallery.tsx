// The user's own work, and the games to start from.

import { useEffect, useState } from "preact/hooks";
import type { Exhibit } from "#engine";
import { printable } from "#pages/script/basics.js";
import { desk } from "../../engine/desk.ts";
import { report } from "../../state/notices.ts";
import { closeOverlay, openLink } from "../../state/screen.ts";
import { allWorks, discard, FORMAT, type Work } from "../../state/store.ts";
import { currentId, openWork, startWork } from "../../state/work.ts";
import { FilePicker } from "../parts/FilePicker.tsx";
import { IconButton } from "../parts/Icon.tsx";
import { Portrait } from "../parts/Portrait.tsx";
import { Prose } from "../parts/Prose.tsx";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const ownWorks = () => allWorks().filter((work) => !work.isUntouched);

function OwnWork() {
  const [works, setWorks] = useState(ownWorks);
  const open = (work: Work) => {
    closeOverlay();
    // Another tab may have changed it since the list was made.
    if (work.id !== currentId()) openWork(ownWorks().find(({ id }) => id === work.id) ?? work);
  };
  const remove = (work: Work) => {
    if (confirm(`Delete “${work.name}”? That cannot be undone.`)) discard(work.id);
    setWorks(ownWorks());
  };
  const noteOn = ({ id, format, savedAt }: Work) => {
    if (format > FORMAT) return "Needs a newer Warmath Studio";
    return id === currentId() ? "Open now" : WHEN.format(Number(savedAt) || 0);
  };
  return (
    <section aria-label="Your work">
      <div class="card-head">
        <h3>Your work</h3>
        <div class="row">
          <input
            type="text"
            placeholder="Paste a link"
            aria-label="Open a link"
            onInput={({ currentTarget: { value } }) => value.includes("#") && openLink(value.slice(value.indexOf("#")))}
          />
          <FilePicker>Open a file</FilePicker>
        </div>
      </div>
      <p class="note">
        Whatever you change is kept here, in this browser. A spreadsheet with the columns Name, Health and Attack starts
        a game too.
      </p>
      <ul class="works">
        {works.map((work) => (
          <li key={work.id}>
            <button type="button" disabled={work.format > FORMAT} onClick={() => open(work)}>
              <strong>{printable(String(work.name))}</strong>
              <span class="note">{noteOn(work)}</span>
            </button>
            <IconButton
              name="remove"
              label={`Delete ${work.name}`}
              disabled={work.id === currentId()}
              onClick={() => remove(work)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

function ExhibitCard({ exhibit: { title, about, text, faces } }: { exhibit: Exhibit }) {
  const start = () => {
    closeOverlay();
    startWork(title, text, true);
  };
  return (
    <button type="button" class="exhibit" onClick={start}>
      <span class="faces">
        {faces.map((names, force) => (
          <span key={force} class={force === 0 ? "first" : "second"}>
            {names.map((name) => (
              <Portrait key={name} name={name} force={force} />
            ))}
          </span>
        ))}
      </span>
      <strong>{title}</strong>
      <span class="note">
        <Prose text={about} />
      </span>
    </button>
  );
}

export function Gallery() {
  const [exhibits, setExhibits] = useState<Exhibit[]>([]);
  useEffect(() => void desk("gallery").then(setExhibits, report), []);
  return (
    <>
      <OwnWork />
      {[...new Set(exhibits.map(({ shelf }) => shelf))].map((shelf) => (
        <section key={shelf} aria-label={shelf}>
          <h3>{shelf}</h3>
          <div class="shelf">
            {exhibits
              .filter((exhibit) => exhibit.shelf === shelf)
              .map((exhibit) => (
                <ExhibitCard key={exhibit.title} exhibit={exhibit} />
              ))}
          </div>
        </section>
      ))}
    </>
  );
}
