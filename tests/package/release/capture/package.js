// Records what a release's package offers in Node. Names that no method lists are read from its sources.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { folderWith, runProgram } from "../../../support/command.js";
import { replyFields } from "../reply-fields.js";
import {
  ownSlips,
  surveyCalculator,
  surveyExpressions,
  surveyGrades,
  surveyPackage,
  surveyProblem,
} from "../survey.js";
import * as calls from "./calls.js";
import { callsOf, membersOf, VARIABLES } from "./function-calls.js";

/** @typedef {import("scaling-companion").Companion} Companion */

const SOURCES = {
  slips: "core/cost/mistakes.h",
  figures: "core/catalog/chip_figure.h",
  errorCodes: "core/units/input_error.cpp",
  models: "core/catalog/models.json",
};
/** What the language works out from a chip's figures. */
const DERIVED_FIGURES = ["name", "vmem_bandwidth", "ring_bandwidth", "ici_axes", "pod_chips"];

const read = (/** @type {string[]} */ ...path) => readFileSync(join(...path), "utf8");
const quoted = (/** @type {string} */ text) => [...text.matchAll(/"([^"]*)"/g)].map(([, word]) => word);
const tableKeys = (/** @type {string} */ source) => source.match(/(?<=^ +\{")[^"]+/gm);

/** @template Key @param {Key[]} keys @param {(key: Key) => Promise<unknown>} find */
async function tabulate(keys, find) {
  const table = {};
  for (const key of keys) table[key] = await find(key);
  return table;
}

/** The types that a declaration file exports, and those that it passes on. @param {string} folder @param {string} file */
function exportedTypes(folder, file) {
  const source = read(folder, file.replace(/\.ts$/, ".d.ts"));
  const types = {};
  for (const [, name, body] of source.matchAll(/^export interface (\w+).*\{\n([\s\S]*?)^\}/gm)) {
    types[name] = { fields: body.match(/(?<=^ {4})\w+/gm) };
  }
  for (const [, name, body] of source.matchAll(/^export type (\w+) = (.*)/gm)) {
    types[name] = /^(boolean \| )?"/.test(body) ? { options: quoted(body) } : {};
  }
  for (const [, names, from] of source.matchAll(/^export type (\*|\{.*\}) from "(.*)"/gm)) {
    const passedOn = Object.entries(exportedTypes(folder, from));
    Object.assign(types, Object.fromEntries(passedOn.filter(([name]) => names === "*" || names.includes(name))));
  }
  return types;
}

/** @param {Companion} companion @param {string} checkout */
async function problems(companion, checkout) {
  const ids = (await companion.problems()).map(({ id }) => id);
  return tabulate(ids, async (id) => {
    const slips = ownSlips(checkout, id);
    return {
      ...(await surveyProblem(companion, id)),
      slips: slips.length > 0 ? slips : undefined,
      practice: (await companion.problem(id)).has_practice ? await companion.practice(id, 1) : undefined,
    };
  });
}

/** @param {Companion} companion */
async function functions(companion) {
  const recorded = {};
  for (const info of await companion.functions()) {
    const units = await surveyExpressions(companion, VARIABLES, callsOf(info));
    for (const member of membersOf(info)) {
      const reads = callsOf(info).map((call) => `${call}.${member}`);
      const tried = Object.entries(await surveyExpressions(companion, VARIABLES, reads));
      const [expression, unit] = tried.find(([, outcome]) => !outcome.startsWith("refused")) ?? tried[0];
      units[expression] = unit;
    }
    for (const [call, unit] of Object.entries(units)) assert.doesNotMatch(unit, /^refused/, `${call}: ${unit}`);
    recorded[`${info.name}(${info.parameters})`] = units;
  }
  return recorded;
}

/** @param {Companion} companion @param {string[]} chipIds @param {string[]} figures */
async function chips(companion, chipIds, figures) {
  const recorded = { chip_figures: {}, chips: {}, replaced_figures: {} };
  for (const base of chipIds) {
    recorded.chips[base] = [];
    for (const name of [...figures, ...DERIVED_FIGURES]) {
      const [{ fault, unit = "text", value }] = await companion.scratchpad(`${base.replaceAll("-", "_")}.${name}`);
      if (fault) continue;
      recorded.chips[base].push(name);
      recorded.chip_figures[name] = unit;
      if (figures.includes(name)) recorded.replaced_figures[name] ??= { base, value };
    }
  }
  // A figure that no chip has can still be given.
  for (const name of figures) recorded.replaced_figures[name] ??= { base: chipIds[0], value: 1000 };
  return recorded;
}

/** @param {Companion} companion @param {string[]} codes */
async function errors(companion, codes) {
  const recorded = [];
  for (const call of calls.REFUSED_CALLS) {
    const [method, ...args] = call;
    const { name, code, field, span, suggestion } = await companion[method](...args).then(
      assert.fail,
      (error) => error,
    );
    // Where a span lies, and the words of a message or a suggestion, may be improved.
    const error = { name, code, field, span: span && {}, message: "string", suggestion: suggestion && "string" };
    recorded.push({ call, error });
  }
  assert.deepEqual(new Set(recorded.map(({ error }) => error.code)), new Set(codes));
  return recorded;
}

/** A Jekyll site after `install`: its record, and a few of the files that the record lists.
 * @param {(...args: string[]) => string} command */
function installedSite(command) {
  const site = folderWith({ "_config.yml": "" });
  command("install", site);
  const record = read(site, "assets/scaling-companion/.installed.json");
  const files = Object.keys(JSON.parse(record).files);
  const samples = files.filter((file) => /(script|book)\.liquid$|\/index-\w+\.js$/.test(file));
  return {
    record,
    // The other files have their hashes in their names.
    lasting: files.filter((file) => !file.startsWith("assets/scaling-companion/assets/")),
    samples: Object.fromEntries(samples.map((file) => [file, read(site, file)])),
  };
}

/** @param {string} checkout @param {string} problemFile @returns {Promise<Record<string, unknown>>} by file name */
export async function capturePackage(checkout, problemFile) {
  const dist = join(checkout, "dist");
  const entry = await import(pathToFileURL(join(dist, "index.js")).href);
  /** @type {Companion} */
  const companion = await entry.load();
  const command = (...args) => runProgram(process.execPath, [join(dist, "cli.js"), ...args]).stdout;
  const types = exportedTypes(join(dist, "types"), "index.ts");
  const installed = installedSite(command);
  const replyCalls = calls.replyCalls(problemFile);
  assert.deepEqual(Object.keys(replyCalls).sort(), Object.keys(companion).sort());
  assert.deepEqual(Object.keys(calls.CALCULATOR_CASES), types.CalculatorKind.options);

  return {
    "offered.json": {
      ...surveyPackage(checkout, command("--help")),
      exports: Object.keys(entry),
      methods: Object.keys(companion),
      installs: installed.lasting,
      pages: readdirSync(join(dist, "site"), { recursive: true })
        .filter((file) => /(^|\/)index\.html$|^(embed|service-worker)\.js$/.test(file))
        .map((file) => file.replace(/index\.html$/, ""))
        .sort(),
    },
    "types.json": types,
    "problems.json": await problems(companion, checkout),
    "language.json": {
      variables: VARIABLES,
      functions: await functions(companion),
      common_slips: tableKeys(read(checkout, SOURCES.slips)),
      ...(await chips(companion, types.ChipId.options, tableKeys(read(checkout, SOURCES.figures)))),
    },
    "calculators.json": await tabulate(types.CalculatorKind.options, async (kind) => {
      const cases = calls.CALCULATOR_CASES[kind];
      return { cases, ...(await surveyCalculator(companion, kind, cases)) };
    }),
    "requests.json": calls.requests((type) => types[type].options),
    "replies.json": await tabulate(Object.keys(replyCalls), async (method) => {
      const replies = await Promise.all(replyCalls[method].map((args) => companion[method](...args)));
      return { calls: replyCalls[method], fields: replyFields(method, replies) };
    }),
    "errors.json": await errors(companion, quoted(read(checkout, SOURCES.errorCodes).match(/kNames = \{[^}]*/)[0])),
    "stored/models.json": {
      catalog: await companion.models(),
      aliases: JSON.parse(read(checkout, SOURCES.models)).aliases,
      config: calls.CONFIG,
      others: await Promise.all([
        ...calls.MODELS.map((model) => companion.model(model)),
        companion.importModel(JSON.stringify(calls.CONFIG)),
      ]),
    },
    "stored/problem-file.json": problemFile,
    "stored/problem-file-opened.json": await companion.addProblem(problemFile).then(async (id) => ({
      ...(await surveyProblem(companion, id)),
      grades: await surveyGrades(companion, id, calls.PROBLEM_FILE_ANSWERS),
    })),
    "stored/installed.json": installed.record,
    "stored/installed-files.json": installed.samples,
  };
}
