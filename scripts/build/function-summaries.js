// Publishes the doc comments of the language's built-in functions, by the functions' names.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";
import { assets, hashOf, write } from "./files.js";

const source = join(root, "core", "language", "builtins");
const COMMENTED_ENTRY = /((?:^ +\/\/\/ .*\r?\n)+) +\{"(\w+)",/gm;

/** @returns {string} the file's name within the assets */
export function publishFunctionSummaries() {
  const summaries = readdirSync(source)
    .sort()
    .filter((file) => file.endsWith(".cpp"))
    .flatMap((file) => [...readFileSync(join(source, file), "utf8").matchAll(COMMENTED_ENTRY)])
    .map(([, comment = "", name]) => [name, comment.replace(/\s*\/\/\/ /g, " ").trim()]);
  const text = JSON.stringify(Object.fromEntries(summaries));
  const file = `functions-${hashOf(text)}.json`;
  write(join(assets, file), text);
  return file;
}
