// Writes the table of docs/chips.md from core/hardware/chips.json: `npm run docs`.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "../shell.js";
import { table, withGenerated } from "./markdown.js";

export const CHIPS_PAGE = join(root, "docs/chips.md");
const COLUMNS = [
  { figure: "bf16_flops", heading: "bf16, TFLOP/s", unit: 1e12 },
  { figure: "fp8_flops", heading: "fp8", unit: 1e12 },
  { figure: "int8_flops", heading: "int8", unit: 1e12 },
  { figure: "fp4_flops", heading: "fp4", unit: 1e12 },
  { figure: "hbm_capacity", heading: "memory, GB", unit: 1e9 },
  { figure: "hbm_bandwidth", heading: "memory, GB/s", unit: 1e9 },
];

/**
 * @typedef {object} Chip
 * @property {string} id
 * @property {string} name
 * @property {string} fabric
 * @property {boolean} [in_book]
 * @property {Record<string, Record<string, number | null>>} figures By source, then by figure.
 * @property {Record<string, Record<string, number | null>>} [maker]
 */

/** @param {Chip} chip */
function row(chip) {
  const figures = Object.assign({}, ...Object.values(chip.figures), ...Object.values(chip.maker ?? {}));
  const cells = COLUMNS.map(({ figure, unit }) =>
    figures[figure] ? String(Number((figures[figure] / unit).toPrecision(4))) : "",
  );
  return [chip.name, `\`${chip.id}\``, chip.in_book === false ? "no" : "yes", `\`${chip.fabric}\``, ...cells];
}

/** The page, with its table written afresh. */
export function chipsPage() {
  const { chips } = JSON.parse(readFileSync(join(root, "core/hardware/chips.json"), "utf8"));
  const headings = ["chip", "id", "in the book", "fabric", ...COLUMNS.map(({ heading }) => heading)];
  return withGenerated(readFileSync(CHIPS_PAGE, "utf8"), ["## The makers' figures", table(headings, chips.map(row))]);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(CHIPS_PAGE, chipsPage());
