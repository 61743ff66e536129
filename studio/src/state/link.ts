// A work within an address: `#FORMAT.DATA`, where the data is gzipped JSON in URL-safe base64.

import { FORMAT } from "./store.ts";

export interface Linked {
  name: string;
  text: string;
}

/** Browsers themselves stop at about twice this. */
const MOST_LETTERS = 1_000_000;
const MOST_BYTES = 4 << 20;
const MOST_NAME_LETTERS = 80;
const SEND_THE_FILE = "Send the scenario as a file instead.";

export class BadLink extends Error {}

export async function toLink(work: Linked): Promise<string> {
  const json = new Blob([JSON.stringify(work)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (json.size > MOST_BYTES || base64.length > MOST_LETTERS) {
    throw new BadLink(`This scenario is too large for a link. ${SEND_THE_FILE}`);
  }
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.href.split("#")[0]}#${FORMAT}.${data}`;
}

export async function fromLink(hash: string): Promise<Linked> {
  const tooLarge = new BadLink(`This link holds more than 4 MiB, or has over a million letters. ${SEND_THE_FILE}`);
  const cut = new BadLink("This link is cut short or damaged. Ask for it again, or for the scenario as a file.");
  if (hash.length > MOST_LETTERS + 10) throw tooLarge;
  // Whatever follows the data is the punctuation of the message that it came in.
  const [, format, data] = /^#(\d+)\.([\w-]*)/.exec(hash) ?? [];
  if (Number(format) > FORMAT) throw new BadLink("This link was made by a newer Warmath Studio. Open it in that.");
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    let size = 0;
    const limit = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        size += chunk.length;
        if (size <= MOST_BYTES) return stream.enqueue(chunk);
        stream.terminate();
      },
    });
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit);
    const json = await new Response(unpacked).text();
    if (size > MOST_BYTES) throw tooLarge;
    const { name, text } = JSON.parse(json);
    if (typeof name !== "string" || typeof text !== "string") throw cut;
    return { name: name.slice(0, MOST_NAME_LETTERS), text };
  } catch (error) {
    throw error === tooLarge ? tooLarge : cut;
  }
}
