// Messages that belong to no part of the screen.

import { signal } from "@preact/signals";
import type { Fault } from "#engine";
import { faultsOf } from "../engine/engine.ts";

export interface Notice {
  lines: string[];
  isError: boolean;
}

/** In milliseconds. An error stays until it is dismissed, or another notice comes. */
const SHOWN_FOR = 6000;
const MOST_FAULTS = 3;

export const notice = signal<Notice | undefined>(undefined);

export function inform(...lines: string[]): void {
  const shown = { lines, isError: false };
  notice.value = shown;
  setTimeout(() => {
    if (notice.value === shown) notice.value = undefined;
  }, SHOWN_FOR * lines.length);
}

export function warn(...lines: string[]): void {
  notice.value = { lines, isError: true };
}

const sentence = (words: string) => words.charAt(0).toUpperCase() + words.slice(1) + (/[.?]$/.test(words) ? "" : ".");

export const inWords = ({ message, help, place }: Fault): string =>
  `${place ? `${place}: ${message}.` : sentence(message)} ${sentence(help)}`;

export const errorsOf = (faults: Fault[]): string[] =>
  faults
    .filter((fault) => fault.is_error)
    .slice(0, MOST_FAULTS)
    .map(inWords);

export const report = (error: unknown): void => warn(...errorsOf(faultsOf(error)));
