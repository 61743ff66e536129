// Makes one HTML file of the studio, with the engine packed into it.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { licences } from "./licences.js";

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

const carry = (id, text) => ({
  name: `carry-${id}`,
  transformIndexHtml: () => [{ tag: "script", attrs: { id, type: "text/plain" }, children: text(), injectTo: "body" }],
});

const packedEngine = () => gzipSync(readFileSync(beside("generated/engine_bg.wasm")), { level: 9 }).toString("base64");

export default defineConfig({
  plugins: [carry("engine", packedEngine), carry("licences", licences), viteSingleFile()],
  resolve: { alias: { "#pages": beside("../crates/warmath/src/pages") } },
  // Older targets would have `light-dark()` rewritten in a way that the theme button cannot switch.
  build: { target: ["chrome123", "firefox128", "safari17.5"], modulePreload: false },
});
