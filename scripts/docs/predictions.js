// Writes the tables of docs/predictions.md from tests/data/*measurements.json and the built package.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "../shell.js";
import { table, time, withGenerated } from "./markdown.js";

export const PAGE = join(root, "docs/predictions.md");
const METHODS = { training: "predictTraining", serving: "predictServing", collectives: "predictCollective" };

/**
 * @typedef {object} Measurement
 * @property {string} id
 * @property {object} run
 * @property {number} measured_s
 * @property {boolean} fitted_on
 * @property {string} source
 */

/**
 * @typedef {Measurement & { group: string, bound_s: number, estimate_s: number, error: number }} Comparison
 */

/** Every measured run, with what the package predicts for it. @param {any} companion */
export async function compareWithMeasurements(companion, { fittedOnly = false } = {}) {
  const folder = join(root, "tests/data");
  const files = readdirSync(folder)
    .filter((name) => /measurements.*\.json$/.test(name))
    .sort()
    .map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
  /** @type {Comparison[]} */
  const rows = [];
  for (const [group, method] of Object.entries(METHODS)) {
    for (const row of files.flatMap((file) => file[group] ?? [])) {
      if (fittedOnly && !row.fitted_on) continue;
      const { bound_s, estimate_s } = await companion[method](row.run);
      rows.push({ ...row, group, bound_s, estimate_s, error: estimate_s / row.measured_s - 1 });
    }
  }
  return rows;
}

/** @param {number} share */
function signedPercent(share) {
  const percent = Math.round(100 * share);
  return percent === 0 ? "0%" : `${percent > 0 ? "+" : "−"}${Math.abs(percent)}%`;
}

/** The page, with its tables written afresh. @param {Comparison[]} rows */
export function predictionsPage(rows) {
  const sources = [...new Set(rows.map((row) => row.source))];
  const groups = Object.keys(METHODS).map((name) => ({
    title: name.replace(/^./, (letter) => letter.toUpperCase()),
    members: rows.filter((row) => row.group === name),
  }));
  const halves = groups
    .flatMap(({ title, members }) => [
      { title: `${title}, fitted on`, members: members.filter((row) => row.fitted_on) },
      { title: `${title}, held out`, members: members.filter((row) => !row.fitted_on) },
    ])
    .filter(({ members }) => members.length > 0);
  const summary = table(
    ["", "runs", "bound under measured", "estimate within 10%", "worst estimate"],
    halves.map(({ title, members }) => [
      title,
      members.length,
      members.filter((row) => row.bound_s <= row.measured_s).length,
      members.filter((row) => Math.abs(row.error) <= 0.1).length,
      signedPercent(members.reduce((worst, { error }) => (Math.abs(error) > Math.abs(worst) ? error : worst), 0)),
    ]),
  );
  const sections = groups.flatMap(({ title, members }) => [
    `### ${title}`,
    table(
      ["run", "measured", "bound", "estimate", "error", "fitted on", "source"],
      members.map((row) => [
        row.id,
        ...[row.measured_s, row.bound_s, row.estimate_s].map(time),
        signedPercent(row.error),
        row.fitted_on ? "yes" : "no",
        sources.indexOf(row.source) + 1,
      ]),
    ),
  ]);
  const list = sources.map((source, i) => `${i + 1}. ${source}`).join("\n");
  return withGenerated(readFileSync(PAGE, "utf8"), ["## Results", summary, ...sections, "## Sources", list]);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { load } = await import(join(root, "dist/index.js"));
  writeFileSync(PAGE, predictionsPage(await compareWithMeasurements(await load())));
}
