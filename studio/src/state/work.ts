// The work that is open. It is saved at every change, and follows what other tabs do to it.

import { batch, computed, effect, signal } from "@preact/signals";
import { editing } from "../ui/design/editing.ts";
import { load, replaceText, text } from "./document.ts";
import { inform, notice } from "./notices.ts";
import {
  allWorks,
  discard,
  FORMAT,
  freshId,
  hasUnsaved,
  idOfKey,
  mark,
  marked,
  type Pin,
  save,
  saveApart,
  stored,
  unsavedWork,
  type Work,
} from "./store.ts";

export const name = signal("");
export const pin = signal<Pin | undefined>(undefined);
/** Without an extension. */
export const fileName = computed(
  () =>
    name.value
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "scenario",
);

/** As this tab last saved or saw it. */
let current: Work | undefined;

export const currentId = () => current?.id;

function keep(work: Work): void {
  current = work;
  mark("current", work.id);
  save(work);
}

export function openWork(work: Work): void {
  const left = current;
  if (left) notice.value = undefined;
  batch(() => {
    load(work.text, editing);
    [name.value, pin.value] = [work.name, work.pin];
    keep({ ...work, text: text.peek() });
  });
  if (left?.isUntouched && left.id !== work.id && stored(left.id)?.isUntouched !== false) discard(left.id);
}

/** It never takes the place of another. */
export function startWork(title: string, toml: string, isUntouched = false): void {
  const others = allWorks().filter((work) => !work.isUntouched && work.format === FORMAT);
  const same = others.find((work) => work.text === toml && work.name.startsWith(title));
  let free = title;
  for (let number = 2; others.some((work) => work.name === free); number++) free = `${title} ${number}`;
  openWork(same ?? { format: FORMAT, id: freshId(), name: free, text: toml, savedAt: Date.now(), isUntouched });
}

/** False if there is none to go back to. */
export function resumeWork(): boolean {
  const works = allWorks().filter((work) => work.format === FORMAT);
  const work = works.find(({ id }) => id === marked("current")) ?? works[0];
  if (work) openWork(work);
  return work !== undefined;
}

function keepApart(work: Work): void {
  const apart = saveApart(work);
  if (work.id !== current?.id) return;
  current = apart;
  mark("current", apart.id);
  name.value = apart.name;
  inform("Another tab has changed this work too. Both versions are kept, under Games.");
}

effect(() => {
  const now = { name: name.value, text: text.value, pin: pin.value };
  if (!current || (now.name === current.name && now.text === current.text && now.pin === current.pin)) return;
  const work = { ...current, ...now, savedAt: Date.now(), isUntouched: false };
  const theirs = stored(work.id);
  const hasChangedThere = theirs && theirs.savedAt > current.savedAt && theirs.text !== current.text;
  if (hasChangedThere && theirs.text !== work.text) keepApart(work);
  else keep(work);
});

addEventListener("storage", ({ key }) => {
  const id = key === null ? current?.id : idOfKey(key);
  const unsaved = unsavedWork(id ?? "");
  if (unsaved) return stored(unsaved.id) ? keepApart(unsaved) : save(unsaved);
  if (!current || id !== current.id) return;
  const theirs = stored(current.id);
  // What is open here outlives its removal elsewhere.
  if (!theirs) return save(current);
  if (theirs.format !== FORMAT) return keep({ ...current, id: freshId() });
  current = theirs;
  batch(() => {
    [name.value, pin.value] = [theirs.name, theirs.pin];
    replaceText(theirs.text);
  });
});

addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
