// Every question of the lab.

import { effect, signal } from "@preact/signals";
import type { Inquiry, Parts } from "#engine";
import { opening, text } from "../../state/document.ts";
import { answers, asking, cancel, put, share } from "../../state/lab.ts";
import { fileName, pin } from "../../state/work.ts";
import { Prose } from "../parts/Prose.tsx";
import { AnswerView } from "./AnswerView.tsx";
import { axisOf, Needs } from "./Needs.tsx";
import { EFFORTS, type Form, TOPICS } from "./questions.ts";

const SMALL_ARMY = 3;
const LARGEST_ARMY = 30;

const chosen = signal("odds");
/** It outlives a visit to another tab, but not the work. */
const filled = signal<Partial<Form>>({});

effect(() => {
  opening.value;
  filled.value = {};
});

/** Against army b, a search may have what that has. The others start from small armies, which are soon judged. */
function usualForm({ knobs, forces: [, { cost, size }] }: Parts, isAgainstB: boolean): Form {
  const units = Math.max(SMALL_ARMY, isAgainstB ? 2 * (size ?? 0) : 0);
  const budget = cost && size && (isAgainstB ? cost : Math.round((cost / size) * SMALL_ARMY));
  return {
    axes: knobs.slice(0, 1).map(axisOf),
    target: "50",
    budget: String(budget || 10 * units),
    maxUnits: String(Math.min(units, LARGEST_ARMY)),
    pool: [],
    weapons: false,
    pin: [],
    against: [],
    timeline: false,
    dice: "2d6; d12",
    measure: "",
    effort: "Good: ±1 point",
  };
}

function Progress() {
  const done = share.value;
  return (
    <>
      {done === undefined ? (
        <progress key="unknown" aria-label="Progress" />
      ) : (
        <progress aria-label="Progress" value={done} />
      )}
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </>
  );
}

export function Lab({ parts }: { parts: Parts }) {
  const topics = TOPICS.filter((topic) => parts.game === "armies" || !topic.isForArmies);
  const topic = topics.find(({ id }) => id === chosen.value) ?? topics[0];
  const form = { ...usualForm(parts, topic.id === "best"), ...filled.value };
  const fill = (more: Partial<Form>) => {
    filled.value = { ...filled.value, ...more };
  };
  const inquiry: Inquiry = {
    text: text.value,
    file: `${fileName.value}.toml`,
    question: topic.question(form, pin.value?.text ?? ""),
    effort: EFFORTS[form.effort],
    measure: (topic.needs.includes("measure") && form.measure.trim()) || null,
  };
  const [answer, isBusy, lacksPin] = [
    answers.value[topic.id],
    asking.value?.id === topic.id,
    topic.id === "diff" && !pin.value,
  ];
  const onSubmit = (event: Event) => {
    event.preventDefault();
    put(topic.id, inquiry);
  };
  return (
    <div class="lab">
      <nav class="topics" aria-label="Questions">
        {topics.map(({ id, title }) => (
          <button
            key={id}
            type="button"
            aria-pressed={id === topic.id}
            aria-busy={asking.value?.id === id}
            onClick={() => (chosen.value = id)}
          >
            {title}
          </button>
        ))}
      </nav>
      <div>
        <form class="card question" onSubmit={onSubmit}>
          <h2>{topic.title}</h2>
          <p class="note">
            <Prose text={topic.about} />
          </p>
          <Needs topic={topic} parts={parts} form={form} fill={fill} />
          <div class="row">
            <button type="submit" class="primary" disabled={lacksPin}>
              Ask
            </button>
            {lacksPin && <span class="note">First pin a version, beside the odds, and then change something.</span>}
            {isBusy && <Progress />}
          </div>
        </form>
        {answer && <AnswerView answer={answer} now={inquiry} isBusy={isBusy} />}
      </div>
    </div>
  );
}
