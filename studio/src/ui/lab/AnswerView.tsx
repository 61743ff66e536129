// An answer: its report, and what can be done with it.

import type { Inquiry } from "#engine";
import { replaceText, text } from "../../state/document.ts";
import type { Answer } from "../../state/lab.ts";
import { errorsOf, inform } from "../../state/notices.ts";
import { Copyable } from "../parts/Copyable.tsx";
import { Download } from "../parts/Download.tsx";
import { Page } from "../parts/Page.tsx";
import { Prose } from "../parts/Prose.tsx";

/** What the form calls each flag that an error may name. */
const FIELDS: Record<string, string> = {
  budget: "“Budget”",
  "max-units": "“Most units”",
  pool: "“Among”",
  pin: "“Keep the costs of”",
  against: "“Against”",
  measure: "“Go by”",
  target: "the score wanted",
  exact: "“Exact”",
};

const terms = ({ question, effort, measure }: Inquiry) => JSON.stringify([question, effort, measure]);

/** `now` is what would be asked now. */
export function AnswerView({
  answer: { inquiry, finding, faults },
  now,
  isBusy,
}: {
  answer: Answer;
  now: Inquiry;
  isBusy: boolean;
}) {
  const { question } = inquiry;
  const isOfText = inquiry.text === text.value || question.ask === "dice";
  const isCurrent = isOfText && terms(inquiry) === terms(now);
  if (!finding) {
    return (
      <div role="alert">
        {errorsOf(isCurrent && !isBusy ? (faults ?? []) : []).map((words) => (
          <p key={words} class="banner-line harm">
            <span>
              <Prose text={words.replace(/`?--([a-z-]+)`?/g, (flag, name) => FIELDS[name] ?? flag)} />
            </span>
          </p>
        ))}
      </div>
    );
  }
  const { advice, csv } = finding;
  const isApplied = advice?.text === text.value;
  const apply = (advised: string) => {
    replaceText(advised);
    inform("The scenario is changed. Undo takes it back.");
  };
  return (
    <div class="answer">
      {!isCurrent && (
        <p class="banner-line accent out-of-date" role="status">
          {isApplied
            ? "Applied. This answer is about the version before."
            : `Out of date: the ${isOfText ? "question" : "scenario"} has changed since this answer.`}
        </p>
      )}
      <div class="row">
        {advice && (
          <button type="button" class="primary" disabled={!isOfText} onClick={() => apply(advice.text)}>
            {advice.label}
          </button>
        )}
        <Download ending={`-${question.ask}.html`} content={() => finding.page}>
          Report
        </Download>
        {csv !== null && (
          <Download ending={`-${question.ask}.csv`} content={() => csv}>
            Table
          </Download>
        )}
        <Download ending={`-${question.ask}.json`} content={() => finding.json}>
          JSON
        </Download>
      </div>
      <div data-is-current={isCurrent && !isBusy}>
        <Page html={finding.page} />
      </div>
      <section class="card">
        <h2>The same from the command line</h2>
        <Copyable text={finding.command} label="Command" />
        {question.ask !== "dice" && (
          <div class="row">
            <Download ending={inquiry.file} content={() => inquiry.text}>
              {inquiry.file}
            </Download>
            {question.ask === "diff" && (
              <Download ending="pinned.toml" content={() => question.old}>
                pinned.toml
              </Download>
            )}
          </div>
        )}
      </section>
    </div>
  );
}
