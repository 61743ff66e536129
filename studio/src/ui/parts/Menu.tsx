import type { TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "./Icon.tsx";
import { Prose } from "./Prose.tsx";

interface Props {
  title: string;
  items: { name: string; about: string }[];
  onChoose: (name: string) => void;
}

/** Unlike a select, it does nothing while the arrows pass over its items. */
export function Menu({ title, items, onChoose }: Props) {
  const [isOpen, setOpen] = useState(false);
  const close = (menu: Element | null) => {
    menu?.querySelector("button")?.focus();
    setOpen(false);
  };
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>) => {
    const buttons: Element[] = [...event.currentTarget.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") close(event.currentTarget);
    if (!step || !isOpen) return;
    event.preventDefault();
    (buttons[buttons.indexOf(event.target as Element) + step] as HTMLElement | undefined)?.focus();
  };
  return (
    <fieldset
      class="menu"
      onKeyDown={onKeyDown}
      // Some browsers give a pressed button no focus, and would take that for leaving.
      onMouseDown={(event) => isOpen && event.preventDefault()}
      onFocusOut={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget as Node) || setOpen(false)}
    >
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon name="plus" />
        {title}
      </button>
      {isOpen && (
        <div class="menu-items">
          {items.map(({ name, about }) => (
            <button
              key={name}
              type="button"
              onClick={({ currentTarget }) => {
                close(currentTarget.closest(".menu"));
                onChoose(name);
              }}
            >
              <strong>{name}</strong>
              <span class="note">
                <Prose text={about} />
              </span>
            </button>
          ))}
        </div>
      )}
    </fieldset>
  );
}
