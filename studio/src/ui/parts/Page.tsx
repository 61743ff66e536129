// Shows one of the library's own pages, and starts its players, heat maps and tables.

import { useEffect, useRef } from "preact/hooks";
import { element } from "#pages/script/basics.js";
import { mountHeatMap } from "#pages/script/heat.js";
import { mountPlayer } from "#pages/script/mount.js";
import { makeSortable } from "#pages/script/tables.js";
import { report } from "../../state/notices.ts";

function contentOf(html: string): Element[] {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const unwanted of page.querySelectorAll(".masthead, noscript")) unwanted.remove();
  const headline = page.querySelector("h1");
  headline?.replaceWith(element("h2", `headline ${headline.className}`, ...headline.childNodes));
  return [...page.querySelectorAll("body > :is(header, main) > *")];
}

function mountWhenShown(root: HTMLElement, signal: AbortSignal, playsAtOnce: boolean): void {
  const mount = async () => {
    const player = await mountPlayer(root, signal);
    if (!playsAtOnce) return;
    root.focus({ preventScroll: true });
    player.setPlaying(!player.calm.matches);
  };
  const folded = root.closest("details:not([open])");
  if (folded) folded.addEventListener("toggle", () => mount().catch(report), { once: true, signal });
  else mount().catch(report);
}

/** `html` is made by the engine, which has escaped all of the user's text. */
export function Page({ html, playsAtOnce = false }: { html: string; playsAtOnce?: boolean }) {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const [root, gone] = [holder.current, new AbortController()];
    if (!root) return;
    root.replaceChildren(...contentOf(html));
    for (const table of root.querySelectorAll<HTMLTableElement>("table.figures")) makeSortable(table);
    for (const map of root.querySelectorAll<HTMLElement>(".heat-map")) mountHeatMap(map, gone.signal).catch(report);
    for (const player of root.querySelectorAll<HTMLElement>(".player"))
      mountWhenShown(player, gone.signal, playsAtOnce);
    return () => gone.abort();
  }, [html, playsAtOnce]);
  return <div class="page" ref={holder} />;
}
