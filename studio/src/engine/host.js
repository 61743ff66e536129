// What the engine imports. It runs in a worker, and the page passes its tasks on to the helpers.

/** In milliseconds. */
const PROGRESS_PAUSE = 100;

/** Null means that the question is called off. @type {(string | null)[]} */
let replies = [];
let wake = () => {};
let toldAt = 0;
export let lastPanic = "";

/** @param {import("./messages.ts").Report} report */
const tell = (report) => postMessage(report);

/** @param {string} message */
export function panicked(message) {
  lastPanic = message;
}

/** @type {(done: number, total: number) => void} */
export const progressed = (done, total) => {
  if (performance.now() - toldAt < PROGRESS_PAUSE) return;
  toldAt = performance.now();
  tell({ progress: done / total });
};

/** @param {string} brief */
export const briefHelpers = (brief) => tell({ brief });

/** @param {string} task */
export const sendTask = (task) => tell({ task });

/** @param {string | null} reply */
export function deliver(reply) {
  replies.push(reply);
  wake();
}

export function forgetReplies() {
  replies = [];
}

export const takeReply = () => replies.shift() ?? undefined;

const untilReply = () =>
  new Promise((resolve) => {
    wake = () => resolve(undefined);
    if (replies.length > 0) wake();
  });

/** Without suspension the engine is given no helpers, and never calls it. */
export const awaitReply = WebAssembly.Suspending ? new WebAssembly.Suspending(untilReply) : untilReply;
