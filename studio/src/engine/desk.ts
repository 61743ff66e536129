// The worker that reads and changes the text. It plays no battle, so it is always quick to answer.

import { Crash, Engine } from "./engine.ts";

let engine: Engine | undefined;

const once: Engine["call"] = (call, ...args) => {
  if (!engine?.isAlive) engine = new Engine();
  return engine.call(call, ...args);
};

/** After a crash it tries once more. */
export const desk: Engine["call"] = (call, ...args) =>
  once(call, ...args).catch((error) => (error instanceof Crash ? once(call, ...args) : Promise.reject(error)));
