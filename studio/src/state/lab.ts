// The lab's answers. Each question keeps its last, along with the text that it was asked of.

import { effect, signal } from "@preact/signals";
import type { Fault, Finding, Inquiry } from "#engine";
import { faultsOf } from "../engine/engine.ts";
import { ask } from "../engine/jobs.ts";
import { opening } from "./document.ts";

export interface Answer {
  inquiry: Inquiry;
  finding?: Finding;
  faults?: Fault[];
}

export const answers = signal<Record<string, Answer>>({});
export const asking = signal<{ id: string; stop: AbortController } | undefined>(undefined);
/** Undefined until the engine can tell. */
export const share = signal<number | undefined>(undefined);

export function cancel(): void {
  asking.peek()?.stop.abort();
  asking.value = undefined;
}

export async function put(id: string, inquiry: Inquiry): Promise<void> {
  cancel();
  const stop = new AbortController();
  [asking.value, share.value] = [{ id, stop }, undefined];
  const onProgress = (done: number) => {
    share.value = done;
  };
  const found = await ask(inquiry, stop.signal, onProgress).then(
    (finding) => ({ finding }),
    (error) => ({ faults: faultsOf(error) }),
  );
  if (stop.signal.aborted) return;
  [answers.value, asking.value] = [{ ...answers.peek(), [id]: { inquiry, ...found } }, undefined];
}

effect(() => {
  opening.value;
  cancel();
  answers.value = {};
});
