// Writes the tables of docs/cost-model/calibration.md from the data in core/hardware: `npm run docs`.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "../shell.js";
import { table, time, withGenerated } from "./markdown.js";

export const CALIBRATION_PAGE = join(root, "docs/cost-model/calibration.md");
const TITLES = { training: "Training", serving: "Serving", network: "Collectives" };

/**
 * @typedef {object} CalibrationSet
 * @property {string} name
 * @property {string} [note]
 * @property {string} [caution]
 * @property {string} [base]
 * @property {string[]} [fitted_on]
 * @property {Record<string, Record<string, number | boolean>>} values By source, then by constant.
 */

/**
 * @typedef {object} CalibrationFile
 * @property {Record<string, { means: string, unit?: string }>} constants
 * @property {Record<string, { basis: "fitted" | "assumed", text: string }>} sources
 * @property {Record<string, CalibrationSet>} sets
 */

/** @typedef {{ id: string, name: string, calibration: Record<string, string> }} Chip */

/** @param {string} name */
const readData = (name) => JSON.parse(readFileSync(join(root, "core/hardware", `${name}.json`), "utf8"));

/** @param {number | boolean} value @param {string} [unit] */
function shown(value, unit) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return unit === "s" && value > 0 ? time(value) : String(value);
}

/** A value, and the number of its source. @param {CalibrationFile} file @param {CalibrationSet} set @param {string} constant */
function valueCell(file, set, constant) {
  const groups = [set, file.sets[set.base ?? ""]].flatMap((each) => Object.entries(each?.values ?? {}));
  for (const [source, values] of groups) {
    const value = values[constant];
    if (value === undefined) continue;
    const text = shown(value, file.constants[constant]?.unit);
    const number = Object.keys(file.sources).indexOf(source) + 1;
    return `${file.sources[source]?.basis === "fitted" ? text : `*${text}*`} [${number}]`;
  }
  return "";
}

/** @param {string} subject @param {Chip[]} chips */
function section(subject, chips) {
  /** @type {CalibrationFile} */
  const file = readData(`calibration/${subject}`);
  const sets = Object.values(file.sets);
  const users = Object.entries(file.sets).map(([id, { name, note, caution, base, fitted_on }]) => {
    const names = chips.filter((chip) => chip.calibration[subject] === id).map((chip) => chip.name);
    const measured = fitted_on ?? file.sets[base ?? ""]?.fitted_on ?? [];
    const lenders = chips.filter((chip) => measured.includes(chip.id)).map((chip) => chip.name);
    return [name, `\`${id}\``, names.join(", "), lenders.join(", "), note ?? caution ?? ""];
  });
  const values = Object.entries(file.constants).map(([constant, { means }]) => [
    `\`${constant}\``,
    means,
    ...sets.map((set) => valueCell(file, set, constant)),
  ]);
  const sources = Object.values(file.sources).map(({ basis, text }, i) => `${i + 1}. **${basis}**: ${text}`);
  return [
    table(["set", "id", "chips", "fitted on", "note"], users),
    table(["constant", "meaning", ...sets.map(({ name }) => name)], values),
    sources.join("\n"),
  ];
}

/** The page, with its tables written afresh. */
export function calibrationPage() {
  const { chips } = readData("chips");
  const blocks = Object.entries(TITLES).flatMap(([subject, title]) => [`## ${title}`, ...section(subject, chips)]);
  return withGenerated(readFileSync(CALIBRATION_PAGE, "utf8"), blocks);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(CALIBRATION_PAGE, calibrationPage());
