// The odds of the text: a rough estimate at once, and then finer ones for as long as they come quickly.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Effort, Fault, Glance } from "#engine";
import { faultsOf } from "../engine/engine.ts";
import { glance } from "../engine/jobs.ts";
import { opening, text } from "./document.ts";
import { fileName, pin } from "./work.ts";

const FIRST_SECONDS = 0.015;
/** Finer estimates wait this many milliseconds for the next keystroke. */
const PAUSE = 150;
const WIDTHS = [0.1, 0.04, 0.015, 0.005];
/** A finer estimate that would take longer is left to the lab. */
const MOST_SECONDS = 8;

/** The latest, and the text that it is of. */
export const seen = signal<{ text: string; glance: Glance } | undefined>(undefined);
export const faults = signal<Fault[]>([]);
export const progress = signal<"working" | "done" | "stopped">("working");
export const isCurrent = computed(() => seen.value?.text === text.value);

let running = new AbortController();

async function refine(asked: string, signal: AbortSignal): Promise<void> {
  let last: Glance | undefined;
  const look = async (effort: Effort, seconds: number | null) => {
    const [file, pinned, began] = [`${fileName.peek()}.toml`, pin.peek(), performance.now()];
    const isPinned = pinned?.text === asked;
    const found = await glance(
      { text: asked, file, effort, seconds, pinned: isPinned ? null : (pinned?.chances ?? null) },
      signal,
    );
    // Exact odds play no battle, so the examples are those that were met on the way.
    for (const [at, chance] of found.chances.entries()) chance.example_seed ??= last?.chances[at].example_seed ?? null;
    seen.value = { text: asked, glance: found };
    if (isPinned && isFiner(found, pinned.chances)) pinCurrent();
    last = found;
    return { found, seconds: (performance.now() - began) / 1000 };
  };
  let step = await look({ by: "precision", width: Math.min(...WIDTHS), is_best_effort: false }, FIRST_SECONDS);
  if (step.found.is_exact) return;
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  for (const width of WIDTHS) {
    const [isFirst, isLast] = [width === WIDTHS[0], width === WIDTHS.at(-1)];
    if (step.found.margin <= width && !isLast) continue;
    if (!isFirst && step.seconds * (step.found.margin / width) ** 2 > MOST_SECONDS) return;
    step = await look({ by: "precision", width, is_best_effort: isLast }, null);
  }
}

const isFiner = ({ chances: [first] }: Glance, [pinned]: Glance["chances"][number]["figure"][]) =>
  first.figure.high - first.figure.low < pinned.high - pinned.low;

export function resume(): void {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  [faults.value, progress.value] = [[], "working"];
  refine(text.peek(), signal)
    .catch((error) => {
      if (!signal.aborted) faults.value = faultsOf(error);
    })
    .then(() => {
      if (!signal.aborted) progress.value = "done";
    });
}

export function stop(): void {
  running.abort();
  progress.value = "stopped";
}

export function pinCurrent(): void {
  const { text, glance } = seen.peek() ?? {};
  if (text !== undefined && glance) pin.value = { text, chances: glance.chances.map((chance) => chance.figure) };
}

export function unpin(): void {
  pin.value = undefined;
}

export function followOdds(): void {
  effect(() => {
    opening.value;
    seen.value = undefined;
  });
  // Pinning the text that is open changes no figure.
  const compared = computed(() => (pin.value?.text === text.value ? undefined : pin.value?.text));
  effect(() => {
    [text.value, opening.value, compared.value, fileName.value];
    untracked(resume);
  });
}
