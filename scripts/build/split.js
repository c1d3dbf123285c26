// Splits a module in two: what a first answer needs, and the rest, which a page downloads on first use.
// core/base/first_use.h marks where the rest begins, and wasm/assets.ts joins the two again.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../shell.js";

const MARK = "run_on_first_use";
// Those that Emscripten compiles for. A linked module no longer lists them.
const FEATURES = [
  "bulk-memory",
  "exception-handling",
  "multivalue",
  "mutable-globals",
  "nontrapping-float-to-int",
  "reference-types",
  "sign-ext",
].map((feature) => `--enable-${feature}`);

/** @param {string} text @returns {string[]} */
const namesIn = (text) => text.match(/(?<=\$)[^\s()]+/g) ?? [];

/** The functions that can be reached only through a marked one. Any other in the table may be called at any time.
 * @param {string} wat a module in the text format @returns {string[]} */
export function functionsOnFirstUse(wat) {
  /** @type {Map<string, string[]>} */
  const callees = new Map();
  /** @type {Set<string>} */
  const needed = new Set();
  for (const field of wat.split(/^ (?=\()/m)) {
    const names = namesIn(field);
    if (field.startsWith("(func ")) callees.set(names[0] ?? "", names);
    if (/^\((export|elem|start) /.test(field)) for (const name of names) needed.add(name);
  }
  // A Set's loop takes in what is added meanwhile.
  for (const name of needed) {
    if (!name.includes(MARK)) for (const callee of callees.get(name) ?? []) needed.add(callee);
  }
  return [...callees.keys()].filter((name) => name.includes(MARK) || !needed.has(name));
}

/** @param {string} linked a module that has its functions' names
 * @param {{ first: string, rest: string }} outputs @param {NodeJS.ProcessEnv} env Emscripten's */
export function splitModule(linked, outputs, env) {
  const binaryen = join(run("em-config", ["BINARYEN_ROOT"], { env, quiet: true }).trim(), "bin");
  /** @param {string} tool @param {string[]} args */
  const use = (tool, ...args) => run(join(binaryen, tool), [...FEATURES, ...args], { quiet: true });
  const [sorted, wat, list] = [`${linked}.sorted`, `${linked}.wat`, `${linked}.rest`];
  // Functions of like names have like code, which compresses better side by side.
  use("wasm-opt", linked, "-Oz", "--converge", "--reorder-functions-by-name", "-g", "-o", sorted);
  use("wasm-dis", sorted, "-o", wat);
  writeFileSync(list, functionsOnFirstUse(readFileSync(wat, "utf8")).join("\n"));
  use("wasm-split", sorted, `--split-funcs=@${list}`, "--export-prefix=%", "-o1", outputs.first, "-o2", outputs.rest);
}
