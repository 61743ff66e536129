// What is on the screen.

import { effect, signal } from "@preact/signals";
import type { Offer } from "#engine";
import { borrow, type Use } from "../engine/pool.ts";
import { replaceText, text } from "./document.ts";
import { BadLink, fromLink } from "./link.ts";
import { inform, notice, report, warn } from "./notices.ts";
import { mark, marked } from "./store.ts";
import { fileName, startWork } from "./work.ts";

const TABS = ["Play", "Design", "Map", "Lab"] as const;
export type Tab = (typeof TABS)[number];

export type Overlay =
  | { is: "gallery" }
  | { is: "share" }
  | { is: "waiting"; title: string; stop: AbortController }
  | { is: "offers"; name: string; offers: Offer[] }
  | { is: "battle"; title: string; page: string; offers: Offer[]; played?: { text: string; seed: number } };

/** The engine's own limit for any file. */
const MOST_BYTES = 256 << 20;

export const tab = signal<Tab>(TABS.find((one) => one === marked("tab")) ?? "Play");
export const overlay = signal<Overlay | undefined>(undefined);

effect(() => void mark("tab", tab.value));

/** The text that the last files were worked into. */
let offeredTo = "";

export function closeOverlay(): void {
  if (overlay.value?.is === "waiting") overlay.value.stop.abort();
  overlay.value = undefined;
}

/** Shows that it waits, and lets the user give up. */
async function waitFor<T>(title: string, task: Use<T>): Promise<T | undefined> {
  closeOverlay();
  const stop = new AbortController();
  notice.value = undefined;
  overlay.value = { is: "waiting", title, stop };
  try {
    return await borrow(1, stop.signal, task);
  } catch (error) {
    if (stop.signal.aborted) return;
    closeOverlay();
    report(error);
  }
}

export async function watch(title: string, seed: number): Promise<void> {
  const played = { text: text.peek(), seed };
  const page = await waitFor(title, ([engine]) => engine.call("watch", played.text, `${fileName.peek()}.toml`, seed));
  if (page) overlay.value = { is: "battle", title, page, offers: [], played };
}

export async function openFiles(files: File[]): Promise<void> {
  if (files.length === 0) return;
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    return warn(`${files[0].name} is past the size limit of 256 MiB. Open a smaller file.`);
  }
  offeredTo = text.peek();
  const opened = await waitFor(`Opening ${files[0].name}`, ([engine]) => engine.call("open", files, offeredTo));
  if (!opened) return;
  const { name, offers, page } = opened;
  if (page) overlay.value = { is: "battle", title: name, page, offers };
  else if (offers.length === 1 && offers[0].is_new_work) accept(name, offers[0]);
  else overlay.value = { is: "offers", name, offers };
}

export function accept(name: string, offer: Offer): void {
  closeOverlay();
  if (offer.is_new_work) startWork(name, offer.text);
  else if (text.peek() === offeredTo) replaceText(offer.text);
  else {
    warn(`Another tab has changed this work meanwhile. Open ${name} again.`);
    return;
  }
  inform(
    offer.is_new_work ? `Opened “${name}”. Earlier work is under Games.` : `“${name}” is now part of this work.`,
    ...offer.notes,
  );
}

/** Opens the link in the address, if there is one. It is then taken out, so that a reload keeps later changes. */
export async function openAddress(): Promise<boolean> {
  const { hash } = location;
  if (hash.length < 2) return false;
  history.replaceState(null, "", location.href.split("#")[0]);
  return openLink(hash);
}

export async function openLink(hash: string): Promise<boolean> {
  closeOverlay();
  try {
    const { name, text } = await fromLink(hash);
    startWork(name, text);
    return true;
  } catch (error) {
    if (error instanceof BadLink) warn(error.message);
    else report(error);
    return false;
  }
}
