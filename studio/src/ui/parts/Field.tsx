import type { InputHTMLAttributes } from "preact";
import { useState } from "preact/hooks";

type Props = { text: string; onText: (typed: string) => unknown } & Pick<
  InputHTMLAttributes,
  "class" | "id" | "maxLength" | "inputMode" | "placeholder" | "title" | "aria-label" | "aria-invalid"
>;

/** What is typed counts on Enter, or on leaving. Escape takes it back. */
export function Field({ text, onText, ...rest }: Props) {
  const [draft, setDraft] = useState<string>();
  const settle = async (typed: string) => {
    if (typed !== text) await onText(typed);
    setDraft((now) => (now === typed ? undefined : now));
  };
  return (
    <input
      type="text"
      autocomplete="off"
      spellcheck={false}
      {...rest}
      value={draft ?? text}
      data-is-settled={draft === undefined}
      onFocus={(event) => event.currentTarget.select()}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={(event) => settle(event.currentTarget.value)}
      onKeyDown={(event) => event.key === "Escape" && setDraft(undefined)}
    />
  );
}
