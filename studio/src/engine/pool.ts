// Workers for whatever may take long. One that is called off and does not soon come back is ended.

import { Crash, Engine } from "./engine.ts";

export const CORES = navigator.hardwareConcurrency || 1;
/** In milliseconds. */
const GRACE = 400;

let idle: Engine[] = [];

/** So that the next edit need not wait for a worker to start. */
export function keepOneReady(): void {
  idle = idle.filter((engine) => engine.isAlive);
  if (idle.length === 0) idle.push(new Engine());
}

function take(): Engine {
  keepOneReady();
  return idle.pop() ?? new Engine();
}

function giveBack(engine: Engine): void {
  const timer = setTimeout(() => engine.end("it was called off"), GRACE);
  engine.onReport = () => {};
  engine.onIdle = () => {
    engine.onIdle = () => {};
    clearTimeout(timer);
    if (idle.length > CORES + 1) engine.end("it is not needed");
    else idle.push(engine);
  };
  if (engine.isIdle) engine.onIdle();
}

/** `isOver` aborts when the workers are no longer the user's. */
export type Use<T> = (crew: Engine[], isOver: AbortSignal) => Promise<T>;

async function lend<T>(count: number, signal: AbortSignal, use: Use<T>): Promise<T> {
  signal.throwIfAborted();
  const [crew, over] = [Array.from({ length: count }, take), new AbortController()];
  const aborted = new Promise<never>((_, reject) =>
    signal.addEventListener("abort", () => reject(signal.reason), { signal: over.signal }),
  );
  try {
    const used = use(crew, over.signal);
    keepOneReady();
    return await Promise.race([used, aborted]);
  } finally {
    over.abort();
    crew[0].post({ reply: null });
    crew.forEach(giveBack);
  }
}

/** Lends workers until `use` is done, or `signal` aborts. After a crash it tries once more, with new ones. */
export const borrow = <T>(count: number, signal: AbortSignal, use: Use<T>): Promise<T> =>
  lend(count, signal, use).catch((error) => {
    if (!(error instanceof Crash)) throw error;
    for (const engine of idle.splice(0)) engine.end("it may be as short of memory");
    return lend(count, signal, use);
  });
