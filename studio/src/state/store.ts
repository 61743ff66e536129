// Works in the browser's storage. Each has a key of its own, so that tabs do not write over each other's.

import { signal } from "@preact/signals";
import type { Figure } from "#engine";

/** That of saved work and of links. Every later release reads this one. */
export const FORMAT = 1;
const PREFIX = "warmath.work.";

export interface Pin {
  text: string;
  chances: Figure[];
}

export interface Work {
  format: number;
  id: string;
  name: string;
  text: string;
  /** In milliseconds since 1970. */
  savedAt: number;
  /** Just as the gallery has it. Such a work is kept only while it is open. */
  isUntouched: boolean;
  pin?: Pin;
}

export const trouble = signal<"full" | "off" | undefined>(undefined);
/** Those that the storage would not take. They last as long as the page. */
const unsaved = new Map<string, Work>();

export const hasUnsaved = () => [...unsaved.values()].some((work) => !work.isUntouched);
export const freshId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
export const idOfKey = (key: string) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : undefined);

/** Reading fails if storage is off, which the first save then says. */
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function stored(id: string): Work | undefined {
  const work = orNothing(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? ""));
  const isWhole = [work?.name, work?.text].every((part) => typeof part === "string");
  return isWhole || work?.format > FORMAT ? { name: "", text: "", ...work, id } : undefined;
}

/** The latest first. */
export function allWorks(): Work[] {
  const ids = (orNothing(() => Object.keys(localStorage)) ?? []).flatMap((key) => idOfKey(key) ?? []);
  const works = [...new Set([...ids, ...unsaved.keys()])].flatMap((id) => unsaved.get(id) ?? stored(id) ?? []);
  return works.sort((one, other) => other.savedAt - one.savedAt);
}

export function save(work: Work): void {
  try {
    localStorage.setItem(PREFIX + work.id, JSON.stringify(work));
    unsaved.delete(work.id);
    if (unsaved.size === 0) trouble.value = undefined;
  } catch (error) {
    unsaved.set(work.id, work);
    trouble.value = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "off";
  }
}

export const unsavedWork = (id: string) => unsaved.get(id);

/** Saves it beside the version that another tab has stored, which keeps the id. */
export function saveApart(work: Work): Work {
  const apart = { ...work, id: freshId(), name: `${work.name} (this tab)` };
  unsaved.delete(work.id);
  save(apart);
  return apart;
}

/** The room that it leaves may be enough for those that wait. */
export function discard(id: string): void {
  unsaved.delete(id);
  orNothing(() => localStorage.removeItem(PREFIX + id));
  [...unsaved.values()].forEach(save);
}

/** A browser's tab goes back to its own work and view when it is reloaded. */
export const mark = (what: "current" | "tab", value: string) =>
  orNothing(() => sessionStorage.setItem(`warmath.${what}`, value));
export const marked = (what: "current" | "tab") => orNothing(() => sessionStorage.getItem(`warmath.${what}`));
