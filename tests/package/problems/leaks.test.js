// Looks for each part's answer in all that a reader may be shown before solving it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { excused, fileOf, ids, variantsOf, withoutMarkup } from "./book.js";
import { companion } from "./cases.js";

const FIGURE = /(?<![\w.×])\$?\d+(?:,\d{3})*(?:\.\d+)?(?:e\d+)?(?: ?(?:%|[A-Za-zµ]+(?:\/[a-z]+)?))?/g;
// A smaller count is as likely to be there by chance.
const SMALLEST_COUNT = 10;

/** The best layout, and each that differs from it in one number or word. */
function layoutsNear(best, fields) {
  const lines = best.split("\n");
  const others = (field, now) => field.options ?? (field.kind === "number" ? [now / 2, now * 2] : [field.template]);
  const changed = fields.flatMap((field, index) =>
    others(field, Number(lines[index].split("= ")[1])).map((value) => lines.with(index, `${field.name} = ${value}`)),
  );
  return [best, ...changed.map((layout) => layout.join("\n"))];
}

async function toldOfLayouts(id, part, best, givens) {
  const told = [];
  for (const layout of layoutsNear(best, part.fields)) {
    const { verdict, message, report = [] } = await companion.check(id, part.id, layout, givens);
    if (verdict === "unreadable") continue;
    const text = [message.replace(/[\d.]+(%| times)/, ""), ...report.map((row) => `${row.label}: ${row.text}`)].join(
      "\n",
    );
    told.push({ where: `the report on ${layout.replaceAll("\n", "; ")}`, text, asked_only: verdict === "right" });
  }
  return told;
}

/** What a part's wrong or close answers are told. */
function feedbackOf({ slips = [], alternatives = [], options = [] }) {
  const ruledOut = alternatives.flatMap(({ when, ruled_out }) => (ruled_out ? [when, ruled_out] : []));
  return [...slips.map(({ message }) => message), ...ruledOut, ...options.map(({ why_not }) => why_not ?? "")].join(
    "\n",
  );
}

/** `{ where, text, of?, asked_only? }`, where `of` is the part that the text belongs to. */
async function shownBefore(id, problem, solved, givens) {
  const file = fileOf(id);
  const shown = [
    { where: "the title", text: `${problem.title}\n${problem.topic}`, opening: true },
    { where: "the statement", text: problem.statement, opening: true },
    { where: "the assumptions", text: withoutMarkup(problem.assumptions_html.join("\n")), opening: true },
    { where: "the givens", text: problem.givens.map(({ means }) => means).join("\n"), opening: true },
    { where: "the chip's figures", text: problem.figures.map(({ text }) => text).join("\n") },
    // A hint counts as help, and may take the first step.
    { where: "the hints", text: withoutMarkup(problem.hints_html.join("\n")), asked_only: true },
    { where: "the slips", text: feedbackOf(file) },
  ];
  for (const [index, part] of problem.parts.entries()) {
    const symbols = (part.symbols ?? []).map(({ name, means }) => `${name}: ${means}`);
    const text = [part.asks, part.measures ?? "", ...symbols].join("\n");
    shown.push({ where: `the part ${part.id}`, text, of: part.id, opening: part.asked });
    shown.push({ where: `the feedback on ${part.id}`, text: feedbackOf(file.parts[index]), of: part.id });
    if (part.kind === "design") shown.push(...(await toldOfLayouts(id, part, solved[index].value, givens)));
  }
  return shown;
}

async function figureIn(text, { value, unit }, problem) {
  const isNear = (other) => Math.abs(other - value) <= 0.02 * value;
  const isStated = problem.givens.some((given) => given.unit === unit && isNear(given.value));
  if (isStated || (unit === "" && value < SMALLEST_COUNT && Number.isInteger(value))) return undefined;
  for (const [figure] of text.matchAll(FIGURE)) {
    if (unit !== "" && !/[^\d.,]$|^\$/.test(figure)) continue;
    const read = await companion.read(figure, unit).catch(() => undefined);
    if (read && isNear(read.value)) return figure;
  }
  return undefined;
}

/** The right option's label, where no other option's stands beside it. */
function optionIn(text, { text: label }, { options }) {
  const mentions = (option) => option.length > 3 && text.toLowerCase().includes(option.toLowerCase());
  return mentions(label) && options.every((option) => option.label === label || !mentions(option.label)) && label;
}

async function formulaIn(id, part, givens) {
  const { statement, assumptions = [], parts } = fileOf(id);
  const wording = [statement, assumptions, parts.map(({ asks }) => asks)].flat().map((each) => each.text ?? each);
  const sides = [...wording.join("\n").matchAll(/\$([^$\n]+)\$/g)].flatMap(([, math]) => math.split(/[=<>≈≤≥]/));
  for (const side of sides.filter((each) => /[*/+]/.test(each))) {
    if ((await companion.check(id, part.id, side, givens)).verdict === "right") return side;
  }
  return undefined;
}

async function leaksAt(id, givens) {
  const problem = await companion.problem(id, givens);
  const solved = (await companion.solve(id, givens)).parts;
  const shown = await shownBefore(id, problem, solved, givens);
  const leaks = {};
  for (const [index, part] of problem.parts.entries()) {
    const formula = part.kind === "formula" && (await formulaIn(id, part, givens));
    if (formula) leaks[part.id] = `${formula} is in the wording`;
    for (const { where, text, of, opening, asked_only } of shown) {
      if (asked_only && !part.asked) continue;
      const figure = part.kind === "quantity" && (await figureIn(text, solved[index], problem));
      const option = part.kind === "choice" && opening && of !== part.id && optionIn(text, solved[index], part);
      if (figure || option) leaks[part.id] = `${figure || option} is in ${where}`;
    }
  }
  return leaks;
}

for (const id of ids) {
  test(`${id} shows no part's answer before it is solved`, async () => {
    const leaks = await leaksAt(id, {});
    // Among new numbers a match may be chance, but not in every one.
    const elsewhere = await Promise.all((await variantsOf(id, 3)).map((givens) => leaksAt(id, givens)));
    for (const [part, leak] of Object.entries(elsewhere[0])) {
      if (elsewhere.every((other) => part in other)) leaks[part] ??= `with new numbers, ${leak}`;
    }
    assert.deepEqual(Object.keys(leaks).sort(), excused("shown", id).sort(), JSON.stringify(leaks));
  });
}
