// What people type into answer boxes: right answers stay right, and misleading ones get a question.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "scaling-companion";

const companion = await load();

/** The rows of the table, each with the problem and the part of its section. */
function readRows() {
  const rows = [];
  let section = [];
  for (const line of readFileSync(new URL("fixtures/typed-answers.tsv", import.meta.url), "utf8").split("\n")) {
    if (line === "" || line.startsWith("## ")) continue;
    const [text, verdicts, offered] = line.split("\t");
    if (verdicts === undefined) section = text.slice(1, -1).split(" ");
    else rows.push({ problem: section[0], part: section[1], text, verdicts: verdicts.split(" "), offered });
  }
  return rows;
}

const withSuggestion = (text, { span, suggestion }) => text.slice(0, span.start) + suggestion + text.slice(span.end);

for (const { problem, part, text, verdicts, offered } of readRows()) {
  test(`${problem} ${part}: ${text} is ${verdicts.join(" or ")}`, async () => {
    const { verdict, message, fault } = await companion.check(problem, part, text);
    assert.ok(verdicts.includes(verdict), `${verdict}: ${message}`);
    if (verdict !== "unreadable") return;

    assert.ok(fault.span.start < fault.span.end && fault.span.end <= text.length, "the cause is marked");
    const taken = fault.suggestion ? withSuggestion(text, fault) : undefined;
    if (offered !== undefined) assert.equal(taken, offered);
    if (taken === undefined) return;
    const again = await companion.check(problem, part, taken);
    assert.notEqual(again.verdict, "unreadable", `${taken}: ${again.message}`);
  });
}

/** A teacher's file that says nothing of what its answer is per, counts or bounds. */
const fileAsking = (asks, unit, answer) => ({
  format: 1,
  id: "class.guessed",
  chapter: "class",
  title: "A workshop",
  topic: "Workshops",
  statement: "A workshop has {chips} chips, and makes widgets.",
  hints: ["One.", "Two.", "Three."],
  solution: ["It is so."],
  givens: [{ name: "chips", means: "the chips", value: 8, range: [1, 64] }],
  steps: [],
  parts: [{ id: "one", kind: "quantity", asks, unit, answer }],
});

for (const [asks, unit, answer, right, asked] of [
  ["How much does each chip hold?", "B", "5 GB", ["5 GB per chip", "5 GB/TPU"], ["5 GB per layer", "5 GB in total"]],
  ["How long does it take?", "s", "5 s", ["5 s on 8 chips"], ["5 s per chip", "5 s on 4 chips", "at least 5 s"]],
  ["How large must the batch be?", "", "40", ["B > 40", "40+", "40 tokens"], ["40 hosts", "B/2 > 40"]],
  ["How many widgets does it make?", "", "40", ["40 widgets"], ["40 gadgets", "40 tokens", "more than 40"]],
  ["How many widgets a second?", "1/s", "40 /s", ["40 widgets/s", "40 widgets per second"], ["40 tokens/s"]],
]) {
  test(`what an answer may call itself is guessed from "${asks}"`, async () => {
    const id = await companion.addProblem(JSON.stringify(fileAsking(asks, unit, answer)));
    for (const text of right) assert.equal((await companion.check(id, "one", text)).verdict, "right", text);
    for (const text of asked) assert.equal((await companion.check(id, "one", text)).verdict, "unreadable", text);
  });
}

test("a setting is held to the givens on screen", async () => {
  const verdictOf = async (text) => (await companion.check("sharding.q2", "gather-x", text, { B: 2048 })).verdict;
  assert.equal(await verdictOf("47 us for B = 2048"), "right");
  assert.equal(await verdictOf("47 us for B = 1024"), "unreadable");
});

test("a given's own box asks about words that may change it", async () => {
  const solved = (chips) => companion.solve("tpus.q1", { chips });
  assert.equal((await solved("16 TPUs")).givens.chips, 16);
  for (const text of ["16 per host", "less than 16", "16 hosts"]) await assert.rejects(solved(text), text);
});
