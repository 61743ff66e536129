// The one document. Its text and its undo are the editor's, and every other view changes it from there.

import { history, isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, computed, signal } from "@preact/signals";
import type { Edit, Fault, Parts } from "#engine";
import { desk } from "../engine/desk.ts";
import { faultsOf } from "../engine/engine.ts";
import { inform, notice, report } from "./notices.ts";

export const text = signal("");
/** Rises whenever another work takes the document's place. */
export const opening = signal(0);
export const steps = signal({ back: 0, forward: 0 });
/** What the engine last found, and in which text. */
export const checked = signal<{ text: string; faults: Fault[]; isReadable: boolean } | undefined>(undefined);
/** Those of the last text that could be read. */
export const parts = signal<Parts | undefined>(undefined);
export const isUnreadable = computed(() => checked.value?.isReadable === false);

export const editor = new EditorView();

let isChecking = false;
let lastChange = Promise.resolve(true);

/** Texts that come and go while the engine is busy are passed over. */
async function check(): Promise<void> {
  if (isChecking) return;
  isChecking = true;
  while (checked.peek()?.text !== text.peek()) {
    const [asked, openingAsked] = [text.peek(), opening.peek()];
    const outline = await desk("outline", asked).catch((error) => ({ faults: faultsOf(error), parts: null }));
    if (opening.peek() !== openingAsked) continue;
    batch(() => {
      checked.value = { text: asked, faults: outline.faults, isReadable: outline.parts !== null };
      if (outline.parts) parts.value = outline.parts;
    });
  }
  isChecking = false;
}

function follow(state: EditorState): void {
  batch(() => {
    text.value = state.doc.toString();
    steps.value = { back: undoDepth(state), forward: redoDepth(state) };
  });
  check();
}

/** Begins another document, with nothing to undo. */
export function load(doc: string, editing: Extension): void {
  const listener = EditorView.updateListener.of((update) => update.docChanged && follow(update.state));
  editor.setState(EditorState.create({ doc, extensions: [history(), listener, editing] }));
  batch(() => {
    opening.value++;
    checked.value = parts.value = undefined;
    follow(editor.state);
  });
}

/** As one step of the undo. Only the part that differs is touched, so that the editor keeps its place. */
export function replaceText(wanted: string): void {
  const old = text.peek();
  if (old === wanted) return;
  let [from, tail] = [0, 0];
  const most = Math.min(old.length, wanted.length);
  while (from < most && old[from] === wanted[from]) from++;
  while (tail < most - from && old[old.length - 1 - tail] === wanted[wanted.length - 1 - tail]) tail++;
  editor.dispatch({
    changes: { from, to: old.length - tail, insert: wanted.slice(from, wanted.length - tail) },
    annotations: isolateHistory.of("full"),
    effects: EditorView.scrollIntoView(from),
  });
}

/** False if it was not done. */
function inTurn(step: () => boolean | Promise<boolean>): Promise<boolean> {
  const openingAsked = opening.peek();
  const refused = (error: unknown) => {
    report(error);
    return false;
  };
  lastChange = lastChange.then(() => opening.peek() === openingAsked && step()).catch(refused);
  return lastChange;
}

/** Each is made to the text as it is when its turn comes, and may wait until then to say what it is. */
export const change = (edit: Edit | (() => Edit)): Promise<boolean> =>
  inTurn(async () => {
    const openingAsked = opening.peek();
    while (true) {
      const before = text.peek();
      const after = await desk("edit", before, edit instanceof Function ? edit() : edit);
      if (opening.peek() !== openingAsked) return false;
      if (text.peek() !== before) continue;
      if (notice.peek()?.isError) notice.value = undefined;
      if (after.notes.length > 0) inform(...after.notes);
      replaceText(after.text);
      return true;
    }
  });

export const stepBack = () => inTurn(() => undo(editor));
export const stepForward = () => inTurn(() => redo(editor));
