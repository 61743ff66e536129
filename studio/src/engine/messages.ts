// What the page and a worker say to each other.

import type { Fault } from "#engine";

export type Request = { module: WebAssembly.Module } | { call: string; args: unknown[] } | { reply: string | null };

/** Calls are answered in the order in which they were made. */
export type Response = { value: unknown } | { faults: Fault[] } | { crash: string };

/** From a worker that leads a job. */
export type Report = { progress: number } | { brief: string } | { task: string };
