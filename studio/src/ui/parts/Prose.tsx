import { printable } from "#pages/script/basics.js";

/** Text in which `backticks` mark code. */
export function Prose({ text }: { text: string }) {
  const parts = printable(text).split("`");
  if (parts.length % 2 === 0) return <>{parts.join("`")}</>;
  return <>{parts.map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part))}</>;
}
