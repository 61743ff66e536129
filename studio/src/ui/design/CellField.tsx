// The cell that is being typed into. Its keys are those of a spreadsheet.

import type { TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const PAGE_ROWS = 15;
const ROW_STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -PAGE_ROWS, PageDown: PAGE_ROWS };

interface Props {
  text: string;
  label: string;
  choices: string[];
  takesFocus: boolean;
  onText: (typed: string) => void;
  /** False if there is no cell that way. */
  onStep: (down: number, right: number) => boolean;
  /** Several cells were pasted. */
  onBlock: (text: string) => void;
}

export function CellField({ text, label, choices, takesFocus, onText, onStep, onBlock }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const [isSettled, setSettled] = useState(true);
  // Leaving by a key is followed by a blur, and only the first of them writes.
  const draft = useRef<string | undefined>(undefined);
  const settle = (isKept: boolean) => {
    if (isKept && draft.current !== undefined && draft.current !== text) onText(draft.current);
    draft.current = undefined;
    setSettled(true);
  };

  useLayoutEffect(() => {
    if (!takesFocus) return;
    input.current?.focus({ preventScroll: true });
    input.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [takesFocus]);
  useLayoutEffect(() => {
    if (isSettled && document.activeElement === input.current) input.current?.select();
  }, [text, isSettled, takesFocus]);

  const onKeyDown = (event: TargetedKeyboardEvent<HTMLInputElement>) => {
    const { key, shiftKey, currentTarget: field } = event;
    const way = shiftKey ? -1 : 1;
    if (event.isComposing) return;
    if (key === "Escape") return settle(false);
    if (key === "F2") return field.setSelectionRange(field.value.length, field.value.length);
    const down = key === "Enter" ? way : (ROW_STEPS[key] ?? 0);
    const isAtEdge = key === "ArrowLeft" ? field.selectionStart === 0 : field.selectionEnd === field.value.length;
    const across = { ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0;
    const right = key === "Tab" ? way : across * Number(isAtEdge && !shiftKey);
    if (down === 0 && right === 0) return;
    settle(true);
    if (onStep(down, right) || key !== "Tab") event.preventDefault();
  };
  const onPaste = (event: ClipboardEvent) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (!/[\t\n]/.test(pasted.trimEnd())) return;
    event.preventDefault();
    settle(false);
    onBlock(pasted);
  };

  return (
    <input
      type="text"
      ref={input}
      aria-label={label}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      placeholder={choices.join(", ")}
      value={draft.current ?? text}
      data-is-settled={isSettled}
      onFocus={(event) => event.currentTarget.select()}
      onInput={(event) => {
        draft.current = event.currentTarget.value;
        setSettled(false);
      }}
      onBlur={() => settle(true)}
      onKeyDown={onKeyDown}
      onPaste={onPaste}
    />
  );
}
