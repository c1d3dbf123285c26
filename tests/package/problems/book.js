// The book's problems, for the tests that hold every one of them to a rule.
import { readFileSync } from "node:fs";
import { companion } from "./cases.js";

const readJson = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url)));

export const ids = (await companion.problems()).map(({ id }) => id);

export const fileOf = (id) => readJson(`../../../worked_problems/${id.replace(".", "/")}.json`);

/** The ids of a problem's parts that are excused from a rule. exceptions/ gives the reason for each. */
export function excused(rule, id) {
  const listed = Object.keys(readJson(`exceptions/${id.split(".")[0]}.json`)[rule]);
  return listed.filter((entry) => entry.startsWith(`${id} `)).map((entry) => entry.split(" ")[1]);
}

export const typed = (value, unit = "") => `${value} ${unit.replace("1/", "/")}`;

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };

export const withoutMarkup = (html) =>
  html
    .replace(/<math>.*?<\/math>/g, "…")
    .replace(/<\/(p|li)>/g, "\n")
    .replace(/<[^>]+>/g, "")
    .replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name]);

/** The givens of the first `count` seeds. */
export async function variantsOf(id, count) {
  const variants = [];
  for (let seed = 0; seed < count; seed += 1) variants.push(await companion.practice(id, seed));
  return variants;
}
