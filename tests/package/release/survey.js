// Asks a build what it offers. The capture asks a release, and the tests ask this build the same.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {import("scaling-companion").Companion} Companion */

/** @template Item @param {Item[]} items @param {string} key @param {(item: Item) => unknown} describe */
const by = (items, key, describe) => Object.fromEntries(items.map((item) => [item[key], describe(item)]));
/** @param {{ id: string }[] | undefined} items */
const ids = (items) => items?.map(({ id }) => id);

/** Each given's unit or options, and each part's kind with whatever an answer to it may name.
 * @param {Companion} companion @param {string} id */
export async function surveyProblem(companion, id) {
  const { givens, parts } = await companion.problem(id);
  return {
    givens: by(givens, "name", ({ kind, unit, options }) => (kind === "number" ? unit : { [kind]: ids(options) })),
    parts: by(parts, "id", ({ kind, unit, options, symbols, fields, checklist_html }) => ({
      kind,
      unit: kind === "quantity" ? unit : undefined,
      options: ids(options),
      symbols: symbols?.map(({ name }) => name),
      fields: fields && by(fields, "name", (field) => field.options ?? field.kind),
      // A reader's ticks are stored by position.
      boxes: checklist_html?.length,
    })),
  };
}

/** The ids of the slips that one of the book's problems lists for itself.
 * @param {string} checkout @param {string} id @returns {string[]} */
export function ownSlips(checkout, id) {
  const problem = JSON.parse(readFileSync(join(checkout, "worked_problems", `${id.replace(".", "/")}.json`), "utf8"));
  return [...new Set(ids([problem, ...problem.parts].flatMap(({ slips = [] }) => slips)))];
}

/** The inputs, results and sections that a calculator shows for any of `cases`.
 * @param {Companion} companion @param {string} kind @param {Record<string, unknown>[]} cases */
export async function surveyCalculator(companion, kind, cases) {
  const survey = { inputs: {}, results: {}, sections: {} };
  for (const inputs of cases) {
    const { groups, results, sections, faults } = await companion.calculate(kind, inputs);
    if (faults.length > 0) throw new Error(`${kind} refuses ${JSON.stringify(inputs)}: ${faults[0].message}`);
    for (const { name, kind: inputKind, options } of groups.flatMap(({ fields }) => fields)) {
      survey.inputs[name] = options ? [...new Set([...(survey.inputs[name] ?? []), ...ids(options)])] : inputKind;
    }
    // A result that is in words for some inputs has no unit there.
    for (const { id, unit } of results) survey.results[id] ||= unit;
    for (const { id, type } of sections) survey.sections[id] = type;
  }
  return survey;
}

/** The unit of each expression, "text" if it is no number, or else why it was refused.
 * @param {Companion} companion @param {Record<string, number>} variables @param {string[]} expressions */
export async function surveyExpressions(companion, variables, expressions) {
  const definitions = Object.entries(variables).map(([name, value]) => `${name} = ${value}`);
  const lines = (await companion.scratchpad([...definitions, ...expressions].join("\n"))).slice(definitions.length);
  return Object.fromEntries(
    lines.map(({ fault, unit }, line) => [expressions[line], fault ? `refused: ${fault.message}` : (unit ?? "text")]),
  );
}

/** The verdict on each answer to a problem, and the slips that are named.
 * @param {Companion} companion @param {string} id @param {Record<string, string[]>} answers by part */
export async function surveyGrades(companion, id, answers) {
  const grades = {};
  for (const [part, texts] of Object.entries(answers)) {
    grades[part] = {};
    for (const text of texts) {
      const { verdict, slips } = await companion.check(id, part, text);
      grades[part][text] = { verdict, slips: verdict === "right" ? undefined : ids(slips) };
    }
  }
  return grades;
}

/** The package's entry points, the command's usage and the Jekyll includes.
 * @param {string} checkout @param {string} usage what --help prints */
export function surveyPackage(checkout, usage) {
  const { name, exports, bin } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
  const isBuilt = (target) => existsSync(join(checkout, target.default ?? target));
  const includes = join(checkout, "dist", "jekyll");
  const found = (text, pattern) => [...new Set(text.match(pattern))];
  return {
    name,
    entries: Object.keys(exports).filter((entry) => isBuilt(exports[entry])),
    programs: Object.keys(bin).filter((program) => isBuilt(bin[program])),
    commands: found(usage, /(?<=^ {2})[a-z]+/gm),
    flags: found(usage, /--[a-z]+/g),
    includes: Object.fromEntries(
      readdirSync(includes).map((file) => [
        file,
        found(readFileSync(join(includes, file), "utf8"), /(?<=include\.)\w+/g),
      ]),
    ),
  };
}
