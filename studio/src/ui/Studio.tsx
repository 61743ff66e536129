// The whole screen.

import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { isUnreadable, opening, parts, stepBack, stepForward } from "../state/document.ts";
import { openFiles, overlay, type Tab, tab } from "../state/screen.ts";
import { name } from "../state/work.ts";
import { Design } from "./design/Design.tsx";
import { Lab } from "./lab/Lab.tsx";
import { MapTab } from "./map/MapTab.tsx";
import { Notices, StorageWarning } from "./Notices.tsx";
import { Overlays } from "./overlays/Overlays.tsx";
import { Icon } from "./parts/Icon.tsx";
import { Play } from "./play/Play.tsx";
import { Scoreboard } from "./Scoreboard.tsx";
import { TopBar } from "./TopBar.tsx";

/** A field that is being typed in has an undo of its own. */
function undoByKeys(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.defaultPrevented || overlay.value) return;
  if (event.target instanceof Element && event.target.matches("input:not([data-is-settled=true])")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? stepForward : stepBack)();
}

/** Whether files are being held over the page. */
function useDrop(): boolean {
  const isOver = useSignal(false);
  useEffect(() => {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // The editor would otherwise take the file's text in.
      event.preventDefault();
      event.stopPropagation();
      isOver.value = event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null);
      if (event.type === "drop") openFiles([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, { capture: true });
    addEventListener("keydown", undoByKeys);
  }, []);
  return isOver.value;
}

function Tabs() {
  const hasMap = parts.value ? parts.value.board !== null || parts.value.takes_map : tab.value === "Map";
  const tabs: Tab[] = hasMap ? ["Play", "Design", "Map", "Lab"] : ["Play", "Design", "Lab"];
  if (!tabs.includes(tab.value)) tab.value = "Play";
  return (
    <nav class="tabs" aria-label="Views">
      {tabs.map((one) => (
        <button
          key={one}
          type="button"
          aria-current={tab.value === one ? "page" : undefined}
          onClick={() => (tab.value = one)}
        >
          <Icon name={one} />
          {one}
        </button>
      ))}
    </nav>
  );
}

function View() {
  if (tab.value === "Design") return <Design />;
  const known = parts.value;
  if (!known) return null;
  return (
    <div class="view" inert={isUnreadable.value}>
      {tab.value === "Play" && <Play parts={known} />}
      {tab.value === "Map" && <MapTab parts={known} />}
      {tab.value === "Lab" && <Lab parts={known} />}
    </div>
  );
}

export function Studio() {
  const isDropping = useDrop();
  useSignalEffect(() => {
    document.title = `${name.value} · Warmath Studio`;
  });
  return (
    <>
      <TopBar>
        <Tabs />
      </TopBar>
      <StorageWarning />
      <Scoreboard />
      <main data-tab={tab.value}>
        <View key={opening.value} />
      </main>
      <Overlays />
      <Notices />
      {isDropping && <div class="dropping">Drop a scenario, a spreadsheet, an attacker file, a map or a replay</div>}
    </>
  );
}
