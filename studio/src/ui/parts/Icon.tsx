import type { ButtonHTMLAttributes } from "preact";

/** Strokes in a box of 20 by 20. */
const ICONS = {
  Play: "M4 16L15 5V3h-2L4 12M3 11l6 6M16 16L5 5V3h2l9 9M17 11l-6 6",
  Design: "M3 4h14v12H3zM3 8h14M3 12h14M8 4v12",
  Map: "M3 5l5-2 4 2 5-2v12l-5 2-4-2-5 2zM8 3v12M12 5v12",
  Lab: "M7 3h6M8 3v5l-4 8q0 1 1 1h10q1 0 1-1l-4-8V3M6 12h8",
  games: "M3 3h6v6H3zM11 3h6v6h-6zM3 11h6v6H3zM11 11h6v6h-6z",
  open: "M3 16V4h5l2 2h6v3M3 16l2-7h13l-2 7z",
  share: "M10 13V3M6 7l4-4 4 4M4 11v6h12v-6",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  undo: "M7 4L3 8l4 4M3 8h9a4 4 0 010 8H9",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 000 8h3",
  theme: "M16 12A7 7 0 018 4a7 7 0 108 8z",
  watch: "M6 4l10 6-10 6z",
  pin: "M7 3h6M8 3v5l-3 4h10l-3-4V3M10 12v5",
  swap: "M4 7h12l-3-3M16 13H4l3 3",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  close: "M5 5l10 10M15 5L5 15",
  up: "M10 16V4M5 9l5-5 5 5",
  down: "M10 4v12M5 11l5 5 5-5",
  remove: "M4 6h12M8 6V3h4v3M6 6l1 11h6l1-11",
};

type Name = keyof typeof ICONS;

export const Icon = ({ name }: { name: Name }) => (
  <svg class="glyph" viewBox="0 0 20 20" aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
);

export const IconButton = ({ name, label, ...rest }: { name: Name; label: string } & ButtonHTMLAttributes) => (
  <button type="button" aria-label={label} title={label} {...rest} class={`icon ${rest.class ?? ""}`}>
    <Icon name={name} />
  </button>
);
