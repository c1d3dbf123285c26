// Remembers what has passed, by the content of its inputs, so that a second run checks only what changed.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { write } from "../build/files.js";
import { fingerprint } from "../fingerprint.js";
import { jobs, root, StepError, say } from "../shell.js";

/**
 * @typedef {object} Check
 * @property {string} name
 * @property {string[]} subjects what is checked, such as test files
 * @property {string[]} sharedInputs files on which the result for every subject depends
 * @property {(subject: string) => string[]} inputsOf further files, for one subject
 * @property {unknown[]} [facts] whatever else the results depend on, such as tools' versions
 * @property {string} [records] the folder where passes are recorded
 */

/** @param {Check} check @returns {(subject: string) => string} the file that records its pass, as the inputs are now */
function recordFinder({ name, sharedInputs, inputsOf, facts = [], records = join(root, "build", "passed") }) {
  const shared = fingerprint(sharedInputs, name, process.version, facts);
  return (subject) => join(records, fingerprint(inputsOf(subject), shared, subject));
}

/** @param {Check} check @param {(subjects: string[]) => Promise<string[]>} attempt gives those that passed */
async function checkChanged(check, attempt) {
  const { name, subjects } = check;
  if (subjects.length === 0) throw new StepError(`${name}: there is nothing to check.`);
  const before = recordFinder(check);
  const records = new Map(subjects.map((subject) => [subject, before(subject)]));
  const pending = [...records].filter(([, record]) => !existsSync(record)).map(([subject]) => subject);
  say(`${name}: ${pending.length} to run, ${subjects.length - pending.length} unchanged since they passed`);
  if (pending.length === 0) return;

  const passed = await attempt(pending);
  // A pass says nothing of inputs that were edited while it ran.
  const after = recordFinder(check);
  for (const subject of passed) {
    const record = after(subject);
    if (record === records.get(subject)) write(record, "");
  }
  const failed = pending.filter((subject) => !passed.includes(subject));
  if (failed.length > 0) throw new StepError(`${name} failed: ${failed.join(", ")}`);
}

/** For a runner that takes all its subjects at once. @param {Check} check @param {(subjects: string[]) => void} runOrThrow */
export function checkTogether(check, runOrThrow) {
  return checkChanged(check, async (pending) => {
    runOrThrow(pending);
    return pending;
  });
}

/** Checks a subject on each core. @param {Check} check @param {(subject: string) => Promise<boolean>} passes */
export function checkEach(check, passes) {
  return checkChanged(check, async (pending) => {
    const waiting = pending.values();
    /** @type {string[]} */
    const passed = [];
    const work = async () => {
      for (const subject of waiting) if (await passes(subject)) passed.push(subject);
    };
    await Promise.all(Array.from({ length: jobs }, work));
    return passed;
  });
}
