// Unpacks what packing.rs packed.

/** @param {HTMLScriptElement} holder */
export function unpack(holder) {
  const text = atob(holder.text);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
