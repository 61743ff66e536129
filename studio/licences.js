// The licence notices of the libraries in the studio's file, which must go wherever the file is handed.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const STUDIO = dirname(fileURLToPath(import.meta.url));
const TARGET = "wasm32-unknown-unknown";
const NOTICE_FILE = /^(licen[cs]e|copying|copyright|notice)/i;

const cargo = (...words) =>
  execFileSync("cargo", [...words, "--locked"], { cwd: STUDIO, encoding: "utf8", maxBuffer: 1 << 26 });

function crates() {
  const tree = cargo(
    "tree",
    "-p",
    "warmath-wasm",
    "--target",
    TARGET,
    "-e",
    "normal,no-proc-macro",
    "--prefix",
    "none",
  );
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  return JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", TARGET))
    .packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

function scriptPackages() {
  return Object.entries(JSON.parse(readFileSync(join(STUDIO, "package-lock.json"), "utf8")).packages)
    .filter(([path, { dev }]) => path && !dev)
    .map(([path, entry]) => ({ ...entry, name: path.split("node_modules/").at(-1), folder: join(STUDIO, path) }));
}

function noticesIn(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((file) => file.isFile() && NOTICE_FILE.test(file.name))
    .map((file) => readFileSync(join(folder, file.name), "utf8").trim());
}

/** Each notice once, under the libraries that carry it. */
export function licences() {
  const warmath = { name: "Warmath", license: "MIT OR Apache-2.0", folder: dirname(STUDIO) };
  const carriers = new Map();
  for (const { name, license, folder } of [warmath, ...crates(), ...scriptPackages()]) {
    const notices = noticesIn(folder);
    for (const notice of notices.length > 0 ? notices : ["Published with no notice."]) {
      carriers.set(notice, [...(carriers.get(notice) ?? []), `${name} (${license})`]);
    }
  }
  return [...carriers].map(([notice, names]) => `\n==== ${names.join(", ")}\n\n${notice}\n`).join("");
}
