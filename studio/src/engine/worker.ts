// A worker: one instance of the engine, which answers calls.

import * as engine from "#engine";
import { deliver, forgetReplies, lastPanic } from "#host";
import type { Request, Response } from "./messages.ts";

let instance: engine.InitOutput;
let lastCall = Promise.resolve();

async function work(job: engine.Job, helpers: number): Promise<engine.Conclusion> {
  forgetReplies();
  engine.prepare(job, helpers);
  await (helpers > 0 && WebAssembly.promising ? WebAssembly.promising(instance.run)() : engine.run());
  return engine.conclude();
}

async function open(files: File[], current: string): Promise<engine.Opened> {
  const contents = new Uint8Array(await new Blob(files).arrayBuffer());
  const [names, sizes] = [files.map((file) => file.name), Uint32Array.from(files, (file) => file.size)];
  return engine.open(names, sizes, contents, current);
}

const { version, gallery, outline, edit, complete, help, table, watch, record, brief, play } = engine;
const calls = { version, gallery, outline, edit, complete, help, table, watch, record, brief, play, open, work };
export type Calls = typeof calls;

async function respond(act: () => unknown): Promise<Response> {
  try {
    return { value: await act() };
  } catch (thrown) {
    if (thrown instanceof Object && "faults" in thrown) return thrown as engine.Refusal;
    // A file that has gone since it was chosen.
    if (thrown instanceof DOMException) {
      return { faults: [{ is_error: true, message: thrown.message, help: "try again", span: null, place: null }] };
    }
    return { crash: lastPanic || String(thrown) };
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if ("reply" in data) return deliver(data.reply);
  lastCall = lastCall.then(async () => {
    if ("module" in data) instance = await engine.default({ module_or_path: data.module });
    else postMessage(await respond(() => Reflect.apply(calls[data.call as keyof Calls], undefined, data.args)));
  });
});
addEventListener("unhandledrejection", ({ reason }) => postMessage({ crash: String(reason) }));
