import { setDiagnostics } from "@codemirror/lint";
import { useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Fault } from "#engine";
import { checked, editor, text } from "../../state/document.ts";
import { inWords } from "../../state/notices.ts";
import { Prose } from "../parts/Prose.tsx";

function goTo({ span }: Fault): void {
  if (!span || span[1] > editor.state.doc.length) return;
  editor.dispatch({ selection: { anchor: span[0], head: span[1] }, scrollIntoView: true });
  editor.focus();
}

function mark(faults: Fault[]): void {
  const marks = faults.flatMap((fault) => {
    const severity = fault.is_error ? ("error" as const) : ("warning" as const);
    if (!fault.span) return [];
    // A fault at a point would be too small to see.
    const [from, to] = fault.span;
    return { from: Math.max(0, Math.min(from, to - 1)), to, severity, message: inWords(fault) };
  });
  editor.dispatch(setDiagnostics(editor.state, marks));
}

export function TextPane() {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => void holder.current?.append(editor.dom), []);
  useSignalEffect(() => {
    if (checked.value?.text === text.peek()) mark(checked.value.faults);
  });
  const { doc } = editor.state;
  return (
    <section class="card text-pane" aria-label="Text">
      <div class="editor" ref={holder} />
      <ul class="faults" aria-label="Errors and warnings">
        {checked.value?.faults.map((fault, at) => (
          <li key={at}>
            <button type="button" class={fault.is_error ? "harm" : "first"} onClick={() => goTo(fault)}>
              <strong>
                {fault.is_error ? "Error" : "Warning"}
                {fault.span && `, line ${doc.lineAt(Math.min(fault.span[0], doc.length)).number}`}
              </strong>{" "}
              <Prose text={inWords(fault)} />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
