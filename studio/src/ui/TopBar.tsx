import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { connectTheme } from "#pages/script/theme.js";
import { stepBack, stepForward, steps } from "../state/document.ts";
import { overlay } from "../state/screen.ts";
import { name } from "../state/work.ts";
import { Field } from "./parts/Field.tsx";
import { FilePicker } from "./parts/FilePicker.tsx";
import { Icon, IconButton } from "./parts/Icon.tsx";

export function TopBar({ children }: { children: ComponentChildren }) {
  const theme = useRef<HTMLButtonElement>(null);
  useEffect(() => void (theme.current && connectTheme(theme.current)), []);
  return (
    <header class="top-bar">
      <h1>
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d="M1 2h9L6 14H1z" fill="var(--first)" />
          <path d="M11.5 2H15v12H7.5z" fill="var(--second)" />
        </svg>
        <span class="when-wide">Warmath Studio</span>
      </h1>
      <button type="button" onClick={() => (overlay.value = { is: "gallery" })}>
        <Icon name="games" />
        Games
      </button>
      <Field
        class="work-name"
        aria-label="Name of this work"
        maxLength={80}
        text={name.value}
        onText={(typed) => (name.value = typed.trim() || name.value)}
      />
      {children}
      <IconButton name="undo" label="Undo" disabled={steps.value.back === 0} onClick={stepBack} />
      <IconButton name="redo" label="Redo" class="roomy" disabled={steps.value.forward === 0} onClick={stepForward} />
      <FilePicker class="roomy">Open</FilePicker>
      <button type="button" onClick={() => (overlay.value = { is: "share" })}>
        <Icon name="share" />
        <span class="when-wide">Share</span>
      </button>
      <button type="button" class="icon" ref={theme} aria-label="Light or dark" title="Light or dark">
        <Icon name="theme" />
      </button>
    </header>
  );
}
