// What `validate` tells a teacher about a file of their own.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { load } from "../../dist/index.js";
import { SLIPS_PAGE, withSlips } from "../../scripts/docs/slips.js";
import { command, folderWith, root } from "../support/command.js";

const companion = await load();
const guide = readFileSync(join(root, "docs/writing-problems.md"), "utf8");
const example = () => JSON.parse(guide.split("```json")[1].split("```")[0]);

const WAIT = { name: "wait", means: "a delay", value: 1, unit: "s", range: [0, 100] };
const withPractice = (given, practice) => (file) => file.givens.push({ ...given, practice });
const withChoice = (answer, more) => (file) => {
  file.parts.push({ id: "speed", kind: "choice", asks: "Is it quick?", options: ["quick", "slow"], answer });
  more?.(file);
};
const withSlip = (slip) => (file) => file.parts[1].slips.push({ id: "mine", message: "You may have.", ...slip });
const LABELLER = {
  name: "speed_of",
  summary: "A word.",
  source: "None",
  parameters: [{ name: "t", unit: "s" }],
  steps: [{ name: "word", value: "if(t < 1e6 s, 'quick', 'glacial')" }],
  result: "word",
};

// The last column says whether the file opened in the first release, and so still must.
for (const [what, edit, complaint, opens] of [
  [
    "one practice value out of range",
    withPractice(WAIT, "list(2 s, 3 s, 200 s)"),
    /givens\[4\]\.practice: .*from 0 s to 100 s/,
    true,
  ],
  [
    "a practice value in the wrong unit",
    withPractice(WAIT, "list(2 s, 3 bytes)"),
    /givens\[4\]\.practice: This gives .*, but wait is a time/,
    true,
  ],
  [
    "a practice value that is out of range only after an earlier draw",
    withPractice({ name: "n", means: "links", value: 2, range: [1, 40] }, "list(chips)"),
    /givens\[4\]\.practice: .*to 40, but it is 64/,
    true,
  ],
  [
    "a practice chip that does not exist",
    withPractice({ name: "other", means: "a chip", chip: "tpu-v4" }, "list('tpu-v9')"),
    /givens\[4\]\.practice: .*tpu-v9/,
    true,
  ],
  [
    "a constraint that the usual givens break",
    (file) => Object.assign(file, { constraints: [{ holds: "chips > 100", message: "Too few." }] }),
    /constraints\[0\]\.holds: This fails at the usual givens\. Too few\./,
    false,
  ],
  [
    "a constraint that every practice draw breaks",
    (file) => Object.assign(file, { constraints: [{ holds: "params == 70e9", message: "Only 70B." }] }),
    /constraints\[0\]\.holds: .*every practice/,
    true,
  ],
  [
    "a premise that every practice draw breaks",
    (file) => Object.assign(file, { premise: ["params == 70e9"] }),
    /premise\[0\]/,
    true,
  ],
  [
    "a branch of a choice that is no option",
    withChoice("if(T < 1e6 s, 'quick', 'slwo')"),
    /parts\[2\]\.answer: This can give .slwo./,
    true,
  ],
  [
    "such a branch in a step",
    withChoice("word", (file) => file.steps.push({ name: "word", value: "slowest('quick', 1e6 s, 'late', T)" })),
    /parts\[2\]\.answer: This can give .late./,
    true,
  ],
  [
    "such a branch in a function",
    withChoice("speed_of(T)", (file) => Object.assign(file, { functions: [LABELLER] })),
    /parts\[2\]\.answer: This can give .glacial./,
    true,
  ],
  [
    "a slip that sets a step to itself",
    withSlip({ set: { W: "W" } }),
    /parts\[1\]\.slips\[1\]: This slip changes no answer/,
    true,
  ],
  [
    "a slip that the part's arithmetic cannot make",
    withSlip({ assume: ["one-moment"] }),
    /slips\[1\]: This slip changes no/,
    true,
  ],
  [
    "a problem's slip that changes no part",
    (file) => Object.assign(file, { slips: [{ id: "a", message: "You may have.", assume: ["kv-once"] }] }),
    /: slips\[0\]: This slip changes no/,
    true,
  ],
  [
    "an id of the book's",
    (file) => Object.assign(file, { id: "sharding.q2" }),
    /id: "sharding\.q2" is one of the book's/,
    true,
  ],
]) {
  test(`validate names ${what}`, async () => {
    const file = example();
    edit(file);
    const { status, output } = command("validate", folderWith({ "mine.json": JSON.stringify(file) }));
    assert.match(output, complaint);
    assert.equal(status, 1);
    if (opens) assert.equal(await companion.addProblem(JSON.stringify(file)), file.id);
  });
}

test("the guide's example is valid, and so is a slip that tells only at practice numbers", () => {
  const file = example();
  withSlip({ answer: "T * chips / 16" })(file);
  withChoice("if(T < 1 s, 'quick', 'slow')")(file);
  withPractice(WAIT, "list(2, 3 ms)")(file);
  const { status, output } = command("validate", folderWith({ "mine.json": JSON.stringify(file) }));
  assert.equal(status, 0, output);
});

test("the package holds every path of the checkout that the guide points to", () => {
  const { files } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const paths = [...guide.matchAll(/`((?:core|web|wasm|tests|worked_problems)\/[^`]*)`/g)].map(([, path]) => path);
  assert.ok(paths.length > 0);
  for (const path of paths) assert.ok(files.includes(path.split("/")[0]) && existsSync(join(root, path)), path);
});

test("the list of slips is current, and a file can assume each of them", async () => {
  const page = readFileSync(SLIPS_PAGE, "utf8");
  assert.ok(page === withSlips(page), "Run `npm run docs`.");
  const ids = [...page.matchAll(/^\| `([\w-]+)`/gm)].map(([, id]) => id);
  assert.equal(ids.length, readFileSync(join(root, "core/cost/mistakes.h"), "utf8").match(/\{Mistake::/g).length);
  const file = example();
  withSlip({ assume: ids })(file);
  await companion.addProblem(JSON.stringify(file));
});
