import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { openFiles } from "../../state/screen.ts";
import { Icon } from "./Icon.tsx";

export function FilePicker(props: { class?: string; children: ComponentChildren }) {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    openFiles([...(currentTarget.files ?? [])]);
    currentTarget.value = "";
  };
  return (
    <>
      <button
        type="button"
        class={props.class}
        title="A scenario, a spreadsheet, an attacker file, a map or a replay"
        onClick={() => input.current?.click()}
      >
        <Icon name="open" />
        {props.children}
      </button>
      <input type="file" multiple hidden ref={input} onChange={take} />
    </>
  );
}
