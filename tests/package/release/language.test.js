// The functions and chips that each release let readers and problem files name.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "scaling-companion";
import { assertAllWork, assertKept, releases } from "./records.js";
import { surveyExpressions } from "./survey.js";

const companion = await load();
const listed = (await companion.functions()).map(({ name }) => name);

/** Solves a problem file whose solution shows each expression. */
async function solveShowing(variables, expressions, chip = "tpu-v5e") {
  const file = {
    format: 1,
    id: "class.calls",
    chapter: "class",
    title: "Calls",
    topic: "Calls",
    statement: "A {chip} is given.",
    hints: ["One.", "Two.", "Three."],
    solution: expressions.map((_, index) => `{call_${index}}`),
    givens: [{ name: "chip", means: "the chip", chip }],
    steps: [
      ...Object.entries(variables).map(([name, value]) => ({ name, value: String(value) })),
      ...expressions.map((value, index) => ({ name: `call_${index}`, value })),
    ],
    parts: [{ id: "one", kind: "quantity", asks: "What is one?", answer: "1" }],
  };
  return companion.solve(await companion.addProblem(JSON.stringify(file)), { chip });
}

for (const { commit, read } of releases) {
  const { variables, functions, chip_figures, chips } = read("language");

  for (const [signature, calls] of Object.entries(functions)) {
    test(`${signature} can be called as in ${commit}`, async () => {
      assertKept([signature.split("(")[0]], listed);
      assertKept(calls, await surveyExpressions(companion, variables, Object.keys(calls)));
      await solveShowing(variables, Object.keys(calls));
    });
  }

  for (const [chip, names] of Object.entries(chips)) {
    test(`${chip} has the figures of ${commit}`, async () => {
      const units = Object.fromEntries(
        names.map((name) => [`${chip.replaceAll("-", "_")}.${name}`, chip_figures[name]]),
      );
      assertKept(units, await surveyExpressions(companion, {}, Object.keys(units)));
    });
  }

  test(`each figure of ${commit} can be replaced, in problem files, givens, runs and calculators`, () =>
    assertAllWork(Object.entries(read("language").replaced_figures), async ([name, { base, value }]) => {
      const chip = { base, [name]: value };
      assertKept({ chip }, (await solveShowing({}, [`chip.${name}`], chip)).givens);
      await companion.predictCollective({ op: "all_gather", chip, chips: 4, bytes: 1e6 });
      assert.deepEqual((await companion.calculate("hardware", { chip: base, [name]: value })).faults, []);
    }));
}
