import type { ComponentChildren } from "preact";
import { report } from "../../state/notices.ts";
import { fileName } from "../../state/work.ts";
import { Icon } from "./Icon.tsx";

type Content = string | Uint8Array;
/** In milliseconds. The browser has begun to save by then. */
const ADDRESS_KEPT = 60_000;

function save(name: string, content: Content): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_KEPT);
}

interface Props {
  /** It follows the work's name, unless it is a whole name. */
  ending: string;
  content: () => Content | Promise<Content>;
  children: ComponentChildren;
}

export function Download({ ending, content, children }: Props) {
  const name = /^[.-]/.test(ending) ? fileName.value + ending : ending;
  const download = () => Promise.resolve(content()).then((made) => save(name, made), report);
  return (
    <button type="button" title={`Download ${name}`} onClick={download}>
      <Icon name="download" />
      {children}
    </button>
  );
}
