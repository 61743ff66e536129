// The odds, which stay in view whatever is being done.

import type { Chance } from "#engine";
import { parts, replaceText, text } from "../state/document.ts";
import { errorsOf } from "../state/notices.ts";
import { faults, isCurrent, pinCurrent, progress, resume, seen, stop, unpin } from "../state/odds.ts";
import { tab, watch } from "../state/screen.ts";
import { pin } from "../state/work.ts";
import { Icon } from "./parts/Icon.tsx";
import { Prose } from "./parts/Prose.tsx";

const TONES = ["first", "neutral", "second"];

function Outcome({ chance, tone }: { chance: Chance; tone: string }) {
  const { title, shift, example_seed: seed } = chance;
  const isCompared = pin.value && pin.value.text !== seen.value?.text;
  return (
    <div class={`outcome-odds ${tone}`}>
      <span class="who">{title}</span>
      <strong class="chance">{chance.text}</strong>
      {shift && isCompared && (
        <span
          class={shift.is_clear ? "shift clear" : "shift"}
          title={`Points from the pinned version${shift.is_clear ? "" : ", which is within the margin of error"}`}
        >
          {shift.text}
        </span>
      )}
      <button
        type="button"
        class="watch"
        aria-label={`Watch: ${title}`}
        disabled={seed === null || !isCurrent.value}
        onClick={() => seed !== null && watch(title, seed)}
      >
        <Icon name="watch" />
        <span>Watch</span>
      </button>
    </div>
  );
}

function Status() {
  const [fault] = errorsOf(faults.value);
  const glance = isCurrent.value ? seen.value?.glance : undefined;
  const empty = parts.value?.forces.find(({ is_line, squads }) => is_line && squads.length === 0);
  if (fault && empty && tab.value === "Play") return <p class="status">{empty.title}: nobody yet. Tap to add.</p>;
  if (fault) {
    return (
      <p class="status fault" role="alert">
        <span>
          <Prose text={fault} />
        </span>
        {tab.value !== "Design" && (
          <button type="button" class="quiet" onClick={() => (tab.value = "Design")}>
            Show me
          </button>
        )}
      </p>
    );
  }
  return (
    <p class="status">
      <span>
        {glance?.basis ?? (progress.value === "stopped" ? "Stopped before a battle ended." : "Playing battles…")}
      </span>
      {progress.value === "working" && (
        <button type="button" class="quiet late" onClick={stop}>
          Stop
        </button>
      )}
      {progress.value === "stopped" && (
        <button type="button" class="quiet" onClick={resume}>
          Go on
        </button>
      )}
    </p>
  );
}

function Pinning() {
  const pinned = pin.value;
  const isPinned = pinned?.text === text.value;
  return (
    <span class="pinning">
      {pinned && !isPinned && (
        <button type="button" class="quiet" onClick={() => replaceText(pinned.text)}>
          Back to pinned
        </button>
      )}
      <button
        type="button"
        class="quiet"
        aria-pressed={isPinned}
        disabled={!isCurrent.value && !isPinned}
        title="Pin this version, to see how far each later change moves the odds"
        onClick={isPinned ? unpin : pinCurrent}
      >
        <Icon name="pin" />
        {isPinned ? "Pinned" : "Pin"}
      </button>
    </span>
  );
}

export function Scoreboard() {
  const glance = seen.value?.glance;
  const pinned = pin.value?.text === seen.value?.text ? undefined : pin.value?.chances[0];
  return (
    <section class="scoreboard" aria-label="Odds" data-is-current={isCurrent.value} data-progress={progress.value}>
      <div class="outcomes" aria-busy={!isCurrent.value}>
        {glance?.chances.map((chance, at) => (
          <Outcome key={TONES[at]} chance={chance} tone={TONES[at]} />
        ))}
      </div>
      <div class="split">
        {glance?.chances.map(({ figure }, at) => (
          <div key={TONES[at]} class={TONES[at]} style={{ width: `${figure.share * 100}%` }} />
        ))}
        {glance && pinned && (
          <span class="pin-mark" title="The pinned version" style={{ left: `${pinned.share * 100}%` }} />
        )}
      </div>
      <div class="under">
        <Status />
        <Pinning />
      </div>
      <p class="unseen" role="status">
        {isCurrent.value && progress.value === "done" && glance?.sentence}
      </p>
    </section>
  );
}
