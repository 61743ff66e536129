// What the editor does: colours, completion and help. The engine answers, and it shows.

import { autocompletion, type CompletionSource, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { element } from "#pages/script/basics.js";
import { desk } from "../../engine/desk.ts";

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "var(--first)" },
  { tag: tags.atom, color: "var(--accent)", fontWeight: "600" },
]);

const complete: CompletionSource = async (context) => {
  if (!context.explicit && !context.matchBefore(/[\p{L}_]/u)) return null;
  const found = await desk("complete", context.state.doc.toString(), context.pos);
  if (!found) return null;
  const options = found.options.map(({ label, about, text }) => ({ label, info: about || undefined, apply: text }));
  return { from: found.from, options, validFor: /^[\p{L}\p{N}_]*$/u };
};

const help = hoverTooltip(async (view, at) => {
  const found = await desk("help", view.state.doc.toString(), at);
  if (!found) return null;
  const dom = element(
    "div",
    "help",
    element("strong", "", found.title),
    ...found.lines.map((line) => element("p", "", line)),
  );
  return { pos: found.span[0], end: found.span[1], above: true, create: () => ({ dom }) };
});

export const editing: Extension = [
  lineNumbers(),
  lintGutter(),
  highlightActiveLine(),
  highlightSpecialChars(),
  bracketMatching(),
  closeBrackets(),
  StreamLanguage.define(toml),
  syntaxHighlighting(colours),
  autocompletion({ override: [complete], icons: false }),
  help,
  EditorView.lineWrapping,
  // Room for an error below, so that it does not hide the line that is being typed.
  EditorView.scrollMargins.of(() => ({ bottom: 90 })),
  EditorView.contentAttributes.of({ "aria-label": "The scenario's text", tabindex: "0" }),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
];
