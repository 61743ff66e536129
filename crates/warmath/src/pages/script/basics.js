// Small helpers for numbers and elements.

/** @type {Side[]} */
export const SIDES = ["a", "b"];

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

/** @param {number} number */
export const written = (number) => NUMBERS.format(number);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @type {(from: number, to: number, share: number) => number} */
export const between = (from, to, share) => from + (to - from) * share;

/** Runs smoothly from 0 to 1 while `progress` runs from `start` to `end`.
 * @type {(progress: number, start: number, end: number) => number} */
export const phase = (progress, start, end) => {
  const share = clamp((progress - start) / (end - start), 0, 1);
  return share * share * (3 - 2 * share);
};

/** @param {Side | null | undefined} side */
export const toneOf = (side) => (side === "a" ? "first" : side === "b" ? "second" : "neutral");

/** Spells out control characters, as the commentary does.
 * @param {string} name */
export const printable = (name) =>
  name.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (letter) => `\\u{${letter.charCodeAt(0).toString(16)}}`);

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** Strings among the children become text, never markup.
 * @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export const element = (tag, className, ...children) => {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
};

/** @param {number} number */
export const signed = (number) => `${number < 0 ? "−" : "+"}${written(Math.abs(number))}`;

/** A name of the rules, as words.
 * @param {string} name */
export const worded = (name) => printable(name.replaceAll("_", " "));
