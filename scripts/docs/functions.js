// Writes the list of built-in functions in docs/language.md from the built package: `npm run docs`.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../shell.js";
import { withGenerated } from "./markdown.js";

export const LANGUAGE_PAGE = join(root, "docs", "language.md");

/** @param {string} text */
const cell = (text) => text.replaceAll("|", "\\|");

/**
 * @param {string} page
 * @param {import("../../wasm/api-types.ts").FunctionInfo[]} functions
 */
export function withFunctions(page, functions) {
  const tables = [...new Set(functions.map(({ group }) => group))].map((title) => {
    const rows = functions
      .filter(({ group }) => group === title)
      .map(({ name, parameters, summary }) => `| \`${name}(${cell(parameters)})\` | ${cell(summary)} |`);
    return [`### ${title}`, "", "| function | result |", "|---|---|", ...rows].join("\n");
  });
  return withGenerated(page, tables);
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? "").href) {
  const { load } = await import(pathToFileURL(join(root, "dist", "index.js")).href);
  const companion = await load();
  writeFileSync(LANGUAGE_PAGE, withFunctions(readFileSync(LANGUAGE_PAGE, "utf8"), await companion.functions()));
}
