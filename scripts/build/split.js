// Splits a module into what every use needs, and parts that a page downloads on first use.
// core/base/first_use.h marks where each part begins, and wasm/assets.ts joins them again.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../shell.js";
import { likeWithLike } from "./function-order.js";
import { PARTS, partLoadedWith } from "./parts.js";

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

// cmake/wasm.cmake says why the data is not packed.
const SHRINK = ["-Oz", "--skip-pass=memory-packing"];

/** @param {string} wat a module in the text format @returns {string[]} its imports, functions and so on */
const fieldsOf = (wat) =>
  wat
    .replace(/\)\s*$/, "")
    .split(/^ (?=\()/m)
    .slice(1);

/** @param {string} field */
const isFunction = (field) => field.startsWith("(func ");

/** @param {string} text @returns {string[]} */
const namesIn = (text) => text.match(/(?<=\$)[^\s()]+/g) ?? [];

/** @param {string} name @returns {string | undefined} the part that this function begins, if it is a marked one */
const partMarkedBy = (name) => name.match(/run_on_first_use<scaling::(\w+)Part/)?.[1]?.toLowerCase();

/** The functions of each part: those that can be reached only through its marks. Any other in the table may be called
 * at any time. @param {string} wat a module in the text format @returns {Map<string, string[]>} */
export function functionsOnFirstUse(wat) {
  /** @type {Map<string, string[]>} */
  const callees = new Map();
  /** @type {string[]} */
  const roots = [];
  for (const field of fieldsOf(wat)) {
    const names = namesIn(field);
    if (isFunction(field)) callees.set(names[0] ?? "", names.slice(1));
    if (/^\((export|elem|start) /.test(field)) roots.push(...names);
  }
  /** @param {string[]} starts */
  const reachedFrom = (starts) => {
    const reached = new Set(starts);
    // A Set's loop takes in what is added meanwhile.
    for (const name of reached) {
      for (const callee of callees.get(name) ?? []) if (!partMarkedBy(callee)) reached.add(callee);
    }
    return reached;
  };
  const functions = [...callees.keys()];
  const atOnce = reachedFrom(roots.filter((name) => !partMarkedBy(name)));
  const parts = Object.keys(PARTS);
  const reached = new Map(
    parts.map((part) => [part, reachedFrom(functions.filter((name) => partMarkedBy(name) === part))]),
  );
  /** @param {string} name */
  const partOf = (name) => partLoadedWith(parts.filter((part) => reached.get(part)?.has(name)));
  const later = functions.filter((name) => !atOnce.has(name));
  return new Map(parts.map((part) => [part, later.filter((name) => partOf(name) === part)]));
}

/** wasm-split gives its exports short names only if it drops those of the functions, which then go by number.
 * @param {string} module as just split @returns {Map<string, string>} from what each was called before */
function numbersIn(module) {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(module)));
  const symbols = readFileSync(`${module}.symbols`, "utf8").trim().split("\n");
  const defined = symbols.slice(imports.filter(({ kind }) => kind === "function").length);
  return new Map(defined.map((line, number) => [line.slice(line.indexOf(":") + 1), String(number)]));
}

/** wasm-split numbers the stand-ins for a part's functions, but one serves for them all. @param {string} field */
const withOnePlaceholder = (field) =>
  field.replace(/^\(import "(\w+)" "\d+"/, (whole, from) =>
    from in PARTS ? `(import "${from}" "placeholder"` : whole,
  );

/** The same module, arranged to compress well. @param {string} wat in the text format */
export function arranged(wat) {
  const fields = fieldsOf(wat);
  const others = fields.filter((field) => !isFunction(field)).map(withOnePlaceholder);
  return `(module\n ${[...others, ...likeWithLike(fields.filter(isFunction))].join(" ")})`;
}

/** Writes `<stem>.wasm`, and `<stem>-<part>.wasm` for each part.
 * @param {string} linked a module that has its functions' names @param {string} stem
 * @param {NodeJS.ProcessEnv} env Emscripten's */
export function splitModule(linked, stem, env) {
  const binaryen = join(run("em-config", ["BINARYEN_ROOT"], { env, quiet: true }).trim(), "bin");
  /** @param {string} tool @param {string[]} args */
  const use = (tool, ...args) => run(join(binaryen, tool), [...FEATURES, ...args], { quiet: true });
  const [shrunk, wat] = [`${linked}.shrunk`, `${linked}.wat`];
  use("wasm-opt", linked, ...SHRINK, "--converge", "-g", "-o", shrunk);
  use("wasm-dis", shrunk, "-o", wat);
  const first = `${stem}.wasm`;
  const toSplit = functionsOnFirstUse(readFileSync(wat, "utf8"));
  copyFileSync(shrunk, first);
  for (const [part, names] of toSplit) {
    const list = `${linked}.${part}`;
    writeFileSync(list, names.join("\n"));
    const outputs = ["--symbolmap", "-o1", first, "-o2", `${stem}-${part}.wasm`];
    use("wasm-split", first, `--split-funcs=@${list}`, `--placeholder-namespace=${part}`, ...outputs);
    const numbers = numbersIn(first);
    for (const [each, old] of toSplit)
      toSplit.set(
        each,
        old.flatMap((name) => numbers.get(name) ?? []),
      );
  }
  const text = `${linked}.arranged.wat`;
  for (const file of [first, ...Object.keys(PARTS).map((part) => `${stem}-${part}.wasm`)]) {
    use("wasm-dis", file, "-o", text);
    writeFileSync(text, arranged(readFileSync(text, "utf8")));
    use("wasm-opt", text, ...SHRINK, "--skip-pass=reorder-functions", "-o", file);
  }
}
