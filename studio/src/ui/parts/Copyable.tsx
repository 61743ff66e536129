import { useRef, useState } from "preact/hooks";

/** A line of text with a button that copies it. Where that is not allowed, the text is left selected. */
export function Copyable({ text, label }: { text: string; label: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = () => {
    input.current?.select();
    navigator.clipboard?.writeText(text).then(
      () => setCopied(text),
      () => {},
    );
  };
  return (
    <div class="copyable">
      <input type="text" readOnly value={text} aria-label={label} ref={input} />
      <button type="button" onClick={copy}>
        {copied === text ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
