import { notice } from "../state/notices.ts";
import { overlay } from "../state/screen.ts";
import { trouble } from "../state/store.ts";
import { IconButton } from "./parts/Icon.tsx";
import { Prose } from "./parts/Prose.tsx";

export function Notices() {
  const shown = notice.value;
  return (
    <div class="notices" role="status">
      {shown && (
        <div class={`toast ${shown.isError ? "harm" : "good"}`}>
          <div>
            {shown.lines.map((line) => (
              <p key={line}>
                <Prose text={line} />
              </p>
            ))}
          </div>
          <IconButton name="close" label="Dismiss" onClick={() => (notice.value = undefined)} />
        </div>
      )}
    </div>
  );
}

export function StorageWarning() {
  if (!trouble.value) return null;
  const cause =
    trouble.value === "full" ? "storage is full. Delete old work under Games, or" : "storage is off. To keep it,";
  return (
    <p class="banner-line harm" role="alert">
      <span>
        <strong>Your work is not being saved:</strong> this browser's {cause} download it.
      </span>
      <button type="button" onClick={() => (overlay.value = { is: "share" })}>
        Download
      </button>
    </p>
  );
}
