// Has one worker lead a question, and a helper on each core play its battles.

import type { Conclusion, Finding, Glance, Inquiry, Job, Look } from "#engine";
import type { Engine } from "./engine.ts";
import { borrow, CORES } from "./pool.ts";

/** A leader can wait for helpers only in a browser that can suspend it. Elsewhere it plays alone. */
const HELPERS = CORES > 1 && WebAssembly.Suspending ? CORES : 0;

type OnProgress = (share: number) => void;

function lead([leader, ...helpers]: Engine[], job: Job, isOver: AbortSignal, onProgress: OnProgress) {
  const [free, tasks] = [[...helpers], [] as string[]];
  return new Promise<Conclusion>((resolve, reject) => {
    const handOut = () => {
      const [helper, task] = [free[0], tasks[0]];
      if (!helper || !task) return;
      free.shift();
      tasks.shift();
      helper.call("play", task).then((reply) => {
        if (isOver.aborted) return;
        leader.post({ reply });
        free.push(helper);
        handOut();
      }, reject);
    };
    leader.onReport = (report) => {
      if ("progress" in report) onProgress(report.progress);
      if ("brief" in report) for (const helper of helpers) helper.call("brief", report.brief).catch(reject);
      if ("task" in report) tasks.push(report.task);
      handOut();
    };
    leader.call("work", job, helpers.length).then(resolve, reject);
  });
}

const work = (job: Job, helpers: number, signal: AbortSignal, onProgress: OnProgress) =>
  borrow(1 + helpers, signal, (crew, isOver) => lead(crew, job, isOver, onProgress));

/** A look with a time limit is too short to be worth sharing. */
export const glance = (look: Look, signal: AbortSignal) =>
  work({ look }, look.seconds === null ? HELPERS : 0, signal, () => {}) as Promise<Glance>;

export const ask = (inquiry: Inquiry, signal: AbortSignal, onProgress: OnProgress) =>
  work({ inquiry }, HELPERS, signal, onProgress) as Promise<Finding>;
