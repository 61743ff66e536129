import { useEffect, useState } from "preact/hooks";
import { written } from "#pages/script/basics.js";
import { desk } from "../../engine/desk.ts";
import { parts, text } from "../../state/document.ts";
import { toLink } from "../../state/link.ts";
import { isCurrent, seen } from "../../state/odds.ts";
import { name } from "../../state/work.ts";
import { Copyable } from "../parts/Copyable.tsx";
import { Download } from "../parts/Download.tsx";

/** Some programs cut a longer one. */
const SAFE_LINK = 2000;
/** The sheets that can be read back from CSV. */
const TABLES = ["units", "weapons", "creatures"];

function Link({ name, text }: { name: string; text: string }) {
  const [link, setLink] = useState<string | Error>("");
  useEffect(() => void toLink({ name, text }).then(setLink, setLink), [name, text]);
  if (link instanceof Error) return <p class="note fault">{link.message}</p>;
  return (
    <>
      <Copyable text={link} label="Link" />
      <p class="note">
        The whole scenario is in the link, and nothing is uploaded.
        {location.protocol === "file:" &&
          " This studio is a file on your disk, so others paste the link into their own copy, under Games."}
        {link.length > SAFE_LINK && ` It has ${written(link.length)} letters, which some chat programs cut.`}
      </p>
    </>
  );
}

export function Share() {
  const [version, setVersion] = useState("");
  useEffect(() => void desk("version").then(setVersion), []);
  const sheets = parts.value?.sheets.filter(({ section, rows }) => TABLES.includes(section[0]) && rows.length > 0);
  return (
    <>
      <h3>A link</h3>
      <Link name={name.value} text={text.value} />
      <h3>Files</h3>
      <div class="row">
        <Download ending=".toml" content={() => text.value}>
          Scenario
        </Download>
        {sheets?.map(({ section: [section], title }) => (
          <Download key={section} ending={`-${section}.csv`} content={() => desk("table", text.value, section)}>
            {title} as a table
          </Download>
        ))}
      </div>
      <p class="note">Reports are in the Lab, beside each answer.</p>
      {isCurrent.value && seen.value && (
        <>
          <h3>These odds from the command line</h3>
          <Copyable text={seen.value.glance.command} label="Command" />
        </>
      )}
      <p class="note">Warmath {version}</p>
    </>
  );
}
