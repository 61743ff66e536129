// The page's end of one worker.

import type { Fault } from "#engine";
import { find } from "#pages/script/basics.js";
import { unpack } from "#pages/script/packing.js";
import type { Report, Request, Response } from "./messages.ts";
import type { Calls } from "./worker.ts";
import EngineWorker from "./worker.ts?worker&inline";

/** The engine's own word on what it was given. */
export class Refusal extends Error {
  constructor(readonly faults: Fault[]) {
    super(faults.find((fault) => fault.is_error)?.message);
  }
}

/** The worker is gone. Nothing of the work was in it. */
export class Crash extends Error {}

let compiled: WebAssembly.Module;

/** It is compiled once, and all workers share the code. */
export async function compileEngine(): Promise<void> {
  compiled = await WebAssembly.compile(await unpack(find(document, "#engine", HTMLScriptElement)).arrayBuffer());
}

export class Engine {
  isAlive = true;
  onReport: (report: Report) => void = () => {};
  onIdle: () => void = () => {};
  private readonly worker = new EngineWorker();
  private readonly waiting: { resolve: (value: never) => void; reject: (error: Error) => void }[] = [];

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<Response | Report>) => this.hear(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.end(event.message);
    };
    this.post({ module: compiled });
  }

  get isIdle(): boolean {
    return this.waiting.length === 0;
  }

  call<Name extends keyof Calls>(
    call: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    return new Promise((resolve, reject) => {
      if (!this.isAlive) return reject(new Crash("its worker has ended"));
      this.waiting.push({ resolve, reject });
      this.post({ call, args });
    });
  }

  post(request: Request): void {
    this.worker.postMessage(request);
  }

  end(why: string): void {
    this.isAlive = false;
    this.worker.terminate();
    for (const { reject } of this.waiting.splice(0)) reject(new Crash(why));
  }

  private hear(message: Response | Report): void {
    if ("crash" in message) this.end(message.crash);
    else if ("value" in message) this.waiting.shift()?.resolve(message.value as never);
    else if ("faults" in message) this.waiting.shift()?.reject(new Refusal(message.faults));
    else this.onReport(message);
    if (this.isIdle) this.onIdle();
  }
}

export function faultsOf(error: unknown): Fault[] {
  if (error instanceof Refusal) return error.faults;
  const why = error instanceof Error ? error.message : String(error);
  const help = "your work is safe; if it is very large, try a smaller one, or the command line";
  return [{ is_error: true, message: `the engine stopped (${why})`, help, span: null, place: null }];
}
