// Writes the list of common slips in docs/slips.md from the core's table: `npm run docs`.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../shell.js";
import { table, withGenerated } from "./markdown.js";

export const SLIPS_PAGE = join(root, "docs", "slips.md");

/** @param {string} page */
export function withSlips(page) {
  const header = readFileSync(join(root, "core", "cost", "mistakes.h"), "utf8");
  const entries = [...header.matchAll(/\{Mistake::\w+,\s*"([\w-]+)",\s*"([^"]+)"\}/g)];
  const rows = entries.map(([, id, message = ""]) => [`\`${id}\``, message]);
  return withGenerated(page, [table(["id", "the reader is told"], rows)]);
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? "").href) {
  writeFileSync(SLIPS_PAGE, withSlips(readFileSync(SLIPS_PAGE, "utf8")));
}
