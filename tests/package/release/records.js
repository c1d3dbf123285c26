// What each release offered, as capture/run.js recorded it: one folder of records/ for each, named by its commit.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const recordsFolder = fileURLToPath(new URL("records", import.meta.url));

export const releases = readdirSync(recordsFolder).map((commit) => {
  const path = (/** @type {string} */ file) => join(recordsFolder, commit, file);
  const text = (/** @type {string} */ file) => readFileSync(path(file), "utf8");
  return { commit, path, text, read: (/** @type {string} */ name) => JSON.parse(text(`${name}.json`)) };
});

/** What `current` lacks of `released`. An object may gain keys and a list may gain items; anything else must be equal.
 * @param {any} released @param {any} current @returns {string[]} */
function losses(released, current, path = "") {
  if (current === undefined) return [`${path} is gone`];
  if (Array.isArray(released) && Array.isArray(current)) {
    return released.filter((item) => !current.includes(item)).map((item) => `${path} has lost ${item}`);
  }
  if (released instanceof Object && current instanceof Object) {
    return Object.entries(released).flatMap(([key, value]) => losses(value, current[key], `${path}/${key}`));
  }
  return released === current ? [] : [`${path} was ${JSON.stringify(released)}, and is ${JSON.stringify(current)}`];
}

/** @param {unknown} released @param {unknown} current */
export function assertKept(released, current) {
  assert.deepEqual(losses(released, current), []);
}

/** Tries every case, and fails with all that were refused.
 * @template Case @param {Case[]} cases @param {(one: Case) => Promise<unknown>} attempt */
export async function assertAllWork(cases, attempt) {
  assert.notEqual(cases.length, 0, "the record is empty");
  const refused = [];
  for (const one of cases)
    await attempt(one).catch(({ message }) => refused.push(`${JSON.stringify(one)}: ${message}`));
  assert.deepEqual(refused, []);
}
